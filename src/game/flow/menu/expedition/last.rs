//! The page that follows a system that is won, or a wreck.

use crate::flow::{Card, Fact, Item, Page, Screen, Tone};
use bevy::prelude::*;
use tidewell_content::{ExpeditionSystem, MissionSource};
use tidewell_sim::{Outcome, Place, Progress, RunStats, Session};

use crate::flow::menu::pages::retry;
use crate::flow::{expedition, launch};

/// The card that lists the fittings of the voyage that is being played, if it has any.
pub(in crate::flow::menu) fn build_card(world: &World) -> Option<Card> {
    let (catalog, fittings) =
        (&world.resource::<Session>().catalog, &world.resource::<Progress>().fittings);
    let facts = fittings.iter().map(|id| &catalog[*id]).map(|it| {
        Fact::new(&it.icon(), Tone::Plain, format!("{}: {}", it.name, it.text.to_lowercase()))
    });
    (!fittings.is_empty()).then(|| Card {
        eyebrow: "Your fittings".to_owned(),
        facts: facts.collect(),
        ..default()
    })
}

fn front_page_button(label: &str) -> Item {
    Item::button(label, |world| {
        expedition::end_run_in_hand(world);
        launch::switch(world, MissionSource::Backdrop);
        world.resource_mut::<NextState<Screen>>().set(Screen::Expedition);
    })
}

fn won(world: &World, here: ExpeditionSystem) -> Page {
    let catalog = &world.resource::<Session>().catalog;
    let mending =
        format!("The hull is mended by {:.0}% on the way.", catalog.voyage.system_mending * 100.0);
    let (title, text, items) = if expedition::is_final_system(here, catalog) {
        let sail_on = Item::button("Sail on", expedition::advance)
            .with_hint("System after system, each harder, until you are wrecked. The win is kept.");
        let next =
            catalog.tiers.get(here.tier as usize).filter(|_| !world.resource::<RunStats>().partial);
        let text = next.map_or("The fleet is broken.".to_owned(), |tier| {
            format!("The fleet is broken. Tier {} is open: {}.", here.tier + 1, tier.name)
        });
        ("Voyage won", text, vec![sail_on, front_page_button("End the voyage")])
    } else {
        let onward = Item::button(format!("On to system {}", here.number + 1), expedition::advance)
            .with_hint(mending);
        (
            "Flagship down",
            format!("That is system {} of {}.", here.number, catalog.voyage.systems),
            vec![onward],
        )
    };
    Page { title: title.to_owned(), text, items, ..default() }
}

/// A row that begins the voyage that `here` is part of again.
pub(in crate::flow::menu) fn restart_button(here: ExpeditionSystem) -> Item {
    let first = MissionSource::Expedition(ExpeditionSystem { number: 1, ..here });
    super::front::new_run_button("Start the voyage again", move |world| {
        launch::start(world, first.clone())
    })
}

fn lost(world: &World, here: ExpeditionSystem) -> Page {
    let site = expedition::wreck_site(world);
    let text = match (*world.resource::<Place>(), site.machine) {
        (Place::Space, _) => format!("Wrecked in space, near {}.", site.body),
        (_, Some(machine)) => format!("Wrecked on {}, fighting {machine}.", site.body),
        (_, None) => format!("Wrecked on {}.", site.body),
    };
    let (title, items) = match retry(world) {
        Some(retry) => ("Hull breached", vec![retry, restart_button(here)]),
        None => {
            ("The voyage is over", vec![front_page_button("Another voyage"), restart_button(here)])
        }
    };
    Page { title: title.to_owned(), text, items, ..default() }
}

/// The page for the outcome of the system `here`.
pub(in crate::flow::menu) fn last_page(world: &World, here: ExpeditionSystem) -> Page {
    let progress = world.resource::<Progress>();
    let page =
        if progress.outcome == Some(Outcome::Won) { won(world, here) } else { lost(world, here) };
    Page {
        text: format!(
            "{}\nScore {}, on seed {:04}.",
            page.text,
            progress.ledger.total(),
            here.seed
        ),
        ..page
    }
}
