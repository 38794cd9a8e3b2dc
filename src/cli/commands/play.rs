//! `tidewell` and `tidewell play`

use bevy::prelude::*;
use tidewell_game::headless::options::{CommonOptions, MissionArgs};

use crate::cli::desktop::{self, crash_handler};
use crate::cli::{Failure, windowed};

/// Opens a window and runs the game until the player quits.
pub fn run(common: &CommonOptions, start: &MissionArgs) -> Result<(), Failure> {
    let mut launch = common.launch(start)?;
    if common.data_dir.is_none()
        && let Some(folder) = desktop::data_folder()
    {
        launch.store = common.players_store(&folder);
    }
    crash_handler::guard(launch.store.clone(), || {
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
