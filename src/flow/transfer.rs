//! Files that the player brings to the game or takes from it: missions, and all their saves.

use bevy::prelude::*;

use super::{InfoNotice, Menu, MissionList, Notices, OnInput, Playing, launch};
use crate::content::{FileErrors, Mission, MissionSource, decode, within_limit};
use crate::platform;
use crate::storage::{Bundle, Career, Settings, Store};

const NO_FOLDER: &str = "There is no data folder to keep it in.";

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AskForFile>()
        .add_message::<FileOpened>()
        .add_systems(PreUpdate, receive.in_set(OnInput::Files).run_if(on_message::<FileOpened>));
}

/// For whatever has the window to show a file chooser.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum AskForFile {
    Mission,
    Saves,
}

impl AskForFile {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mission => "ron",
            Self::Saves => "toml",
        }
    }
}

/// A file that was chosen, or dropped on the window. It may be cut off just past any limit.
#[derive(Message)]
pub struct FileOpened {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) fn export(world: &mut World) {
    let store = world.resource::<Store>();
    let text = Bundle::export(store, world.resource(), world.resource());
    let file = format!("exports/tidewell-saves-{}.toml", platform::unix_time().as_secs());
    match store.give(&file, || text.map(String::into_bytes)) {
        Some(place) => _ = world.write_message(InfoNotice(format!("Saving {place}"))),
        None => world.resource_mut::<Notices>().show(NO_FOLDER),
    }
}

fn receive(world: &mut World) {
    let files: Vec<_> = world.resource_mut::<Messages<FileOpened>>().drain().collect();
    for file in files {
        let is_mission = file.name.to_lowercase().ends_with(".ron");
        let outcome = if is_mission { open_mission(world, &file) } else { import(world, &file) };
        if let Err(errors) = outcome {
            world.resource_mut::<Notices>().show(errors.brief());
        }
    }
    world.resource_mut::<Menu>().outdate();
}

fn open_mission(
    world: &mut World,
    FileOpened { name, bytes }: &FileOpened,
) -> Result<(), FileErrors> {
    within_limit(name, bytes)?;
    let text = decode(name, bytes)?;
    Mission::parse(name, &text, &world.resource::<MissionList>().library.catalog)?;
    match world.resource::<Store>().add_mission(name, text) {
        Some(path) => launch::start(world, MissionSource::File(path)),
        None => world.resource_mut::<Notices>().show(NO_FOLDER),
    }
    Ok(())
}

fn import(world: &mut World, FileOpened { name, bytes }: &FileOpened) -> Result<(), FileErrors> {
    let bundle = Bundle::parse(name, bytes)?;
    // The mission that is running would write its own checkpoint over the one brought in.
    if world.resource::<Playing>().is_mission() {
        world.resource_mut::<Notices>().show("Saves can be imported only between missions.");
        return Ok(());
    }
    bundle.problems.iter().for_each(|problem| world.resource_mut::<Notices>().show(problem));
    let (mut settings, mut career) =
        (world.resource::<Settings>().clone(), world.resource::<Career>().clone());
    bundle.import(world.resource(), &mut settings, &mut career);
    world.insert_resource(settings);
    world.insert_resource(career);
    world.write_message(InfoNotice("The saves are imported.".to_owned()));
    Ok(())
}
