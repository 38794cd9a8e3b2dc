//! The page on which one of a few fittings is chosen.

use crate::flow::{Control, Item, Page, Screen, Shelf};
use bevy::prelude::*;
use tidewell_content::Price;
use tidewell_sim::voyage::{Giver, can_afford};
use tidewell_sim::{PlayerAccess, Progress, RunCommand, Session, Vitals};

use super::fitting_card::Chooser;

fn answer_button(label: &str, fitting: Option<usize>) -> Item {
    Item::button(label, move |world| {
        RunCommand::Answer { fitting }.apply(world);
        world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    })
}

/// The page of the offer that is open. It is empty if there is none.
pub(super) fn page(world: &World) -> Page {
    let (session, progress) = (world.resource::<Session>(), world.resource::<Progress>());
    let Some(offer) = progress.voyage.open_offer() else { return default() };
    let catalog = &*session.catalog;
    let chooser = Chooser {
        catalog,
        modifiers: world.primary(),
        escort: world.primary(),
        stats: world.resource(),
    };
    let hull = world.each_player().map(|vitals: &Vitals| vitals.hull).fold(0.0, f32::max);
    let prized = progress.voyage.spare_prized_fish(world.each_player(), catalog);
    let fittings =
        offer.fittings(session, &progress.fittings).into_iter().enumerate().map(|(place, id)| {
            let (fitting, card) = (&catalog[id], chooser.card(&catalog[id]));
            let facts: String = card.facts.iter().map(|fact| format!(" {}.", fact.text)).collect();
            let button = answer_button(&fitting.name, Some(place))
                .with_picture(&fitting.icon())
                .with_hint(card.text.clone() + &facts);
            let item = Item { shelf: Shelf::Column(place), card: Some(card), ..button };
            let note = match fitting.price.filter(|price| !can_afford(*price, hull, prized)) {
                None => return item,
                Some(Price::Fish(_)) => format!("You have only {prized} prized fish"),
                Some(_) => "Your hull is too weak to pay".to_owned(),
            };
            Item { control: Control::Locked, note, ..item }
        });
    let mended = (hull + catalog.voyage.refusal_mending).min(1.0);
    let note = match hull {
        1.0.. => "The hull is whole".to_owned(),
        _ => format!("Hull {:.0}%, then {:.0}%", (hull * 100.0).ceil(), (mended * 100.0).ceil()),
    };
    let refusal =
        Item { shelf: Shelf::Doors, note, ..answer_button("Mend the hull instead", None) };
    let eyebrow = match offer.giver {
        Giver::Crew | Giver::SecondCrew => "The crew bring what they saved",
        Giver::Sanctuary => "The sanctuary repays you",
        Giver::Cache => "In the cache",
        Giver::Flagship => "From the flagship's wreck",
    };
    let items: Vec<_> = fittings.chain([refusal]).collect();
    Page {
        eyebrow: eyebrow.to_owned(),
        title: "Choose a fitting".to_owned(),
        first_focus: items.iter().take_while(|it| matches!(it.control, Control::Locked)).count(),
        items,
        back: Some(Item::screen_button("Pause", Screen::Paused)),
        ..default()
    }
}
