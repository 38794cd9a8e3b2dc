//! The catalogue of all that voyages can find. What has not been found gives nothing away.

use crate::flow::menu::fitting_card::plain_card;
use crate::flow::{Card, Control, Item, MissionList, Page, Screen, Shelf};
use crate::storage::{Career, VoyageRecords};
use bevy::prelude::*;
use tidewell_content::{AssetName, Catalog, StableId, icon};

/// Entries in one column.
const ROWS: usize = 8;

/// Each kind of entry, with its name. An entry's card is `None` until it has been found.
fn sections(records: &VoyageRecords, catalog: &Catalog) -> [(&'static str, Vec<Option<Card>>); 3] {
    let card = |eyebrow: &str, picture: &AssetName, title: &str, text: &str| Card {
        picture: Some(picture.clone()),
        eyebrow: eyebrow.to_owned(),
        title: title.to_owned(),
        text: text.to_owned(),
        ..default()
    };
    let fittings = catalog.offerable_fittings().map(|id| &catalog[id]);
    let fittings = fittings.map(|it| {
        records.fittings.contains(&StableId::new(&it.id)).then(|| plain_card(it, catalog))
    });
    let meetings = catalog.meetings.iter().map(|it| {
        records
            .meetings
            .contains(&StableId::new(&it.id))
            .then(|| card("Meeting", icon!("meeting"), &it.name, &it.text))
    });
    let pieces = catalog.pieces.iter().map(|it| {
        records
            .pieces
            .contains(&StableId::new(&it.id))
            .then(|| card("Place", icon!("world"), &it.name, ""))
    });
    [("Fitting", fittings.collect()), ("Meeting", meetings.collect()), ("Place", pieces.collect())]
}

/// How much has been found, in words.
pub(super) fn count_found(records: &VoyageRecords, catalog: &Catalog) -> String {
    let all: Vec<_> =
        sections(records, catalog).into_iter().flat_map(|(_, entries)| entries).collect();
    format!("{} of {}", all.iter().flatten().count(), all.len())
}

/// The page with a tile for each entry. Each kind begins a new column.
pub(in crate::flow::menu) fn catalogue_page(world: &World) -> Page {
    let (records, catalog) =
        (&world.resource::<Career>().voyages, &world.resource::<MissionList>().library.catalog);
    let (mut items, mut first_column) = (Vec::new(), 0);
    for (kind, entries) in sections(records, catalog) {
        let columns = entries.len().div_ceil(ROWS);
        items.extend(entries.into_iter().enumerate().map(|(place, found)| {
            let is_held = found.is_some();
            let card = found.unwrap_or(Card {
                eyebrow: kind.to_owned(),
                title: "Not found yet".to_owned(),
                ..default()
            });
            let item = Item::new(&card.title, Control::Locked).with_hint(&card.text);
            Item {
                note: kind.to_owned(),
                shelf: Shelf::Column(first_column + place / ROWS),
                picture: card.picture.clone(),
                is_held,
                card: Some(card),
                ..item
            }
        }));
        first_column += columns;
    }
    let back = Item { shelf: Shelf::Doors, ..Item::screen_button("Back", Screen::Expedition) };
    Page {
        eyebrow: format!("{} found", count_found(records, catalog)),
        ..Page::list("Catalogue", items, back)
    }
}
