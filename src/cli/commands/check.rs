//! `tidewell check`

use std::io::Write;
use std::path::{Path, PathBuf};

use tidewell_content::{FileError, FileErrors, Library, Mission, read_text};
use tidewell_game::storage::replay::Replay;
use tidewell_game::storage::{FileCheckReport, check_file};

use super::Failure;
use super::options::CommonOptions;

/// The arguments of `tidewell check`.
#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Checks each file and prints its problems. It fails if any file has an error.
pub fn run(common: &CommonOptions, args: &Args) -> Result<(), Failure> {
    let library = Library::open(common.asset_files())?;
    let mut bad = 0;
    for path in &args.files {
        let problems = problems(&library, path);
        if problems.is_empty() {
            writeln!(std::io::stdout(), "{}: ok", path.display())?;
        } else {
            problems.iter().for_each(|problem| eprintln!("{problem}"));
            bad += 1;
        }
    }
    match bad {
        0 => Ok(()),
        _ => Err(format!("{bad} of {} files did not pass", args.files.len()).into()),
    }
}

/// Checks one mission file and prints its warnings, which do not keep it from passing.
fn check_mission(library: &Library, path: &Path) -> Result<(), FileErrors> {
    let (name, text) = (path.display().to_string(), read_text(path)?);
    let warnings =
        Mission::parse(&name, &text, &library.catalog)?.warnings(&name, &text, &library.catalog);
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
    Ok(())
}

fn problems(library: &Library, path: &Path) -> Vec<FileError> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "toml" => {
            let FileCheckReport { errors, warnings } = check_file(path);
            warnings.iter().for_each(|warning| eprintln!("{warning}"));
            errors
        }
        Some(extension) if extension == Replay::EXTENSION => Replay::read(path)
            .map_or_else(|error| vec![error], |(_, complaint)| Vec::from_iter(complaint)),
        Some(extension) if extension == "ron" => {
            check_mission(library, path).err().map_or(Vec::new(), |all| all.0)
        }
        _ => {
            vec![FileError::new(
                path.display(),
                "is neither a mission (.ron), settings (.toml) nor a replay (.replay)",
            )]
        }
    }
}
