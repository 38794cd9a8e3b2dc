//! The page that lists the player's own missions.

use std::path::PathBuf;

use bevy::prelude::*;
use tidewell_content::{MissionDef, MissionSource, read_text, short_name};
use tidewell_platform::IS_BROWSER;

use super::pages::{file_button, start_button};
use super::{Answer, Item, Page, Question};
use crate::flow::{AskForFile, Screen};
use crate::storage::Store;

/// One of the player's mission files.
#[derive(Clone)]
struct OwnMission {
    path: PathBuf,
    /// The mission's title, or the file's name if it gives none or cannot be read.
    title: String,
    file_name: String,
}

impl OwnMission {
    /// Reads the file but does not check it, since building a mission's rock is slow.
    fn read(path: PathBuf) -> Self {
        let [stem, file_name] = [path.file_stem(), path.file_name()]
            .map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
        let def = read_text(&path).ok().and_then(|text| MissionDef::parse(&file_name, &text).ok());
        let title = def.as_ref().and_then(MissionDef::own_title).unwrap_or(&stem);
        Self { title: short_name(title), file_name, path }
    }

    /// The file's name if another mission has the same title, and otherwise nothing.
    fn note(&self, all: &[Self]) -> String {
        let has_namesake =
            all.iter().any(|other| other.title == self.title && other.path != self.path);
        if has_namesake { short_name(&self.file_name) } else { String::new() }
    }
}

/// Builds the page for playing, opening and removing the player's own missions. It reads each
/// stored mission to do so.
pub(super) fn page(world: &World) -> Page {
    let store = world.resource::<Store>();
    let mut all: Vec<_> = store.missions().into_iter().map(OwnMission::read).collect();
    all.sort_by_cached_key(|mission| mission.title.to_lowercase());
    let mut items: Vec<_> = (all.iter())
        .map(|mission| {
            let play = start_button(&mission.title, MissionSource::File(mission.path.clone()));
            Item { note: mission.note(&all), ..play.with_hint(&mission.file_name) }
        })
        .collect();
    items.push(file_button("Open a file", AskForFile::Mission));
    if !all.is_empty() {
        items.push(Item::button("Remove a mission", move |world| ask_which(world, &all)));
    }
    let text = match IS_BROWSER {
        true => "Open a .ron file, or drop one on the page. The browser keeps a copy.",
        false => "Open a .ron file, or put it in the missions folder of the game's data folder.",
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
