//! The carrier's rooms: the star map, the hangar, the mess and the tank. Each ends in the doors to the others.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{
    AssetName, Medal, MissionSource, SettingRange, SpeciesId, StableId, art, worded,
};

use super::pages::starting;
use super::{Control, Item, Page, Shelf, players};
use crate::flow::{Listing, MissionList, Playing, Screen, launch};
use crate::storage::{Career, MissionRecord};

/// The tank holds one fish for each so many that were sheltered, and of a species from so few to so many.
const TANKFUL: (u32, u32, u32) = (4, 24, 450);
/// Items in one column of the field guide, and of the hangar.
const GUIDE_ROWS: usize = 6;
const HANGAR_ROWS: usize = 5;

/// Goes to a screen of the carrier, with the tank behind it if it shows that.
pub(super) fn enter(world: &mut World, screen: Screen) {
    if matches!(screen, Screen::Guide | Screen::Credits) {
        let (career, catalog) =
            (world.resource::<Career>(), &world.resource::<MissionList>().library.catalog);
        let sheltered = catalog
            .species
            .iter()
            .enumerate()
            .map(|(index, it)| (SpeciesId(index), career.sheltered(&it.name)));
        let fish = sheltered
            .filter(|it| it.1 > 0)
            .map(|(id, count)| (id, (count / TANKFUL.0).clamp(TANKFUL.1, TANKFUL.2)));
        let tank = MissionSource::Tank(fish.collect());
        launch::switch(world, tank);
    } else if world.resource::<Playing>().is_mission() {
        launch::switch(world, MissionSource::Backdrop);
    }
    world.resource_mut::<NextState<Screen>>().set(screen);
}

pub(super) fn room(world: &World, here: Screen, title: &str, mut items: Vec<Item>) -> Page {
    let door = |label: &str, screen, picture, hint: &str| {
        let door =
            Item::button(label, move |world| enter(world, screen)).pictured(picture).hinted(hint);
        Item { is_held: screen == here, ..door }
    };
    let playing = world.resource::<Playing>();
    let back = match playing.source {
        _ if playing.is_mission() => Item::opening("Back", Screen::Debrief),
        MissionSource::Tank(_) => starting("Back", MissionSource::Backdrop),
        _ => Item::opening("Back", Screen::Title),
    };
    let doors = [
        door("Star map", Screen::Missions, art!("doors/bridge"), "Choose a mission."),
        Item {
            note: salvage(world),
            ..door("Hangar", Screen::Hangar, art!("doors/hangar"), "Upgrades and the difficulty.")
        },
        door("Crews", Screen::Crews, art!("doors/mess"), "Everyone that you have brought home."),
        door(
            "Tank",
            Screen::Guide,
            art!("doors/tank"),
            "The species that you have sheltered, and their field guide.",
        ),
        door(
            "Your own missions",
            Screen::Custom,
            art!("doors/own"),
            "Mission files that you or a friend wrote.",
        ),
        starting("Briefing", MissionSource::Opening)
            .pictured(art!("doors/briefing"))
            .hinted("See the opening again."),
    ];
    items.extend(
        doors
            .into_iter()
            .chain(players::second_leaving(world))
            .map(|door| Item { shelf: Shelf::Doors, ..door }),
    );
    Page {
        eyebrow: "The Halcyon".to_owned(),
        ..Page::list(title, items, Item { shelf: Shelf::Doors, ..back })
    }
}

/// Each mission with its record, on the shelf of its star.
pub(super) fn by_system(
    world: &World,
) -> impl Iterator<Item = (Shelf, &Listing, &str, MissionRecord)> {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let systems = missions.campaign.chunk_by(|a, b| a.star == b.star).enumerate();
    systems.flat_map(move |(system, listings)| {
        listings.iter().map(move |listing| {
            let id = missions.id(&listing.source).unwrap_or_default();
            (Shelf::Column(system), listing, id, career.record(id).cloned().unwrap_or_default())
        })
    })
}

fn salvage(world: &World) -> String {
    format!(
        "{} salvage",
        world.resource::<Career>().salvage(&world.resource::<MissionList>().library.catalog)
    )
}

/// It keeps the debrief to go back to.
pub(super) fn hangar_door(world: &World) -> Item {
    Item { note: salvage(world), ..Item::opening("Hangar", Screen::Hangar) }
        .hinted("Upgrades and the difficulty.")
}

pub(super) fn hangar(world: &World) -> Page {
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
    items.extend(catalog.upgrades.iter().enumerate().map(|(place, upgrade)| {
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
        let [picture, _] = AssetName::of_upgrade(&upgrade.id());
        let item = Item::new(&upgrade.name, control)
            .hinted(upgrade.text.clone() + more)
            .pictured(&picture);
        Item { note, shelf: Shelf::Column(place / HANGAR_ROWS), is_held: fitted, ..item }
    }));
    Page {
        eyebrow: format!("{salvage} salvage to spend"),
        ..room(world, Screen::Hangar, "Hangar", items)
    }
}

/// A mission's crews stand in its row, as on the star map.
pub(super) fn crews(world: &World) -> Page {
    let (mut home, mut all) = (0, 0);
    let items: Vec<_> = by_system(world)
        .filter(|(_, mission, ..)| !mission.crews.is_empty())
        .map(|(shelf, mission, id, record)| {
            // A win from before crews were listed has at least those that it needed.
            let (saved, waiting): (Vec<_>, Vec<_>) = mission.crews.iter().partition(|crew| {
                record.crews.contains(&StableId::new(&crew.name))
                    || record.medals().contains(&Medal::Lives)
                    || record.won && crew.is_goal
            });
            let [heads, missing] =
                [&saved, &waiting].map(|crews| crews.iter().map(|it| it.size).sum::<u32>());
            (home, all) = (home + heads, all + heads + missing);
            let names: Vec<_> =
                saved.iter().map(|it| format!("{} ({})", it.name, it.size)).collect();
            let hint = if names.is_empty() {
                "Their places are laid.".to_owned()
            } else {
                names.join(", ")
            };
            let item = Item::new(&mission.title, Control::Locked)
                .hinted(hint)
                .pictured(&AssetName::emblem(id));
            Item {
                note: format!("{heads} of {}", heads + missing),
                shelf,
                heads,
                is_held: heads > 0,
                ..item
            }
        })
        .collect();
    Page {
        eyebrow: format!("{home} of {all} are home"),
        ..room(world, Screen::Crews, "Crews", items)
    }
}

pub(super) fn field_guide(world: &World) -> Page {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let prey = missions.library.catalog.species.iter().enumerate().filter(|(_, it)| it.is_prey());
    let listed = prey.filter_map(|(index, species)| {
        let mut haunts =
            missions.campaign.iter().filter(|it| it.has_sanctuary_for.contains(&SpeciesId(index)));
        Some((species, haunts.next()?))
    });
    let items: Vec<_> = listed
        .enumerate()
        .map(|(place, (species, haunt))| {
            let count = career.sheltered(&species.name);
            let (note, hint) = match count {
                0 => (
                    String::new(),
                    format!("Lead some to the sanctuary in {}, and win it.", haunt.title),
                ),
                _ => (format!("{count} sheltered"), species.about.clone()),
            };
            let item = Item::new(worded(&species.name), Control::Locked)
                .hinted(hint)
                .pictured(&species.art);
            Item { note, shelf: Shelf::Column(place / GUIDE_ROWS), is_held: count > 0, ..item }
        })
        .collect();
    let eyebrow =
        format!("{} of {} species", items.iter().filter(|it| it.is_held).count(), items.len());
    Page { eyebrow, ..room(world, Screen::Guide, "Tank", items) }
}
