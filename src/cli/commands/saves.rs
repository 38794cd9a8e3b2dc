//! `tidewell saves`

use std::path::PathBuf;

use tidewell_content::{FileError, Library};
use tidewell_game::headless::options::CommonOptions;
use tidewell_game::storage::{Bundle, Career, ImportReport, Settings, Store};
use tidewell_platform as platform;

use crate::cli::{Failure, desktop};

/// The subcommands of `tidewell saves`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Write them all to a new file, which any copy of the game can import, a browser's too
    Export { file: PathBuf },
    /// Add the wins and records in an exported file to yours, and take its settings
    Import { file: PathBuf },
}

/// Exports the player's data to one file, or imports it from one.
pub fn run(common: &CommonOptions, command: &Command) -> Result<(), Failure> {
    let folder = common.data_dir.clone().or_else(desktop::data_folder);
    let store = Store::at(&folder.ok_or("there is no data folder; give one with --data-dir")?);
    let (mut settings, about_settings) = store.load::<Settings>(Settings::FILE);
    let (mut career, about_career) = store.load::<Career>(Career::FILE);
    about_settings.iter().chain(&about_career).for_each(|it| eprintln!("tidewell: {it}"));
    let (Command::Export { file } | Command::Import { file }) = command;
    let failed = |cause| FileError::new(file.display(), cause);
    match command {
        Command::Export { .. } if file.exists() => {
            Err(failed("is there already".to_owned()).into())
        }
        Command::Export { .. } => {
            let text = Bundle::export(&store, &settings, &career)?;
            Ok(platform::write(file, text.as_bytes())
                .map_err(|it| failed(format!("cannot be written: {it}")))?)
        }
        Command::Import { .. } => {
            let bytes = platform::read(file, Bundle::SIZE_LIMIT + 1)
                .map_err(|it| failed(format!("cannot be read: {it}")))?;
            let bundle = Bundle::parse(&file.display().to_string(), &bytes)?;
            bundle.problems.iter().for_each(|problem| eprintln!("tidewell: {problem}"));
            let catalog = Library::open(common.asset_files())?.catalog;
            let ImportReport { remarks, failures } =
                bundle.import(&store, &catalog, &mut settings, &mut career);
            remarks.iter().for_each(|remark| eprintln!("tidewell: {remark}"));
            if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
        }
    }
}
