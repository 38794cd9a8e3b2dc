//! Files that the player brings to the game or takes from it: missions, replays, and all their saves.

use std::path::Path;

use bevy::prelude::*;
use tidewell_content::{
    FileErrors, Mission, MissionDef, MissionSource, SIZE_LIMIT, decode, short_name, within_limit,
};
use tidewell_platform as platform;

use super::menu::{Answer, Question};
use super::workshop::OpenInWorkshop;
use super::{
    InfoNotice, Menu, MissionList, Notices, OnInput, Playing, Screen, SharedMission, launch, replay,
};
use crate::storage::replay::Replay;
use crate::storage::{Bundle, Career, ImportReport, LastSaved, MissionPlace, Settings, Store};

/// What is said when something cannot be kept, because the game was given no data folder.
pub(super) const NO_FOLDER: &str = "There is no data folder to keep it in.";

pub(super) fn plugin(app: &mut App) {
    let systems = (
        handle_opened_files.run_if(on_message::<FileOpened>),
        open_links.run_if(on_message::<LinkOpened>),
    );
    app.add_message::<AskForFile>()
        .add_message::<FileOpened>()
        .add_message::<AskForPastedLink>()
        .add_message::<LinkOpened>()
        .add_systems(PreUpdate, systems.chain().in_set(OnInput::Files));
}

/// A request for the link in the clipboard, which the code that owns the clipboard answers.
#[derive(Message, Clone, Copy)]
pub struct AskForPastedLink;

/// Some text that the player has given as a link to a mission.
#[derive(Message)]
pub struct LinkOpened(pub String);

fn open_links(
    mut commands: Commands,
    missions: Res<MissionList>,
    mut links: MessageReader<LinkOpened>,
    mut notices: ResMut<Notices>,
) {
    for LinkOpened(link) in links.read() {
        match SharedMission::of_link(link, &missions.library.catalog) {
            Ok(mission) => commands.queue(mission),
            Err(errors) => notices.show(errors.brief()),
        }
    }
}

/// A request to show a file chooser, which the code that owns the window answers.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum AskForFile {
    /// Asks for a mission file to play.
    Mission,
    /// Asks for a replay to watch.
    Replay,
    /// Asks for a file of saves to import.
    Saves,
}

impl AskForFile {
    /// The extension of the files to offer, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mission => "ron",
            Self::Replay => Replay::EXTENSION,
            Self::Saves => "toml",
        }
    }
}

/// A file that was chosen, or dropped on the window. It may be cut off just past any limit.
#[derive(Message)]
pub struct FileOpened {
    /// The file's name, with its extension.
    pub name: String,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

/// Exports the settings and career as one timestamped TOML file, and shows a notice. It first
/// flushes the store, and includes what other windows have saved.
pub(super) fn export(world: &mut World) {
    let store = world.resource::<Store>();
    // Another window or tab may have saved since this one did. It catches up on copies, so that a
    // mission in play is not disturbed.
    store.flush();
    let (mut settings, mut career) =
        (world.resource::<Settings>().clone(), world.resource::<Career>().clone());
    let last_settings = LastSaved::new(world.resource::<LastSaved<Settings>>().get());
    let last_career = LastSaved::new(world.resource::<LastSaved<Career>>().get());
    store.catch_up(Settings::FILE, &mut settings, &last_settings);
    store.catch_up(Career::FILE, &mut career, &last_career);
    let text = Bundle::export(store, &settings, &career);
    let file = format!("exports/tidewell-saves-{}.toml", platform::unix_time().as_secs());
    let place = store.export(&file, || text.map(String::into_bytes));
    announce_export(world, place);
}

/// Tells the player the `place` to which a file is being exported, or else that there is none.
pub(super) fn announce_export(world: &mut World, place: Option<String>) {
    match place {
        Some(place) => _ = world.write_message(InfoNotice(format!("Saving {place}"))),
        None => world.resource_mut::<Notices>().show(NO_FOLDER),
    }
}

fn handle_opened_files(world: &mut World) {
    let files: Vec<_> = world.resource_mut::<Messages<FileOpened>>().drain().collect();
    for file in files {
        let extension = file.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let outcome = match extension.as_str() {
            "ron" => open_mission(world, &file),
            _ if extension == Replay::EXTENSION || Replay::is_in(&file.bytes) => {
                open_replay(world, &file)
            }
            _ => import(world, &file),
        };
        if let Err(errors) = outcome {
            world.resource_mut::<Notices>().show(errors.brief());
        }
    }
    world.resource_mut::<Menu>().mark_outdated();
}

fn open_mission(
    world: &mut World,
    FileOpened { name, bytes }: &FileOpened,
) -> Result<(), FileErrors> {
    within_limit(name, bytes, SIZE_LIMIT)?;
    let text = decode(name, bytes)?;
    if matches!(**world.resource::<State<Screen>>(), Screen::WorkshopStart | Screen::Workshop) {
        world
            .write_message(OpenInWorkshop { mission: MissionDef::parse(name, &text)?, file: None });
        return Ok(());
    }
    Mission::parse(name, &text, &world.resource::<MissionList>().library.catalog)?;
    match world.resource::<Store>().place_for_mission(name, &text) {
        Some(MissionPlace::Kept(path) | MissionPlace::Free(path)) => {
            keep_and_start(world, &path, &text)
        }
        Some(MissionPlace::Taken { other, spare }) => {
            let name = short_name(&other.file_name().unwrap_or_default().to_string_lossy());
            let answers = [("Keep both", spare), ("Replace mine", other)].map(|(label, path)| {
                let text = text.clone();
                Answer::new(label, move |world| keep_and_start(world, &path, &text))
            });
            let text = format!("You have another mission that is called {name}.");
            // The question would lead back to a pause menu, which a replay does not have.
            if world.resource::<Playing>().is_replay {
                launch::switch(world, MissionSource::Backdrop);
            }
            Question { title: "That name is taken", text, answers: answers.into() }.ask(world);
        }
        None => world.resource_mut::<Notices>().show(NO_FOLDER),
    }
    Ok(())
}

fn open_replay(
    world: &mut World,
    FileOpened { name, bytes }: &FileOpened,
) -> Result<(), FileErrors> {
    let (replay, complaint) = Replay::from_bytes(name, bytes)?;
    Ok(complaint.map_or_else(|| replay::open(world, name, replay), Err)?)
}

fn keep_and_start(world: &mut World, path: &Path, text: &str) {
    world.resource::<Store>().write_mission(path, text);
    launch::start(world, MissionSource::File(path.to_owned()));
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
    let store = world.resource::<Store>();
    let mut warnings = store.catch_up(Settings::FILE, &mut settings, world.resource());
    warnings.extend(store.catch_up(Career::FILE, &mut career, world.resource()));
    warnings.extend(store.take_failures());
    let catalog = &world.resource::<MissionList>().library.catalog;
    let ImportReport { remarks, failures } =
        bundle.import(store, catalog, &mut settings, &mut career);
    warnings.extend(settings.conflicts(Settings::FILE));
    world.insert_resource(settings);
    world.insert_resource(career);

    let mut notices = world.resource_mut::<Notices>();
    warnings.into_iter().for_each(|warning| notices.show_once(warning));
    remarks.iter().for_each(|remark| notices.show(remark));
    match failures.first() {
        Some(cause) => notices.show(format!("Only part of the saves could be stored. {cause}")),
        None => _ = world.write_message(InfoNotice("The saves are imported.".to_owned())),
    }
    Ok(())
}
