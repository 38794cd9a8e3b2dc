//! The Expedition's front page.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{ExpeditionWorld, MissionSource, SettingRange};
use tidewell_platform as platform;

use super::{Answer, Control, Item, Menu, Page, Question};
use crate::flow::records::class_of_new_run;
use crate::flow::{Notices, expedition, launch};
use crate::storage::{Career, RecordClass, SavedRun};

const SEED_DIGITS: u32 = 4;

/// A row that starts a new run, and first asks what is to become of one that is under way.
pub(super) fn new_run_button(label: &str, seed: u64) -> Item {
    let start = move |world: &mut World| {
        launch::start(world, MissionSource::Expedition(ExpeditionWorld::first(seed)));
    };
    Item::button(label, move |world| {
        let in_hand = world.resource::<Career>().expedition.as_ref();
        let Some(run) = in_hand.filter(|run| run.is_under_way()) else { return start(world) };
        let set_aside = Answer::new("Set it aside, and start", move |world| {
            world.resource_scope(|world, mut career: Mut<Career>| {
                if let Some(run) = career.expedition.take() {
                    expedition::set_aside(&mut career, run, &mut world.resource_mut::<Notices>());
                }
            });
            start(world);
        });
        let end = Answer::new("End it, and start", move |world| {
            world.resource_mut::<Career>().expedition = None;
            start(world);
        });
        let text = format!(
            "{}. If you set it aside, the Expedition's page can go on with it later.",
            run.describe()
        );
        Question { title: "A run is under way", text, answers: vec![set_aside, end] }.ask(world);
    })
}

fn continue_button(run: &SavedRun) -> Item {
    let go_on = Item::button("Go on", expedition::continue_saved);
    Item {
        note: run.describe(),
        ..go_on.with_hint("From the latest checkpoint of the run that you left.")
    }
}

fn set_aside_run_button(run: &SavedRun) -> Item {
    let chosen = run.clone();
    let continue_set_aside =
        Item::button("Take up again", move |world| expedition::continue_set_aside(world, &chosen));
    Item {
        note: run.describe(),
        ..continue_set_aside.with_hint("A run that was set aside. The one in hand takes its place.")
    }
}

fn best_scores(world: &World) -> String {
    let (career, class) = (world.resource::<Career>(), class_of_new_run(world));
    let mut line = format!("Best score {}", career.best_expedition(&class));
    if class.is_pair {
        line += ", for two";
    }
    match career.best_expedition(&RecordClass { is_assisted: true, ..class }) {
        0 => line,
        helped => format!("{line} ({helped} with help)"),
    }
}

/// Builds the page for continuing an expedition, or setting out on a chosen seed or today's.
pub(super) fn page(world: &World, back: Item) -> Page {
    let (career, seed) = (world.resource::<Career>(), world.resource::<Menu>().seed);
    let seeded = |label, seed: u32| Item {
        note: format!("Seed {seed:04}"),
        ..new_run_button(label, seed.into())
    };
    let daily = seeded("Today's run", expedition::seed_of_the_day())
        .with_hint("Everybody has this seed until midnight, UTC.");
    let shuffle = Item::button("Another seed", |world| {
        let now = platform::unix_time();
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
        .with_hint("The same seed gives the same worlds and the same offers.")
    });
    let items = (career.expedition.iter().map(continue_button))
        .chain([seeded("Set out", seed), shuffle])
        .chain(digits)
        .chain([daily])
        .chain(career.expeditions_set_aside.iter().rev().map(set_aside_run_button));
    Page {
        eyebrow: best_scores(world),
        text: format!(
            "World after world of your choosing, on one hull, with {} retries in all.",
            expedition::RETRIES_PER_RUN
        ),
        ..Page::list("Expedition", items.collect(), back)
    }
}
