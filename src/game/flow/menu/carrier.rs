//! The carrier's rooms: the star map, the hangar, the mess and the tank. Each ends in the doors to
//! the others.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{
    AssetName, Medal, MissionSource, SettingRange, SpeciesId, StableId, art, sentence_case,
};

use super::pages::start_button;
use super::{Control, Item, Page, Shelf, players};
use crate::flow::{Listing, MissionList, Playing, Screen, launch};
use crate::storage::{Career, MissionRecord};

/// The tank shows one fish for every this many that were sheltered.
const SHELTERED_PER_TANK_FISH: u32 = 4;
/// The fewest fish of a sheltered species that the tank shows.
const MIN_TANK_FISH: u32 = 24;
/// The most fish of one species that the tank shows.
const MAX_TANK_FISH: u32 = 450;
/// Items in one column of the field guide.
const GUIDE_ROWS: usize = 6;
/// Items in one column of the hangar.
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
        let fish = sheltered.filter(|(_, count)| *count > 0).map(|(id, count)| {
            (id, (count / SHELTERED_PER_TANK_FISH).clamp(MIN_TANK_FISH, MAX_TANK_FISH))
        });
        let tank = MissionSource::Tank(fish.collect());
        launch::switch(world, tank);
    } else if world.resource::<Playing>().is_mission() {
        launch::switch(world, MissionSource::Backdrop);
    }
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// The page of one of the carrier's rooms: `items`, and then the doors to the other rooms.
pub(super) fn room(world: &World, here: Screen, title: &str, mut items: Vec<Item>) -> Page {
    let door = |label: &str, screen, picture, hint: &str| {
        let door = Item::button(label, move |world| enter(world, screen))
            .with_picture(picture)
            .with_hint(hint);
        Item { is_held: screen == here, ..door }
    };
    let playing = world.resource::<Playing>();
    let back = match playing.source {
        _ if playing.is_mission() => Item::screen_button("Back", Screen::Debrief),
        MissionSource::Tank(_) => start_button("Back", MissionSource::Backdrop),
        _ => Item::screen_button("Back", Screen::Title),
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
        start_button("Briefing", MissionSource::Opening)
            .with_picture(art!("doors/briefing"))
            .with_hint("See the opening again."),
    ];
    items.extend(
        doors
            .into_iter()
            .chain(players::second_player_leave_button(world))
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

/// A button that opens the hangar from the debrief. The mission stays loaded, so that Back returns
/// to the debrief.
pub(super) fn hangar_door(world: &World) -> Item {
    Item { note: salvage(world), ..Item::screen_button("Hangar", Screen::Hangar) }
        .with_hint("Upgrades and the difficulty.")
}

/// Builds the hangar's page, where the player chooses a difficulty and buys or refunds upgrades
/// with salvage.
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
        vec![Item::new("Difficulty", Control::Dial { scale, value, set }).with_hint(&chosen.text)];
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
            .with_hint(upgrade.text.clone() + more)
            .with_picture(&picture);
        Item { note, shelf: Shelf::Column(place / HANGAR_ROWS), is_held: fitted, ..item }
    }));
    Page {
        eyebrow: format!("{salvage} salvage to spend"),
        ..room(world, Screen::Hangar, "Hangar", items)
    }
}

/// The page of rescued crews. Each mission has one row, placed as on the star map.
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
            home += heads;
            all += heads + missing;
            let names: Vec<_> =
                saved.iter().map(|it| format!("{} ({})", it.name, it.size)).collect();
            let hint = if names.is_empty() {
                "Their places are laid.".to_owned()
            } else {
                names.join(", ")
            };
            let item = Item::new(&mission.title, Control::Locked)
                .with_hint(hint)
                .with_picture(&AssetName::emblem(id));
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

/// Builds the page that lists each prey species with a sanctuary in the campaign, and how many have
/// been sheltered.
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
            let item = Item::new(sentence_case(&species.name), Control::Locked)
                .with_hint(hint)
                .with_picture(&species.art);
            Item { note, shelf: Shelf::Column(place / GUIDE_ROWS), is_held: count > 0, ..item }
        })
        .collect();
    let eyebrow =
        format!("{} of {} species", items.iter().filter(|it| it.is_held).count(), items.len());
    Page { eyebrow, ..room(world, Screen::Guide, "Tank", items) }
}
