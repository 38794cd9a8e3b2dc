//! The pages round the missions: the star map, the hangar, the player's own, the Expedition and
//! the credits.

use std::sync::Arc;

use bevy::prelude::*;

use super::pages::starting;
use super::{Control, Item, Menu, Page};
use crate::content::{Medal, MissionSource, SettingRange};
use crate::flow::{Listing, MissionList, Playing, Screen, expedition};
use crate::storage::{Career, Store};

const SEED_DIGITS: u32 = 4;

fn page(title: &str, mut items: Vec<Item>, back: Item) -> Page {
    items.push(back.clone());
    Page { title: title.to_owned(), items, back: Some(back), ..default() }
}

fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A mission's row is its place in the campaign, which the map relies on.
pub(super) fn missions(world: &World, back: Item) -> Page {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let mut open = true;
    let mut items = Vec::new();
    for mission @ Listing { source, .. } in &missions.campaign {
        let id = missions.id(source).unwrap_or_default();
        let record = career.record(id).cloned().unwrap_or_default();
        let score = record.best_scores.get(&mission.course);
        let note = match (record.best_on(&mission.course), record.best_before(&mission.course)) {
            (Some(best), _) if let Some(score) = score => {
                format!("{}  {}", <&str>::from(score.rank), minutes(best))
            }
            (Some(best), _) => minutes(best),
            (None, Some(best)) => format!("{}, earlier course", minutes(best)),
            (None, None) if record.skipped => "Skipped".to_owned(),
            (None, None) => String::new(),
        };
        let earlier = record
            .best_before(&mission.course)
            .filter(|_| record.best_on(&mission.course).is_some());
        let earlier = earlier.map(|best| format!(" Best on an earlier course: {}.", minutes(best)));
        let points = score.map(|it| format!(" Best: {} points.", it.points));
        let hint =
            mission.summary.clone() + &points.unwrap_or_default() + &earlier.unwrap_or_default();
        let medals = Medal::ALL.map(|medal| (medal, record.medals.contains(&medal))).into();
        items.push(match open || career.has_passed(id) {
            true => Item { note, medals, ..starting(&mission.title, source.clone()).hinted(hint) },
            false => {
                Item { note: "Locked".to_owned(), ..Item::new(&mission.title, Control::Locked) }
                    .hinted("Win the mission before it, or skip that from its pause menu.")
            }
        });
        open = career.has_passed(id);
    }
    items.push(hangar_door(world));
    items.push(Item::opening("Your own missions", Screen::Custom));
    page("Missions", items, back)
}

pub(super) fn hangar_door(world: &World) -> Item {
    let salvage =
        world.resource::<Career>().salvage(&world.resource::<MissionList>().library.catalog);
    Item { note: format!("{salvage} salvage"), ..Item::opening("Hangar", Screen::Hangar) }
        .hinted("Upgrades and the difficulty.")
}

pub(super) fn hangar(world: &World, back: Item) -> Page {
    let (catalog, career) =
        (&world.resource::<MissionList>().library.catalog, world.resource::<Career>());
    let names: Vec<String> = catalog.difficulties.iter().map(|it| it.name.clone()).collect();
    let ids: Vec<_> = catalog.difficulties.iter().map(|it| it.id()).collect();
    let (chosen, salvage) =
        (world.resource::<Playing>().difficulty(career, catalog), career.salvage(catalog));
    let value = ids.iter().position(|id| *id == chosen.id()).unwrap_or(0) as f32;
    let scale = SettingRange::Choice(names);
    let set = Arc::new(move |world: &mut World, index: f32| {
        world.resource_mut::<Playing>().difficulty = None;
        world.resource_mut::<Career>().difficulty = ids.get(index as usize).cloned();
    });
    let mut items =
        vec![Item::new("Difficulty", Control::Dial { scale, value, set }).hinted(&chosen.text)];
    items.extend(catalog.upgrades.iter().map(|upgrade| {
        let (id, fitted) = (upgrade.id(), career.upgrades.contains(&upgrade.id()));
        let trade = Item::button(&upgrade.name, move |world| {
            let upgrades = &mut world.resource_mut::<Career>().upgrades;
            if !upgrades.remove(&id) {
                upgrades.insert(id.clone());
            }
        });
        let (note, more) = match fitted {
            true => ("Fitted".to_owned(), " Choose it again for a full refund."),
            false => (format!("{} salvage", upgrade.cost), ""),
        };
        let control =
            if fitted || upgrade.cost <= salvage { trade.control } else { Control::Locked };
        Item { note, ..Item::new(&upgrade.name, control).hinted(upgrade.text.clone() + more) }
    }));
    Page { eyebrow: format!("{salvage} salvage to spend"), ..page("Hangar", items, back) }
}

/// By the files' names alone, so that a bad or a slow one holds up no other.
pub(super) fn custom(world: &World) -> Page {
    let store = world.resource::<Store>();
    let row = |path: std::path::PathBuf| {
        let name: String =
            path.file_stem().unwrap_or_default().to_string_lossy().chars().take(36).collect();
        starting(&name, MissionSource::File(path))
    };
    let text = "Put .ron files in the missions folder of the game's data folder.".to_owned();
    let back = Item::opening("Back", Screen::Missions).hinted(
        store.folder().map_or(String::new(), |it| it.join("missions").display().to_string()),
    );
    Page {
        text,
        ..page("Your own missions", store.missions().into_iter().map(row).collect(), back)
    }
}

pub(super) fn expedition(world: &World, back: Item) -> Page {
    let seed = world.resource::<Menu>().seed;
    let begin = starting("Set out", MissionSource::Expedition { seed: seed.into(), world: 1 });
    let shuffle = Item::button("Another seed", |world| {
        let now = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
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
    let items =
        [Item { note: format!("Seed {seed:04}"), ..begin }, shuffle].into_iter().chain(digits);
    Page {
        eyebrow: format!("Best score {}", world.resource::<Career>().expedition_best),
        text: format!("World after world on one hull, with {} retries in all.", expedition::SPARES),
        ..page("Expedition", items.collect(), back)
    }
}

pub(super) fn credits(world: &World) -> Page {
    let career = world.resource::<Career>();
    let medals: usize = career.missions.values().map(|record| record.medals.len()).sum();
    let line =
        |role: &str, who: &str| Item { note: who.to_owned(), ..Item::new(role, Control::Heading) };
    let leave = starting("Back to the title", MissionSource::Backdrop);
    let items = vec![
        leave.clone(),
        line("Design, code, art and music", "Made by AI models"),
        line("Engine and physics", "Bevy and Rapier"),
        line("Input and sound", "leafwing-input-manager and Kira"),
        line("Type", "Inter and JetBrains Mono"),
    ];
    Page {
        eyebrow: "Everyone is home".to_owned(),
        title: "Thank you for playing".to_owned(),
        text: format!(
            "You hold {medals} of {} medals.",
            world.resource::<MissionList>().campaign.len() * Medal::ALL.len()
        ),
        items,
        back: Some(leave),
    }
}
