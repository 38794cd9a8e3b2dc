//! Saving the mission as it is edited.
//!
//! A file is written only if it holds just what the workshop would have written for it. So one that a
//! person has typed or changed is never overwritten: the mission goes into a new file.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{MissionDef, SIZE_LIMIT, read_text, short_name};
use tidewell_game::flow::workshop::MissionFile;
use tidewell_game::flow::{InfoNotice, Notices, Screen};
use tidewell_game::storage::Store;
use tidewell_platform as platform;

use super::{Document, EditingSystems, WorkshopCommand};

/// A change is saved within this many seconds.
const MOST_UNSAVED_SECONDS: f32 = 2.0;

/// Saves the mission if that is due.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SaveSystems;

pub(super) fn plugin(app: &mut App) {
    let save = |mut commands: Commands| commands.trigger(SaveNow);
    app.add_observer(save_changes)
        .add_systems(
            RunFixedMainLoop,
            save_when_due.in_set(SaveSystems).in_set(EditingSystems::Save),
        )
        .add_systems(OnExit(Screen::Workshop), save)
        .add_systems(
            Last,
            (save, wait_for_disk)
                .chain()
                .after(bevy::window::ExitSystems)
                .run_if(on_message::<AppExit>),
        );
}

/// Saves the open mission at once, if it has changed.
#[derive(Event)]
pub(super) struct SaveNow;

/// Where the mission is saved, and how much of it is.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Autosave {
    file: Option<MissionFile>,
    /// The state that was last saved or opened, unless a save has been asked for anyway.
    saved: Option<Arc<MissionDef>>,
    /// Whether `file` has been written since it was opened.
    is_written: bool,
    /// The title that `file` is named after, if the workshop has chosen its name since it was opened.
    named_after: Option<String>,
}

impl Autosave {
    pub(super) fn new(file: Option<MissionFile>, mission: Arc<MissionDef>) -> Self {
        Self { file, saved: Some(mission), is_written: false, named_after: None }
    }

    /// A few words on whether the author's work is safe.
    pub fn status(&self, store: &Store) -> String {
        match self.file.as_ref().and_then(|it| it.path.file_name()) {
            _ if !store.is_persistent() => "Nothing can be saved".to_owned(),
            Some(name) if self.is_written => {
                format!("Saved as {}", short_name(&name.to_string_lossy()))
            }
            _ => "It is saved as you work".to_owned(),
        }
    }

    fn is_saved(&self, document: &Document) -> bool {
        self.saved.as_ref().is_some_and(|it| Arc::ptr_eq(it, document.mission()))
    }
}

/// Whether `file` is still as it was last read or written, and holds nothing that a save would lose.
fn can_overwrite(file: &MissionFile) -> bool {
    let is_plain =
        |text: &String| MissionDef::parse("", text).is_ok_and(|it| it.to_string() == *text);
    !platform::exists(&file.path)
        || read_text(&file.path).ok() == file.text && file.text.as_ref().is_some_and(is_plain)
}

fn save_when_due(
    mut commands: Commands,
    (time, document): (Res<Time<Real>>, Res<Document>),
    mut requests: MessageReader<WorkshopCommand>,
    mut autosave: ResMut<Autosave>,
    mut unsaved_seconds: Local<f32>,
) {
    *unsaved_seconds =
        if autosave.is_saved(&document) { 0.0 } else { *unsaved_seconds + time.delta_secs() };
    if requests.read().any(|it| *it == WorkshopCommand::Save) {
        autosave.saved = None;
    }
    if autosave.saved.is_none() || *unsaved_seconds >= MOST_UNSAVED_SECONDS {
        *unsaved_seconds = 0.0;
        commands.trigger(SaveNow);
    }
}

fn save_changes(
    _: On<SaveNow>,
    (store, document): (Res<Store>, If<Res<Document>>),
    mut autosave: If<ResMut<Autosave>>,
    (mut warnings, mut notices): (ResMut<Notices>, MessageWriter<InfoNotice>),
) {
    if autosave.is_saved(&document) {
        return;
    }
    let (mission, text) = (document.mission(), document.mission().to_string());
    autosave.saved = Some(mission.clone());
    if text.len() as u64 > SIZE_LIMIT {
        return warnings.show_once(
            "The mission is larger than 1 MB, so it is not being saved. Undo, or remove something."
                .to_owned(),
        );
    }
    store.flush();
    let own = autosave.file.as_ref().filter(|it| can_overwrite(it)).map(|it| it.path.clone());
    let is_retitled = autosave.named_after.as_ref().is_some_and(|it| *it != mission.title);
    let path = own
        .clone()
        .filter(|_| !is_retitled)
        .or_else(|| store.free_place_for_mission(&mission.title, &text));
    let Some(path) = path.filter(|_| store.is_persistent()) else { return };
    if let Some(original) = autosave.file.as_ref().filter(|_| own.is_none()) {
        let (original, copy) =
            (original.path.file_name().unwrap_or_default().display(), path.display());
        let news = format!(
            "{original} was written outside the workshop, so it is left as it is. Your changes go into {copy}."
        );
        notices.write(InfoNotice(news));
    }
    store.overwrite_mission(&path, text.clone());
    if own.as_ref() != Some(&path) {
        autosave.named_after = Some(mission.title.clone());
        store.flush();
        // The file with the old title's name goes only once the new one is safe.
        if let Some(old) = own.filter(|_| read_text(&path).is_ok_and(|it| it == text)) {
            store.remove_mission(&old);
        }
    }
    autosave.file = Some(MissionFile { path, text: Some(text) });
    autosave.is_written = true;
}

fn wait_for_disk(store: Res<Store>) {
    store.flush();
}
