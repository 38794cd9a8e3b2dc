//! Writing a win into the career, under the conditions that it was played in.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tidewell_content::{Catalog, StableId};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::points::Tally;
use tidewell_sim::{Checkpoint, Outcome, Players, Progress, RunStats, Session};

use super::replay::Recorder;
use super::{AfterStep, MissionList, Playing};
use crate::storage::replay::BestBy;
use crate::storage::{Career, MissionRecord, RecordClass, Score};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PreviousBestPoints>()
        .add_systems(FixedPostUpdate, record_win.in_set(AfterStep::Records));
}

/// The points that were the best on this course until the win that is on screen.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PreviousBestPoints(pub Option<u32>);

/// The difficulty that the run in play sets its records on: the easiest that any of it was played
/// on.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct RunDifficulty(pub StableId);

impl RunDifficulty {
    /// Takes account of an earlier part of the run. The catalog lists the easiest difficulty first.
    pub fn include(&mut self, earlier: Option<&StableId>, catalog: &Catalog) {
        let mut ids = catalog.difficulties.iter().map(|difficulty| difficulty.id());
        if let Some(easier) = ids.find(|id| *id == self.0 || Some(id) == earlier) {
            self.0 = easier;
        }
    }

    /// The class of the run in play, which has these `stats`.
    pub fn class(&self, stats: &RunStats) -> RecordClass {
        RecordClass {
            difficulty: Some(self.0.clone()),
            is_pair: stats.is_pair,
            is_assisted: stats.is_assisted,
        }
    }
}

/// The class of a run that began now and had no help, whose records the menus show.
pub(super) fn class_of_new_run(world: &World) -> RecordClass {
    let catalog = &world.resource::<MissionList>().library.catalog;
    RecordClass {
        difficulty: Some(world.resource::<Playing>().difficulty(world.resource(), catalog).id()),
        is_pair: world.resource::<Players>().is_pair(),
        is_assisted: false,
    }
}

fn record_win(
    (missions, playing, session): (Res<MissionList>, Res<Playing>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    difficulty: Res<RunDifficulty>,
    recorder: Res<Recorder>,
    mut career: ResMut<Career>,
    mut former_best: ResMut<PreviousBestPoints>,
) {
    if checkpoint.is_changed() {
        former_best.0 = None;
    }
    let has_just_won = progress.outcome == Some(Outcome::Won) && progress.is_changed();
    if !has_just_won || playing.demo {
        return;
    }
    let Some(id) = missions.id(&playing.source) else { return };
    let (class, course) = (difficulty.class(&stats), &session.mission.course);
    let record = career.missions.entry(StableId::new(id)).or_default();
    record.won = true;
    record.skipped = false;
    record_crews_and_fish(record, &session, &progress);

    let to_beat = record.bests_for(&class);
    former_best.0 = to_beat.scores.get(course).map(|score| score.points);
    if stats.partial {
        return;
    }
    let seconds = stats.steps / TICKS_PER_SECOND;
    if to_beat.seconds_on(course).is_none_or(|best| seconds < best) {
        recorder.mark_as_best(BestBy::Time.file(id, Some(course), &class));
    }
    let tally = Tally::of(&session, &progress, &stats);
    if former_best.0.is_none_or(|best| tally.points > best) {
        recorder.mark_as_best(BestBy::Points.file(id, Some(course), &class));
    }
    let bests = record.bests.entry(class).or_default();
    bests.medals.extend(progress.medals(&session.mission, &stats));
    bests.add_score(course.clone(), Score { points: tally.points, rank: tally.rank(&session) });
    bests.add_time(course.clone(), seconds);
}

/// Records the crews and the fish that a win has saved, which the carrier's mess and tank show.
fn record_crews_and_fish(
    record: &mut MissionRecord,
    Session { mission, catalog, .. }: &Session,
    progress: &Progress,
) {
    record.crews.extend(progress.pods_saved(mission).map(StableId::new));
    let mut fish = BTreeMap::<StableId, u32>::new();
    for (school, count) in &progress.fish.sheltered {
        let species = mission.sea(school.planet).schools[school.index].species.id;
        *fish.entry(StableId::new(&catalog[species].name)).or_default() += count;
    }
    fish.into_iter().for_each(|(species, count)| record.add_fish(species, count));
}
