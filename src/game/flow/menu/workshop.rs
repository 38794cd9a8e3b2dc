//! The page on which a player chooses what to open in the workshop.

use bevy::prelude::*;
use tidewell_content::{
    AssetFiles, AssetName, ExpeditionSystem, MissionDef, MissionSource, art, icon,
};
use tidewell_platform as platform;

use super::own_missions::OwnMission;
use super::pages::file_button;
use super::{Card, Control, Fact, Item, Page, Tone};
use crate::flow::workshop::{BLANK_MISSION, OpenInWorkshop};
use crate::flow::{AskForFile, MissionList, Notices, Screen};

/// A row that opens the mission of whatever `source` gives when the row is chosen.
fn edit_button(label: &str, source: impl Fn() -> MissionSource + Send + Sync + 'static) -> Item {
    Item::button(label, move |world| {
        match OpenInWorkshop::load(&world.resource::<MissionList>().library, &source()) {
            Ok(request) => _ = world.write_message(request),
            Err(errors) => world.resource_mut::<Notices>().show(errors.brief()),
        }
    })
}

fn template_row(files: &AssetFiles, path: &str) -> Option<Item> {
    let text = files.text(path).ok()?;
    let MissionDef { title, summary, goals, .. } = MissionDef::parse(path, &text).ok()?;
    let (title, summary) = match path {
        BLANK_MISSION => ("An empty sea".to_owned(), "Water, a floor and your ship.".to_owned()),
        _ => (title, summary),
    };
    let facts =
        goals.iter().map(|goal| Fact::new(icon!("goal"), Tone::Plain, &goal.text)).collect();
    let card = card("Template", &title, &summary, art!("doors/own").clone());
    let row = edit_button(&title, move || MissionSource::Text(text.clone()));
    Some(Item { card: Some(Card { facts, ..card }), ..row })
}

fn card(eyebrow: &str, title: &str, text: &str, picture: AssetName) -> Card {
    let [eyebrow, title, text] = [eyebrow, title, text].map(str::to_owned);
    Card { picture: Some(picture), eyebrow, title, text, ..default() }
}

fn generated_row() -> Item {
    let (title, text) = ("A generated world", "One of the Expedition's seas, different each time.");
    let source = || {
        MissionSource::Expedition(ExpeditionSystem::first(platform::unix_time().as_millis() as u64))
    };
    let card = card("Template", title, text, art!("doors/expedition").clone());
    Item { card: Some(card), ..edit_button(title, source) }
}

/// Builds the page. It reads each of the player's missions to do so.
pub(super) fn page(world: &World) -> Page {
    let missions = world.resource::<MissionList>();
    let heading = |words| Item::new(words, Control::Heading);

    let own = OwnMission::all(world.resource());
    let mut items = Vec::from_iter((!own.is_empty()).then(|| heading("Go on with")));
    items.extend(own.iter().map(|mission| {
        let source = mission.source();
        Item { note: mission.note(&own), ..edit_button(&mission.title, move || source.clone()) }
    }));

    items.push(heading("Begin from"));
    let templates = AssetFiles::built_in_under("workshop/templates", "ron").map(|(_, path)| path);
    let templates = [BLANK_MISSION.to_owned()].into_iter().chain(templates);
    items.extend(templates.filter_map(|path| template_row(&missions.library.files, &path)));
    items.extend([generated_row(), file_button("A file", AskForFile::Mission)]);

    items.push(heading("Begin from a copy of"));
    items.extend(missions.campaign.iter().map(|listing| {
        let emblem = AssetName::emblem(missions.id(&listing.source).unwrap_or_default());
        let source = listing.source.clone();
        let card = card("Campaign", &listing.title, &listing.summary, emblem);
        Item { card: Some(card), ..edit_button(&listing.title, move || source.clone()) }
    }));

    let text = "Make a mission of your own, with a mouse and a keyboard.".to_owned();
    let back = Item::screen_button("Back", Screen::Custom);
    Page { text, first_focus: 1, ..Page::list("Workshop", items, back) }
}
