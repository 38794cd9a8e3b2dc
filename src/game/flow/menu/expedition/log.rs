//! The log of past voyages.

use crate::flow::expedition::SEEDS;
use crate::flow::{Card, Fact, Item, Menu, MissionList, Page, Screen, Tone};
use crate::storage::{Career, LogEntry};
use bevy::prelude::*;
use tidewell_content::{Catalog, icon};

fn row(entry: &LogEntry, catalog: &Catalog) -> Item {
    let ship =
        &catalog[entry.ship.as_ref().and_then(|id| catalog.ship_with_id(id)).unwrap_or_default()];
    let (ending, icon, tone) = match &entry.wrecked_at {
        _ if entry.is_won => {
            (format!("Won, and got to system {}", entry.system), icon!("saved"), Tone::Good)
        }
        Some(body) => (
            format!("Wrecked at {}, in system {}", body.to_name(), entry.system),
            icon!("impact"),
            Tone::Bad,
        ),
        None => (format!("Left off in system {}", entry.system), icon!("sail"), Tone::Plain),
    };
    let seed = entry.seed.cast_unsigned();
    let kind = if entry.day.is_some() { "Voyage of the day · " } else { "" };
    let card = Card {
        picture: Some(ship.side_art()),
        eyebrow: format!("{kind}Tier {} · Seed {seed:04}", entry.tier),
        title: format!("{} points", entry.score),
        facts: vec![
            Fact::new(icon, tone, &ending),
            Fact::new(
                icon!("world"),
                Tone::Plain,
                format!("Worlds reached before the fleet: {}", entry.worlds),
            ),
        ],
        icons: entry
            .fittings
            .iter()
            .filter_map(|id| catalog.fitting_with_id(id))
            .map(|id| catalog[id].icon())
            .collect(),
        ..default()
    };
    let choose_seed = move |world: &mut World| {
        world.resource_mut::<Menu>().voyage.seed =
            u32::try_from(seed).ok().filter(|seed| *seed < SEEDS);
        world.resource_mut::<NextState<Screen>>().set(Screen::Expedition);
    };
    let item =
        Item::button(format!("{}, tier {}", ship.name, entry.tier), choose_seed).with_picture(icon);
    Item {
        note: entry.score.to_string(),
        card: Some(card),
        ..item.with_hint(format!("{ending}. Choose it to use its seed again."))
    }
}

/// The page with a row for each voyage, from the latest back.
pub(in crate::flow::menu) fn log_page(world: &World) -> Page {
    let (log, catalog) =
        (&world.resource::<Career>().voyages.log, &world.resource::<MissionList>().library.catalog);
    let rows = log.iter().rev().map(|entry| row(entry, catalog));
    Page {
        text: if log.is_empty() { "No voyage has ended yet.".to_owned() } else { String::new() },
        ..Page::list("Log", rows.collect(), Item::screen_button("Back", Screen::Expedition))
    }
}
