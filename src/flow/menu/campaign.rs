//! The pages of the player's own missions, the Expedition and the credits.

use std::sync::Arc;

use bevy::prelude::*;

use super::pages::{asking, starting};
use super::{Control, Item, Menu, Page};
use crate::content::Landfall;
use crate::content::{Medal, MissionSource, SettingRange};
use crate::flow::AskForFile;
use crate::flow::{MissionList, Screen, expedition};
use crate::platform::{self, IS_BROWSER};
use crate::sim::Players;
use crate::storage::{Career, Store};

const SEED_DIGITS: u32 = 4;

pub(super) fn page(title: &str, mut items: Vec<Item>, back: Item) -> Page {
    items.push(back.clone());
    Page { title: title.to_owned(), items, back: Some(back), ..default() }
}

/// By the files' names alone, so that a bad or a slow one holds up no other.
pub(super) fn custom(world: &World) -> Page {
    let store = world.resource::<Store>();
    let row = |path: std::path::PathBuf| {
        let name: String =
            path.file_stem().unwrap_or_default().to_string_lossy().chars().take(36).collect();
        starting(&name, MissionSource::File(path))
    };
    let text = match IS_BROWSER {
        true => "Open a .ron file, or drop one on the page. The browser keeps a copy.",
        false => "Open a .ron file, or put it in the missions folder of the game's data folder.",
    };
    let folder = store.folder().filter(|_| !IS_BROWSER).map(|it| it.join("missions"));
    let back = Item::opening("Back", Screen::Missions)
        .hinted(folder.unwrap_or_default().display().to_string());
    let rows =
        store.missions().into_iter().map(row).chain([asking("Open a file", AskForFile::Mission)]);
    Page { text: text.to_owned(), ..page("Your own missions", rows.collect(), back) }
}

pub(super) fn expedition(world: &World, back: Item) -> Page {
    let seed = world.resource::<Menu>().seed;
    let begin = starting("Set out", MissionSource::Expedition(Landfall::first(seed.into())));
    let today = expedition::seed_of_the_day();
    let daily = starting("Today's run", MissionSource::Expedition(Landfall::first(today.into())))
        .hinted("Everybody has this seed until midnight, UTC.");
    let in_hand = world.resource::<Career>().expedition.as_ref().map(|run| {
        let go_on = Item::button("Go on", expedition::carry_on)
            .hinted("From the latest checkpoint of the run that you left.");
        Item {
            note: format!("World {} of seed {:04}", run.world, run.seed.cast_unsigned()),
            ..go_on
        }
    });
    let begin =
        begin.hinted(if in_hand.is_some() { "This ends the run that you left." } else { "" });
    let shuffle = Item::button("Another seed", |world| {
        let now = platform::unix_time();
        world.resource_mut::<Menu>().seed = now.subsec_micros() % 10_u32.pow(SEED_DIGITS);
    });
    let digits = (1..=SEED_DIGITS).map(|place| {
        let unit = 10_u32.pow(SEED_DIGITS - place);
        let set = Arc::new(move |world: &mut World, digit: f32| {
            world.resource_mut::<Menu>().seed =
                seed - seed / unit % 10 * unit + digit as u32 * unit;
        });
        let scale = SettingRange::Choice((0..10).map(|digit| digit.to_string()).collect());
        Item::new(
            format!("Seed digit {place}"),
            Control::Dial { scale, value: (seed / unit % 10) as f32, set },
        )
        .hinted("The same seed gives the same worlds and the same offers.")
    });
    let is_pair = world.resource::<Players>().is_pair();
    let seeded = |item, seed: u32| Item { note: format!("Seed {seed:04}"), ..item };
    let items = in_hand
        .into_iter()
        .chain([seeded(begin, seed), shuffle])
        .chain(digits)
        .chain([seeded(daily, today)]);
    Page {
        eyebrow: format!(
            "Best score {}{}",
            world.resource::<Career>().best_expedition(is_pair),
            if is_pair { ", for two" } else { "" }
        ),
        text: format!(
            "World after world of your choosing, on one hull, with {} retries in all.",
            expedition::SPARES
        ),
        ..page("Expedition", items.collect(), back)
    }
}

/// Its headings roll past the tank.
pub(super) fn credits(world: &World) -> Page {
    let (career, missions) = (world.resource::<Career>(), world.resource::<MissionList>());
    let medals: usize = career.missions.values().map(|record| record.medals.len()).sum();
    let line =
        |role: &str, who: &str| Item { note: who.to_owned(), ..Item::new(role, Control::Heading) };
    let leave = starting("Back to the title", MissionSource::Backdrop);
    let catalog = &missions.library.catalog;
    let voices = catalog.voices.iter().map(|it| line("On the radio", &it.title).pictured(&it.face));
    let crews = super::carrier::crews(world).items.into_iter().filter(|it| it.heads > 0);
    let crews = crews.map(|it| Item { heads: it.heads, ..line(&it.label, &it.hint) });
    let species = catalog.species.iter().filter(|it| career.sheltered(&it.name) > 0).map(|it| {
        line(
            &format!("{} sheltered", career.sheltered(&it.name)),
            &crate::content::worded(&it.name),
        )
        .pictured(&it.art)
    });
    let makers = [
        line("Design, code, art and music", "Made by AI models"),
        line("Engine and physics", "Bevy and Rapier"),
        line("Input and sound", "leafwing-input-manager and Kira"),
        line("Type", "Inter and JetBrains Mono"),
    ];
    Page {
        eyebrow: "The shift is over".to_owned(),
        title: "Thank you for playing".to_owned(),
        text: format!(
            "You hold {medals} of {} medals.",
            missions.campaign.len() * Medal::ALL.len()
        ),
        items: [leave.clone()]
            .into_iter()
            .chain(makers)
            .chain(voices)
            .chain(crews)
            .chain(species)
            .collect(),
        back: Some(leave),
    }
}
