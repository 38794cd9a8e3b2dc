//! The star map: the campaign's missions, with the records of the difficulty that is chosen.

use bevy::prelude::*;
use tidewell_content::{AssetName, Medal, MissionRevision};

use super::carrier::{by_system, room};
use super::pages::start_button;
use super::{Answer, Control, Item, MedalState, Page, Question};
use crate::flow::records::class_of_new_run;
use crate::flow::{Listing, MissionList, Screen, career, launch};
use crate::storage::{BestResults, Career, MissionRecord, RecordClass, Resume};

/// The star map's page. A mission's row is its place in the campaign, which the drawing of the map
/// relies on.
pub(super) fn page(world: &World) -> Page {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let class = class_of_new_run(world);
    let items = by_system(world).enumerate().map(|(place, (shelf, mission, id, record))| {
        let item = match missions.is_open(place, career) {
            true => with_record(mission_button(mission, id, career), mission, &record, &class),
            false => {
                Item { note: "Locked".to_owned(), ..Item::new(&mission.title, Control::Locked) }
                    .with_hint("Win the mission before it, or skip that from its pause menu.")
            }
        };
        Item { shelf, is_held: record.won, ..item.with_picture(&AssetName::emblem(id)) }
    });
    let title = if class.is_pair { "Missions for two" } else { "Missions" };
    room(world, Screen::Missions, title, items.collect())
}

/// A button that starts the mission, but first offers a checkpoint of it that was set aside.
fn mission_button(mission: &Listing, id: &str, career: &Career) -> Item {
    let Some(saved) = career.missions_set_aside.iter().find(|it| it.is_of(id)).cloned() else {
        return start_button(&mission.title, mission.source.clone());
    };
    let source = mission.source.clone();
    Item::button(&mission.title, move |world| {
        let (saved, source) = (saved.clone(), source.clone());
        let note = goals_done(&saved);
        let answers = vec![
            Answer::new("Go on", move |world| career::continue_set_aside(world, &saved))
                .with_note(note),
            Answer::new("Start again", move |world| launch::start(world, source.clone())),
        ];
        let text = "You left this mission part-way, and its checkpoint was set aside.".to_owned();
        Question { title: "Go on with it?", text, answers }.ask(world);
    })
}

fn goals_done(saved: &Resume) -> String {
    format!("From goal {}", saved.checkpoint.goals_done() + 1)
}

/// A time in minutes and seconds, such as "2:05".
pub(super) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The best rank and time on this course, such as "S  2:05".
fn rank_and_time(bests: &BestResults, course: &MissionRevision) -> Option<String> {
    let time = minutes(bests.seconds_on(course)?);
    Some(match bests.scores.get(course) {
        Some(score) => format!("{}  {time}", <&str>::from(score.rank)),
        None => time,
    })
}

fn with_record(item: Item, mission: &Listing, record: &MissionRecord, class: &RecordClass) -> Item {
    let course = &mission.course;
    let own = record.bests_for(class);
    let helped = record.bests_for(&RecordClass { is_assisted: true, ..class.clone() });
    let earlier = own.seconds_before(course).map(minutes);
    let current = rank_and_time(&own, course)
        .or_else(|| Some(format!("{}, with help", rank_and_time(&helped, course)?)));

    let mut hint = mission.summary.clone();
    if let Some(score) = own.scores.get(course) {
        hint += &format!(" Best: {} points.", score.points);
    }
    if let Some(score) = helped.scores.get(course) {
        hint += &format!(" With help: {} points.", score.points);
    }
    if let Some(time) = earlier.as_ref().filter(|_| current.is_some()) {
        hint += &format!(" Best on an earlier course: {time}.");
    }
    let found = mission.secrets.iter().filter(|(planet, _)| record.secrets.contains(planet));
    for (_, name) in found {
        hint += &format!(" Found: {name}.");
    }
    let note = match (current, earlier) {
        (Some(current), _) => current,
        (None, Some(time)) => format!("{time}, earlier course"),
        (None, None) if record.won => "Won".to_owned(),
        (None, None) if record.skipped => "Skipped".to_owned(),
        (None, None) => String::new(),
    };
    let earned = record.medals();
    let state = |medal| match earned.contains(&medal) {
        true if record.has_unassisted(medal, class) => MedalState::Held,
        true => MedalState::Marked,
        false => MedalState::Missing,
    };
    Item {
        note,
        secrets: mission
            .secrets
            .iter()
            .map(|(planet, _)| record.secrets.contains(planet))
            .collect(),
        medals: Medal::ALL.map(|medal| (medal, state(medal))).into(),
        ..item.with_hint(hint)
    }
}
