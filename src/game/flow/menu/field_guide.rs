//! The field guide, beside the carrier's tank: each species with its trait, and the pairs of traits.

use bevy::prelude::*;
use tidewell_content::{SpeciesId, StableId, TraitDef, icon, sentence_case};

use super::carrier::room;
use super::{Control, Item, Page, Shelf};
use crate::flow::{MissionList, Screen};
use crate::storage::Career;

/// Species in one column.
const SPECIES_ROWS: usize = 7;
/// Pairs in one column.
const PAIR_ROWS: usize = 8;

/// The page that lists each species that can be gathered, and how many have been sheltered.
pub(super) fn page(world: &World) -> Page {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let catalog = &missions.library.catalog;
    let prey = (0..catalog.species.len()).map(SpeciesId).filter(|id| catalog[*id].is_prey());
    let plates = prey.filter_map(|id| {
        let haunt = missions.campaign.iter().find(|it| it.has_sanctuary_for.contains(&id));
        let (species, gift) = (&catalog[id], catalog.trait_of(id).map(|it| &catalog[it]));
        let count = career.sheltered(&species.name);
        let about = match haunt {
            Some(haunt) if count == 0 => {
                format!("Lead some to the sanctuary in {}, and win it.", haunt.title)
            }
            None if gift.is_none() => return None,
            _ => species.about.clone(),
        };
        let gift =
            gift.map_or(String::new(), |it| format!("{}: {}. ", it.name, it.text.to_lowercase()));
        let note = if count > 0 { format!("{count} sheltered") } else { String::new() };
        let item =
            Item::new(sentence_case(&species.name), Control::Locked).with_hint(gift + &about);
        Some(Item { note, is_held: count > 0, ..item.with_picture(&species.art) })
    });
    let mut items: Vec<_> = plates.collect();
    let eyebrow =
        format!("{} of {} species", items.iter().filter(|it| it.is_held).count(), items.len());
    let pairs = Item::screen_button("Pairs", Screen::Pairs)
        .with_hint("Two traits that are awake together can make something new.")
        .with_picture(icon!("pair"));
    items.push(Item { note: pairs_found(world), is_held: true, ..pairs });
    for (place, item) in items.iter_mut().enumerate() {
        item.shelf = Shelf::Column(place / SPECIES_ROWS);
    }
    Page { eyebrow, ..room(world, Screen::Guide, "Tank", items) }
}

/// Each pair, with whether it has been found.
fn all_pairs(world: &World) -> impl Iterator<Item = (&TraitDef, bool)> {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let pairs = missions.library.catalog.traits.iter().filter(|it| it.pair_of.is_some());
    pairs.map(|pair| (pair, career.pairs.contains(&StableId::new(&pair.id))))
}

fn pairs_found(world: &World) -> String {
    let found = all_pairs(world).filter(|(_, is_found)| *is_found).count();
    format!("{found} of {} found", all_pairs(world).count())
}

/// The page of pairs. One that has not been found gives away only its first half.
pub(super) fn pairs(world: &World) -> Page {
    let catalog = &world.resource::<MissionList>().library.catalog;
    let plates = all_pairs(world).enumerate().filter_map(|(place, (pair, is_found))| {
        let [first, second] = pair.pair_of.as_ref()?.each_ref().map(|half| &catalog[half.id]);
        let (label, second, hint) = match is_found {
            true => (&*pair.name, &*second.name, format!("{}.", pair.text)),
            false => ("Not found", "?", format!("Try {} with other traits.", first.name)),
        };
        let item = Item::new(label, Control::Locked).with_hint(hint).with_picture(&first.icon);
        let (note, shelf) =
            (format!("{} + {second}", first.name), Shelf::Column(place / PAIR_ROWS));
        Some(Item { note, shelf, is_held: is_found, ..item })
    });
    Page { eyebrow: pairs_found(world), ..room(world, Screen::Pairs, "Pairs", plates.collect()) }
}
