//! The page that lists the player's own missions.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{MissionDef, MissionSource, read_text, short_name};
use tidewell_platform::IS_BROWSER;

use super::pages::{file_button, start_button};
use super::{Answer, Item, Page, Question, SharedMission};
use crate::flow::{AskForFile, AskForPastedLink, Screen};
use crate::storage::Store;

/// One of the player's mission files.
#[derive(Clone)]
pub(super) struct OwnMission {
    path: PathBuf,
    /// The mission's title, or the file's name if it gives none or cannot be read.
    pub title: String,
    file_name: String,
    /// The mission, if it holds its author's run.
    with_author_run: Option<Arc<MissionDef>>,
}

impl OwnMission {
    /// Every mission of the data folder, in order of title.
    pub fn all(store: &Store) -> Vec<Self> {
        store.flush();
        let mut all: Vec<_> = store.missions().into_iter().map(Self::read).collect();
        all.sort_by_cached_key(|mission| mission.title.to_lowercase());
        all
    }

    /// Reads the file but does not check it, since building a mission's rock is slow.
    fn read(path: PathBuf) -> Self {
        let [stem, file_name] = [path.file_stem(), path.file_name()]
            .map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
        let def = read_text(&path).ok().and_then(|text| MissionDef::parse(&file_name, &text).ok());
        let title = short_name(def.as_ref().and_then(MissionDef::own_title).unwrap_or(&stem));
        let with_author_run = def.filter(|it| it.current_author_run().is_some()).map(Arc::new);
        Self { title, file_name, path, with_author_run }
    }

    pub fn source(&self) -> MissionSource {
        MissionSource::File(self.path.clone())
    }

    /// The row that plays it, or that opens its card if there is an author's run to offer too.
    fn row(&self) -> Item {
        match self.with_author_run.clone().map(SharedMission::of_own) {
            Some(card) => Item::button(&self.title, move |world| card.clone().apply(world)),
            None => start_button(&self.title, self.source()),
        }
    }

    /// The file's name if another mission has the same title, and otherwise nothing.
    pub fn note(&self, all: &[Self]) -> String {
        let has_namesake =
            all.iter().any(|other| other.title == self.title && other.path != self.path);
        if has_namesake { short_name(&self.file_name) } else { String::new() }
    }
}

/// Builds the page for playing, opening and removing the player's own missions. It reads each
/// stored mission to do so.
pub(super) fn page(world: &World) -> Page {
    let store = world.resource::<Store>();
    let all = OwnMission::all(store);
    let row = |it: &OwnMission| Item { note: it.note(&all), ..it.row().with_hint(&it.file_name) };
    let mut items: Vec<_> = all.iter().map(row).collect();
    items.push(file_button("Open a file", AskForFile::Mission));
    items.push(
        Item::button("Paste a link", |world| _ = world.write_message(AskForPastedLink))
            .with_hint("Opens the mission in a link that you have copied."),
    );
    items.push(
        Item::screen_button("Workshop", Screen::WorkshopStart)
            .with_hint("Make a mission, or change one."),
    );
    if !all.is_empty() {
        items.push(Item::button("Remove a mission", move |world| ask_which(world, &all)));
    }
    let text = match IS_BROWSER {
        true => {
            "Make one in the workshop, or drop a .ron file on the page. The browser keeps a copy."
        }
        false => {
            "Make one in the workshop, or put a .ron file in the missions folder of the game's data folder."
        }
    };
    let folder = store.folder().filter(|_| !IS_BROWSER).map(|it| it.join("missions"));
    let back = Item::screen_button("Back", Screen::Missions)
        .with_hint(folder.unwrap_or_default().display().to_string());
    Page { text: text.to_owned(), ..Page::list("Your own missions", items, back) }
}

fn ask_which(world: &mut World, all: &[OwnMission]) {
    let answers = all.iter().map(|mission| {
        let chosen = mission.clone();
        Answer::new(&mission.title, move |world| confirm_removal(world, &chosen))
            .with_note(mission.note(all))
    });
    Question { title: "Remove which?", text: String::new(), answers: answers.collect() }.ask(world);
}

fn confirm_removal(world: &mut World, mission: &OwnMission) {
    let path = mission.path.clone();
    let answers = vec![
        Answer::new("Keep it", |_| {}),
        Answer::new("Remove it", move |world| world.resource::<Store>().remove_mission(&path)),
    ];
    let text = format!("This deletes {}, and cannot be undone.", short_name(&mission.file_name));
    Question { title: "Remove it?", text, answers }.ask(world);
}
