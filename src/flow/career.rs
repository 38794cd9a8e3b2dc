//! Keeping the player's progress up to date, and taking it up again.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{AfterStep, Saving};
use super::{Ghosts, MissionList, Notices, Playing, Screen, launch};
use crate::content::{MissionSource, StableId};
use crate::math::clock::TICKS_PER_SECOND;
use crate::sim::Fate;
use crate::sim::points::Tally;
use crate::sim::{Checkpoint, Outcome, Progress, RunStats, SavedCheckpoint, Session};
use crate::storage::MissionRecord;
use crate::storage::{Career, Ghost, LastSaved, Resume, Score, Store};

/// The most of the player's time that a crash can take off the clock of the mission in hand.
const UNSAVED_STEPS: u32 = 5 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastSaved<Career>>()
        .init_resource::<ResumeClock>()
        .init_resource::<FormerBest>()
        .add_systems(FixedPostUpdate, (record, keep_time).chain().in_set(AfterStep::Career))
        .add_systems(Last, save.in_set(Saving::Career));
}

/// The points that were the best on this course until the win that is on screen.
#[derive(Resource, Default)]
pub struct FormerBest(pub Option<u32>);

/// The clock and the counts of the mission in hand run on in its saved checkpoint, as they do
/// through a retry. Otherwise leaving and continuing would wind them back.
#[derive(Resource, Default)]
struct ResumeClock {
    /// Whether that checkpoint is this run's.
    is_running: bool,
    /// In steps, once this copy of the game has saved one.
    saved_at: Option<u32>,
}

fn record(
    (missions, playing, session): (Res<MissionList>, Res<Playing>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    store: Res<Store>,
    mut ghosts: ResMut<Ghosts>,
    mut career: ResMut<Career>,
    mut clock: ResMut<ResumeClock>,
    mut former_best: ResMut<FormerBest>,
) {
    if checkpoint.is_changed() {
        former_best.0 = None;
    }
    clock.is_running &= !checkpoint.is_changed();
    let won = progress.outcome == Some(Outcome::Won);
    let news = !playing.demo && (checkpoint.is_changed() || (won && progress.is_changed()));
    let Some(id) = news.then(|| missions.id(&playing.source)).flatten() else { return };
    if won {
        let (record, seconds) =
            (career.missions.entry(StableId::new(id)).or_default(), stats.steps / TICKS_PER_SECOND);
        (record.won, record.skipped) = (true, false);
        record.medals.extend(progress.medals(&session.mission, &stats));
        keep_passengers(record, &session, &progress);
        let record = match stats.is_pair {
            true => career.pair_missions.entry(StableId::new(id)).or_default(),
            false => record,
        };
        let course = &session.mission.course;
        let is_best = record.best_on(course).is_none_or(|best| seconds < best);
        if let Some(ghost) = ghosts.current.take().filter(|_| is_best) {
            store.update(&Ghost::file(id, course), move |it: &mut Ghost| it.keep_better(&ghost));
        }
        let tally = Tally::of(&session, &progress, &stats);
        *former_best = FormerBest(record.best_scores.get(course).map(|it| it.points));
        if !stats.partial {
            record.add_score(
                course.clone(),
                Score { points: tally.points, rank: tally.rank(&session) },
            );
        }
        if is_best && !stats.partial {
            record.add_time(course.clone(), seconds);
        }
    }
    // Looking in on another mission does not cost the one in hand until this one is under way.
    let precious = career.resume.as_ref().filter(|resume| !resume.checkpoint.is_start());
    if precious.is_some_and(|resume| if won { !resume.is_of(id) } else { checkpoint.is_start() }) {
        return;
    }
    *clock = ResumeClock { is_running: !won, saved_at: Some(stats.steps) };
    career.resume = (!won).then(|| Resume {
        mission: StableId::new(id),
        seed: session.seed.cast_signed(),
        checkpoint: SavedCheckpoint::new(&checkpoint, *stats, &session.mission),
    });
}

/// For the carrier's mess and its tank.
fn keep_passengers(
    record: &mut MissionRecord,
    Session { mission, catalog, .. }: &Session,
    progress: &Progress,
) {
    let raised = progress.rescued.iter().map(|pod| &mission.sea(pod.planet).pods[pod.index].name);
    let caught = mission
        .each_stray()
        .filter(|(id, it)| it.kind.crew() > 0 && progress.adrift.fate(*id) == Some(Fate::Taken));
    record
        .crews
        .extend(raised.chain(caught.map(|(_, it)| &it.name)).map(|name| StableId::new(name)));
    let mut fish = BTreeMap::<StableId, u32>::new();
    for (school, count) in &progress.sheltered {
        let species = mission.sea(school.planet).schools[school.index].species.id;
        *fish.entry(StableId::new(&catalog[species].name)).or_default() += count;
    }
    fish.into_iter().for_each(|(species, count)| record.add_fish(species, count));
}

fn keep_time(stats: Res<RunStats>, clock: Res<ResumeClock>, mut career: ResMut<Career>) {
    if let Some(resume) =
        career.bypass_change_detection().resume.as_mut().filter(|_| clock.is_running)
    {
        resume.checkpoint.stats = *stats;
    }
}

fn save(
    (career, store, last): (Res<Career>, Res<Store>, Res<LastSaved<Career>>),
    screen: Res<State<Screen>>,
    mut clock: ResMut<ResumeClock>,
    mut exits: MessageReader<AppExit>,
) {
    let is_ending = exits.read().count() > 0;
    let steps = career.resume.as_ref().map_or(0, |resume| resume.checkpoint.stats.steps);
    let unsaved = clock.saved_at.map_or(0, |saved| steps.saturating_sub(saved));
    let is_due = unsaved >= if is_ending || screen.is_changed() { 1 } else { UNSAVED_STEPS };
    if is_due || career.is_changed() && !career.is_added() {
        clock.saved_at = clock.saved_at.map(|_| steps);
        store.save_changes(Career::FILE, career.clone(), &last);
    }
    if is_ending {
        store.finish();
    }
}

/// For a run that may end here without an exit: has the next frame save the clock, if it shows
/// another second.
pub fn save_clock(world: &mut World) {
    let (clock, steps) = (world.resource::<ResumeClock>(), world.resource::<RunStats>().steps);
    if clock.is_running
        && clock.saved_at.is_some_and(|it| it / TICKS_PER_SECOND != steps / TICKS_PER_SECOND)
    {
        world.resource_mut::<Career>().set_changed();
    }
}

/// The mission that Continue leads to: the one in hand, or else the first that is not passed.
pub(super) fn next_up<'a>(missions: &'a MissionList, career: &Career) -> Option<&'a MissionSource> {
    let sources = || missions.campaign.iter().map(|listing| &listing.source);
    let is_in_hand = |id| career.resume.as_ref().is_some_and(|resume| resume.is_of(id));
    (sources().find(|source| missions.id(source).is_some_and(is_in_hand)))
        .or_else(|| {
            sources().find(|source| missions.id(source).is_some_and(|id| !career.has_passed(id)))
        })
        .or_else(|| sources().next())
}

pub(super) fn carry_on(world: &mut World) {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let Some(source) = next_up(missions, career).cloned() else { return };
    let resume =
        career.resume.clone().filter(|it| missions.id(&source).is_some_and(|id| it.is_of(id)));
    launch::start(world, source);
    if let Some(saved) = resume {
        self::resume(world, &saved.checkpoint, saved.seed.cast_unsigned());
    }
}

/// Goes from the start of the mission that is running to a checkpoint that was saved in it.
pub(super) fn resume(world: &mut World, saved: &SavedCheckpoint, seed: u64) {
    let session = Session { seed, ..world.resource::<Session>().clone() };
    let Some((checkpoint, stats)) = saved.restore(&session) else {
        let notice =
            "The saved checkpoint does not fit this mission, so it starts from the beginning.";
        return world.resource_mut::<Notices>().show(notice);
    };
    if saved.is_of_earlier_course(&session.mission) && !saved.is_start() {
        let notice = "This mission has changed since your checkpoint. It goes on from the nearest plunge or breach.";
        world.resource_mut::<Notices>().show(notice);
    }
    crate::sim::resume(world, session, checkpoint, stats);
}

pub(super) fn skip(world: &mut World) {
    let (missions, source) = (world.resource::<MissionList>(), &world.resource::<Playing>().source);
    let Some(id) = missions.id(source).map(str::to_owned) else { return };
    let next = missions.after(source).cloned().unwrap_or(MissionSource::Backdrop);
    let mut career = world.resource_mut::<Career>();
    career.resume.take_if(|resume| resume.is_of(&id));
    let record = career.missions.entry(StableId::new(&id)).or_default();
    record.skipped = !record.won;
    launch::start(world, next);
}
