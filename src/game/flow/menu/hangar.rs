//! The carrier's hangar.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{AssetName, Catalog, SettingRange, StatModifiers, icon};

use super::carrier::{room, salvage};
use super::{Control, Item, Page, Shelf};
use crate::flow::{MissionList, Playing, Screen};
use crate::storage::Career;

/// Items in one column.
const ROWS: usize = 8;

/// A button that opens the hangar from the debrief. The mission stays loaded, so that Back returns
/// to the debrief.
pub(super) fn door(world: &World) -> Item {
    Item { note: salvage(world), ..Item::screen_button("Hangar", Screen::Hangar) }
        .with_hint("Upgrades and the difficulty.")
}

/// Builds the hangar's page, where the player chooses a difficulty and buys, fits and refunds
/// upgrades.
pub(super) fn page(world: &World) -> Page {
    let (catalog, career) =
        (&world.resource::<MissionList>().library.catalog, world.resource::<Career>());
    let names: Vec<String> = catalog.difficulties.iter().map(|it| it.name.clone()).collect();
    let ids: Vec<_> = catalog.difficulties.iter().map(|it| it.id()).collect();
    let chosen = world.resource::<Playing>().difficulty(career, catalog);
    let value = ids.iter().position(|id| *id == chosen.id()).unwrap_or(0) as f32;
    let scale = SettingRange::Choice(names);
    let set = Arc::new(move |world: &mut World, index: f32| {
        world.resource_mut::<Playing>().difficulty = None;
        world.resource_mut::<Career>().difficulty = ids.get(index as usize).cloned();
    });
    let mut items =
        vec![Item::new("Difficulty", Control::Dial { scale, value, set }).with_hint(&chosen.text)];
    let racks = catalog.upgrades.iter().map(|upgrade| upgrade_button(upgrade, career, catalog));
    let racks = racks.chain([refund_button(career, catalog)]).enumerate();
    items.extend(racks.map(|(place, item)| Item { shelf: Shelf::Column(place / ROWS), ..item }));
    let fitted = career.fitted(catalog).len();
    Page {
        eyebrow: format!("{} · {fitted} of {} slots", salvage(world), Career::UPGRADE_SLOTS),
        ..room(world, Screen::Hangar, "Hangar", items)
    }
}

fn upgrade_button(upgrade: &StatModifiers, career: &Career, catalog: &Arc<Catalog>) -> Item {
    let (is_fitted, has_slot) = (career.is_fitted(upgrade, catalog), career.has_free_slot(catalog));
    let (note, advice, can_choose) = match career.owns(upgrade) {
        true if is_fitted => ("Fitted".to_owned(), "Choose it to take it off.", true),
        true if has_slot => ("In store".to_owned(), "Choose it to fit it.", true),
        true => ("In store".to_owned(), "Every slot is taken, so take another off first.", false),
        false if upgrade.is_found => ("Not found".to_owned(), "One of the seas hides it.", false),
        false => (
            format!("{} salvage", upgrade.cost),
            "Refunds are free, so try it.",
            upgrade.cost <= career.salvage(catalog),
        ),
    };
    let (chosen, catalog) = (upgrade.clone(), catalog.clone());
    let button = Item::button(&upgrade.name, move |world| {
        world.resource_mut::<Career>().toggle_upgrade(&chosen, &catalog);
    });
    let control = if can_choose { button.control } else { Control::Locked };
    let [picture, _] = AssetName::of_upgrade(&upgrade.id());
    let item = Item::new(&upgrade.name, control).with_hint(format!("{} {advice}", upgrade.text));
    Item { note, is_held: is_fitted, ..item.with_picture(&picture) }
}

fn refund_button(career: &Career, catalog: &Arc<Catalog>) -> Item {
    let worth: u32 = career.refundable(catalog).iter().map(|upgrade| upgrade.cost).sum();
    let catalog = catalog.clone();
    let button = Item::button("Refund the store", move |world| {
        world.resource_mut::<Career>().refund_stored(&catalog);
    });
    let control = if worth > 0 { button.control.clone() } else { Control::Locked };
    let hint =
        "Gives back all that you paid for each upgrade that is not fitted. It costs nothing.";
    let item = button.with_hint(hint).with_picture(icon!("salvage"));
    Item { note: format!("+{worth} salvage"), control, ..item }
}
