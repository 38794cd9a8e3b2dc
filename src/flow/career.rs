//! Keeping the player's progress up to date, and taking it up again.

use bevy::prelude::*;

use super::{AfterStep, Saving};
use super::{Ghosts, MissionList, Notices, Playing, launch};
use crate::content::MissionSource;
use crate::math::clock::TICKS_PER_SECOND;
use crate::sim::{Checkpoint, Outcome, Progress, RunStats, SavedCheckpoint, Session};
use crate::storage::{Career, Ghost, Resume, Store};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, record.in_set(AfterStep::Career))
        .add_systems(Last, save.in_set(Saving::Career));
}

fn record(
    (missions, playing, session): (Res<MissionList>, Res<Playing>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    store: Res<Store>,
    mut ghosts: ResMut<Ghosts>,
    mut career: ResMut<Career>,
) {
    let won = progress.outcome == Some(Outcome::Won);
    let news = !playing.demo && (checkpoint.is_changed() || (won && progress.is_changed()));
    let Some(id) = news.then(|| missions.id(&playing.source)).flatten() else { return };
    if won {
        let (record, seconds) =
            (career.missions.entry(id.to_owned()).or_default(), stats.steps / TICKS_PER_SECOND);
        (record.won, record.skipped) = (true, false);
        record.medals.extend(progress.medals(&session.mission, &stats));
        let course = &session.mission.course;
        let is_best = record.best_on(course).is_none_or(|best| seconds < best);
        if let Some(ghost) = ghosts.current.take().filter(|_| is_best) {
            // Another copy of the game may have done better meanwhile.
            store.update(&Ghost::file(id, course), move |stored: &mut Ghost| {
                if stored.poses.is_empty() || ghost.poses.len() <= stored.poses.len() {
                    stored.clone_from(&ghost);
                }
            });
        }
        if is_best && !stats.partial {
            record.add_time(course.clone(), seconds);
        }
    }
    // Looking in on another mission does not cost the one in hand until this one is under way.
    let precious = career.resume.as_ref().filter(|resume| !resume.checkpoint.is_start());
    if precious.is_some_and(|resume| if won { resume.mission != id } else { checkpoint.is_start() })
    {
        return;
    }
    career.resume = (!won).then(|| Resume {
        mission: id.to_owned(),
        seed: session.seed.cast_signed(),
        checkpoint: SavedCheckpoint::new(&checkpoint, *stats, &session.mission),
    });
}

fn save(career: Res<Career>, store: Res<Store>, mut exits: MessageReader<AppExit>) {
    if career.is_changed() && !career.is_added() {
        let now = career.clone();
        store.update(Career::FILE, move |stored: &mut Career| stored.catch_up(now.clone()));
    }
    if exits.read().next().is_some() {
        store.finish();
    }
}

/// The mission that Continue leads to: the one in hand, or else the first that is not passed.
pub(super) fn next_up<'a>(missions: &'a MissionList, career: &Career) -> Option<&'a MissionSource> {
    let sources = || missions.campaign.iter().map(|listing| &listing.source);
    let in_hand = career.resume.as_ref().map(|resume| resume.mission.as_str());
    (sources().find(|source| missions.id(source) == in_hand))
        .or_else(|| {
            sources().find(|source| missions.id(source).is_some_and(|id| !career.has_passed(id)))
        })
        .or_else(|| sources().next())
}

pub(super) fn carry_on(world: &mut World) {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let Some(source) = next_up(missions, career).cloned() else { return };
    let resume =
        career.resume.clone().filter(|it| missions.id(&source) == Some(it.mission.as_str()));
    launch::start(world, source);
    let Some(resume) = resume else { return };
    let session =
        Session { seed: resume.seed.cast_unsigned(), ..world.resource::<Session>().clone() };
    match resume.checkpoint.restore(&session.mission) {
        Some((checkpoint, stats)) => crate::sim::resume(world, session, checkpoint, stats),
        None => world.resource_mut::<Notices>().show(
            "The saved checkpoint does not fit this mission, so it starts from the beginning.",
        ),
    }
}

pub(super) fn skip(world: &mut World) {
    let (missions, source) = (world.resource::<MissionList>(), &world.resource::<Playing>().source);
    let Some(id) = missions.id(source).map(str::to_owned) else { return };
    let next = missions.after(source).cloned().unwrap_or(MissionSource::Backdrop);
    let mut career = world.resource_mut::<Career>();
    career.resume.take_if(|resume| resume.mission == id);
    let record = career.missions.entry(id).or_default();
    record.skipped = !record.won;
    launch::start(world, next);
}
