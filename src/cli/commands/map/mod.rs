//! `tidewell map`: labelled overviews of a mission, for whoever is writing one. It needs no GPU.

mod sea;
mod sheet;
mod system;

use std::io::Write;
use std::path::PathBuf;

use tidewell_content::{Library, MissionSource};

use super::Failure;
use super::options::CommonOptions;

/// The arguments of `tidewell map`.
#[derive(clap::Args)]
pub struct Args {
    /// An id from `tidewell missions`, `aquarium`, `expedition`, or the path of a .ron file
    mission: String,
    /// The folder to save the pictures in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

/// Saves the maps of a mission's system and seas, and prints the path of each.
pub fn run(common: &CommonOptions, args: &Args) -> Result<(), Failure> {
    let library = Library::open(common.asset_files())?;
    let mission =
        library.mission(&MissionSource::from(args.mission.as_str()).with_seed(common.seed))?;
    std::fs::create_dir_all(&args.out)
        .map_err(|error| format!("{}: {error}", args.out.display()))?;
    let save = |name: String, sheet: sheet::Sheet| -> Result<(), Failure> {
        let path = args.out.join(name);
        sheet.save(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(writeln!(std::io::stdout(), "{}", path.display())?)
    };

    // Files are numbered, because a name from a mission is never made into a path.
    save("system.png".to_owned(), system::draw(&mission, None))?;
    let hubs = mission.system.iter().filter(|(id, _)| system::needs_close_up(&mission, *id));
    for (number, (hub, _)) in (1..).zip(hubs) {
        save(format!("system-{number}.png"), system::draw(&mission, Some(hub)))?;
    }
    let seas = mission.system.iter().filter(|(_, body)| body.sea.is_some());
    for (number, (planet, _)) in (1..).zip(seas) {
        save(format!("sea-{number}.png"), sea::draw(&mission, planet, &library.catalog))?;
    }
    Ok(())
}
