//! The page that lists the replays.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{Library, icon, sentence_case, short_name};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_platform as platform;

use super::pages::file_button;
use super::star_map::minutes;
use super::{Answer, Card, Control, Fact, Item, Page, Question, Tone};
use crate::flow::replay::{self, Recorder, ReplayOrigin};
use crate::flow::{AskForFile, MissionList, Notices, Screen};
use crate::storage::Store;
use crate::storage::replay::{BestBy, Ending, RecordedMission, Replay, RunDetails};

fn watch(world: &mut World, replay: &Replay) {
    if let Err(cause) = replay::watch(world, replay, ReplayOrigin::Own) {
        world.resource_mut::<Notices>().show(format!("The replay {cause}."));
    }
}

/// A row that shows the run that has just ended.
pub(super) fn watch_button() -> Item {
    Item::button("Watch the replay", |world| {
        replay::finish_recording(world);
        if let Some(replay) = world.resource::<Recorder>().replay() {
            watch(world, &replay);
        }
    })
}

/// How long ago a time in microseconds of Unix time was, in words.
fn age(time: i64) -> String {
    let minutes = (platform::unix_time().as_micros() as i64).saturating_sub(time) / 60_000_000;
    match minutes {
        ..2 => "Just now".to_owned(),
        2..120 => format!("{minutes} minutes ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    }
}

fn card(run: &RunDetails, can_be_watched: bool, has_these_rules: bool) -> Card {
    let (result, class) = (&run.result, &run.result.class);
    let (icon, tone) = match result.ending {
        Ending::Won => (icon!("saved"), Tone::Good),
        Ending::Lost => (icon!("impact"), Tone::Bad),
        Ending::Left => (icon!("sail"), Tone::Plain),
    };
    let plain = |icon, text: &str| Fact::new(icon, Tone::Plain, text);
    let time = minutes(result.steps / TICKS_PER_SECOND);
    let voyage = match &run.mission {
        RecordedMission::Voyage { tier, ship } => Some(format!(
            "{}, tier {tier}, seed {:04}",
            short_name(&ship.to_name()),
            run.seed.cast_unsigned()
        )),
        RecordedMission::Campaign(_) | RecordedMission::Own(_) => None,
    };
    let lack = if has_these_rules {
        "Only its ghost is kept"
    } else {
        "Earlier rules: it can only be raced"
    };
    let facts = [
        Some(Fact::new(icon, tone, format!("{} after {time}", result.ending))),
        voyage.map(|words| plain(icon!("seed"), &words)),
        class
            .difficulty
            .as_ref()
            .map(|id| plain(icon!("tier"), &short_name(&sentence_case(&id.to_string())))),
        class.is_pair.then(|| plain(icon!("second"), "Two players")),
        class.is_assisted.then(|| plain(icon!("crew"), "With help")),
        (!result.is_whole).then(|| plain(icon!("clock"), "It begins at a checkpoint")),
        (!can_be_watched).then(|| Fact::new(icon!("lock"), Tone::Bad, lack)),
    ];
    Card {
        eyebrow: age(run.played_at),
        title: format!("{} points", result.points),
        facts: facts.into_iter().flatten().collect(),
        ..default()
    }
}

/// The row of one replay. A ghost of an earlier release has none, since it does not say what it is of.
fn row(replay: Replay, best_by: Option<BestBy>, library: &Library) -> Option<Item> {
    let (run, has_these_rules) = (replay.run.clone()?, replay.has_rules_of(library));
    let (replay, title) = (Arc::new(replay), short_name(&run.title));
    let can_be_watched = has_these_rules && replay.play.is_some();
    let note = match best_by {
        _ if !has_these_rules => "Earlier rules".to_owned(),
        Some(BestBy::Time) => format!("Fastest, {}", minutes(run.result.steps / TICKS_PER_SECOND)),
        Some(BestBy::Points) => format!("Highest, {}", run.result.points),
        None => format!("{}, {}", run.result.ending, run.result.points),
    };
    let button = Item::button(title.clone(), move |world| {
        let answer = |label, act: fn(&mut World, &Replay)| {
            let replay = replay.clone();
            Answer::new(label, move |world| act(world, &replay))
        };
        let answers = [
            can_be_watched.then(|| answer("Watch it", watch)),
            Some(answer("Race its ghost", |world, it| replay::race(world, it.clone()))),
            Some(answer("Save it as a file", |world, it| replay::export(world, it.clone()))),
        ];
        let answers = answers.into_iter().flatten().collect();
        Question { title: "Replay", text: title.clone(), answers }.ask(world);
    });
    Some(Item { note, card: Some(card(&run, can_be_watched, has_these_rules)), ..button })
}

/// Builds the page. It reads each kept replay to do so.
pub(super) fn page(world: &World) -> Page {
    let (store, library) = (world.resource::<Store>(), &world.resource::<MissionList>().library);
    let latest: Vec<_> = store.latest_replays().filter_map(|it| row(it, None, library)).collect();
    let best: Vec<_> =
        store.best_replays().filter_map(|(by, it)| row(it, Some(by), library)).collect();
    let first_focus = usize::from(!latest.is_empty() || !best.is_empty());
    let mut items = Vec::new();
    for (heading, rows) in [("Latest runs", latest), ("Best runs", best)] {
        items.extend((!rows.is_empty()).then(|| Item::new(heading, Control::Heading)));
        items.extend(rows);
    }
    let text =
        if items.is_empty() { "Every run that you play is kept here." } else { "" }.to_owned();
    items.push(
        file_button("Open a file", AskForFile::Replay)
            .with_hint("You can also drop a replay on the game."),
    );
    Page {
        text,
        first_focus,
        ..Page::list("Replays", items, Item::screen_button("Back", Screen::Title))
    }
}
