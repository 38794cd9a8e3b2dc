//! `tidewell`, `tidewell play`, `tidewell edit` and `tidewell replay`

use std::path::Path;

use bevy::prelude::*;
use tidewell_game::flow::Launch;
use tidewell_game::headless::options::{CommonOptions, MissionArgs, RecordOption};

use crate::cli::desktop::{self, crash_handler};
use crate::cli::{Failure, windowed};

/// The arguments of `tidewell play`.
#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    start: MissionArgs,
    #[command(flatten)]
    record: RecordOption,
}

/// Opens a window and runs the game until the player quits.
pub fn run(common: &CommonOptions, args: &Args) -> Result<(), Failure> {
    args.record.check()?;
    let launch = common.launch(&args.start)?;
    let recorder = launch.recorder.clone();
    open_window(common, launch)?;
    Ok(args.record.write(&recorder)?)
}

/// Opens a window on the workshop, with `mission` in it if one is given.
pub fn edit(common: &CommonOptions, mission: Option<&str>) -> Result<(), Failure> {
    open_window(common, common.launch_workshop(mission)?)
}

/// Opens a window on the replay at `path`.
pub fn watch(common: &CommonOptions, path: &Path) -> Result<(), Failure> {
    open_window(common, common.launch_viewer(path)?)
}

fn open_window(common: &CommonOptions, mut launch: Launch) -> Result<(), Failure> {
    if common.data_dir.is_none()
        && let Some(folder) = desktop::data_folder()
    {
        launch.store = common.players_store(&folder);
    }
    crash_handler::guard(launch.store.clone(), launch.recorder.clone(), || {
        let window =
            Window { title: "Tidewell".to_owned(), name: Some("tidewell".to_owned()), ..default() };
        let engine = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(desktop::memory::renderer());
        match windowed::app(launch, &common.asset_files(), engine)?
            .add_plugins(desktop::plugin)
            .run()
        {
            AppExit::Success => Ok(()),
            AppExit::Error(_) => Err("the game stopped on the error above".into()),
        }
    })
}
