//! What the carrier's rooms share. Each ends in the doors to the others.

use bevy::prelude::*;
use tidewell_content::{MissionSource, SpeciesId, art};

use super::pages::start_button;
use super::{Item, Page, Shelf, players};
use crate::flow::{Listing, MissionList, Playing, Screen, launch};
use crate::storage::{Career, MissionRecord};

/// The tank shows one fish for every this many that were sheltered.
const SHELTERED_PER_TANK_FISH: u32 = 4;
/// The fewest fish of a sheltered species that the tank shows.
const MIN_TANK_FISH: u32 = 24;
/// The most fish of one species that the tank shows.
const MAX_TANK_FISH: u32 = 450;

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
        _ if here == Screen::Pairs => Item::screen_button("Back", Screen::Guide),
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
            "The workshop, and missions that you or a friend made.",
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

/// The salvage that is left to spend, in words.
pub(super) fn salvage(world: &World) -> String {
    format!(
        "{} salvage",
        world.resource::<Career>().salvage(&world.resource::<MissionList>().library.catalog)
    )
}
