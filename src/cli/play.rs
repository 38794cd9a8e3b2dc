//! `tidewell` and `tidewell play`

use bevy::prelude::*;

use super::options::{Common, Opening};
use super::{Failure, rendered};
use crate::PresentationPlugins;

pub fn run(common: &Common, opening: &Opening) -> Result<(), Failure> {
    let usual_folder =
        bevy::platform::dirs::preferences_dir().map(|folder| folder.join("tidewell"));
    let launch = common.launch(opening, usual_folder.as_deref())?;
    let window =
        Window { title: "Tidewell".to_owned(), name: Some("tidewell".to_owned()), ..default() };
    let engine = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    match rendered::app(launch, &common.asset_files(), engine)?
        .add_plugins(PresentationPlugins)
        .run()
    {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the game stopped on the error above".into()),
    }
}
