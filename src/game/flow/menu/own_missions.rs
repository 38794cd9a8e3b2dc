//! The page that lists the player's own missions.

use std::path::PathBuf;

use bevy::prelude::*;
use tidewell_content::{MissionDef, MissionSource, read_text, short_name};
use tidewell_platform::IS_BROWSER;

use super::pages::{asking, starting};
use super::{Answer, Item, Page, Question};
use crate::flow::{AskForFile, Screen};
use crate::storage::Store;

/// One of the player's mission files.
#[derive(Clone)]
struct OwnMission {
    path: PathBuf,
    /// The file's name stands in, if it gives none or cannot be read.
    title: String,
    file_name: String,
}

impl OwnMission {
    /// It is read and not checked, since building a mission's rock is slow.
    fn read(path: PathBuf) -> Self {
        let [stem, file_name] = [path.file_stem(), path.file_name()]
            .map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
        let def = read_text(&path).ok().and_then(|text| MissionDef::parse(&file_name, &text).ok());
        let title = def.as_ref().and_then(MissionDef::own_title).unwrap_or(&stem);
        Self { title: short_name(title), file_name, path }
    }

    /// What tells it from another of the same title, if there is one.
    fn note(&self, all: &[Self]) -> String {
        let has_namesake =
            all.iter().any(|other| other.title == self.title && other.path != self.path);
        if has_namesake { short_name(&self.file_name) } else { String::new() }
    }
}

pub(super) fn page(world: &World) -> Page {
    let store = world.resource::<Store>();
    let mut all: Vec<_> = store.missions().into_iter().map(OwnMission::read).collect();
    all.sort_by_cached_key(|mission| mission.title.to_lowercase());
    let mut items: Vec<_> = (all.iter())
        .map(|mission| {
            let play = starting(&mission.title, MissionSource::File(mission.path.clone()));
            Item { note: mission.note(&all), ..play.hinted(&mission.file_name) }
        })
        .collect();
    items.push(asking("Open a file", AskForFile::Mission));
    if !all.is_empty() {
        items.push(Item::button("Remove a mission", move |world| ask_which(world, &all)));
    }
    let text = match IS_BROWSER {
        true => "Open a .ron file, or drop one on the page. The browser keeps a copy.",
        false => "Open a .ron file, or put it in the missions folder of the game's data folder.",
    };
    let folder = store.folder().filter(|_| !IS_BROWSER).map(|it| it.join("missions"));
    let back = Item::opening("Back", Screen::Missions)
        .hinted(folder.unwrap_or_default().display().to_string());
    Page { text: text.to_owned(), ..Page::list("Your own missions", items, back) }
}

fn ask_which(world: &mut World, all: &[OwnMission]) {
    let answers = all.iter().map(|mission| {
        let chosen = mission.clone();
        Answer::new(&mission.title, move |world| confirm_removal(world, &chosen))
            .noted(mission.note(all))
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
