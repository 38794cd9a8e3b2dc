//! The carrier's mess, with everyone who has been brought home.

use bevy::prelude::*;
use tidewell_content::{AssetName, Medal, Person, StableId};

use super::carrier::{by_system, room};
use super::{Control, Item, Page};
use crate::flow::mission_list::Crew;
use crate::flow::{Listing, Screen};
use crate::storage::MissionRecord;

/// How many times the player has asked to hear someone else.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct TurnsToSpeak(usize);

/// The crews of `mission` that are home.
fn crews_home<'a>(mission: &'a Listing, record: &MissionRecord) -> Vec<&'a Crew> {
    // A win from before crews were listed has at least those that it needed.
    let is_home = |crew: &&Crew| {
        record.crews.contains(&StableId::new(&crew.name))
            || record.medals().contains(&Medal::Lives)
            || record.won && crew.is_goal
    };
    mission.crews.iter().filter(is_home).collect()
}

/// How many of the people of `mission` are home, and those of them who have names.
pub(super) fn people_home<'a>(
    mission: &'a Listing,
    record: &MissionRecord,
) -> (u32, Vec<&'a Person>) {
    let crews = crews_home(mission, record);
    (crews.iter().map(|crew| crew.size).sum(), crews.iter().flat_map(|crew| &crew.people).collect())
}

/// The page of rescued crews. Each mission has one row, placed as on the star map. Choosing a row
/// lets the next of its people speak.
pub(super) fn page(world: &World) -> Page {
    let turn = world.get_resource::<TurnsToSpeak>().map_or(0, |turns| turns.0);
    let (mut home, mut all) = (0, 0);
    let crewed = by_system(world).filter(|(_, mission, ..)| !mission.crews.is_empty());
    let items = crewed.map(|(shelf, mission, id, record)| {
        let (heads, people) = people_home(mission, &record);
        let wanted: u32 = mission.crews.iter().map(|crew| crew.size).sum();
        home += heads;
        all += wanted;
        let item = match people.get(turn % people.len().max(1)) {
            Some(Person { name, line, .. }) => {
                let next = |world: &mut World| world.get_resource_or_init::<TurnsToSpeak>().0 += 1;
                Item::button(&mission.title, next).with_hint(format!("{name}: “{line}”"))
            }
            None if heads == 0 => {
                Item::new(&mission.title, Control::Locked).with_hint("Their places are laid.")
            }
            None => Item::new(&mission.title, Control::Locked),
        };
        let item = item.with_picture(&AssetName::emblem(id));
        Item { note: format!("{heads} of {wanted}"), shelf, heads, is_held: heads > 0, ..item }
    });
    let items = items.collect();
    Page {
        eyebrow: format!("{home} of {all} are home"),
        ..room(world, Screen::Crews, "Crews", items)
    }
}
