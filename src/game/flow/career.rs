//! Keeping the campaign's mission in hand up to date, and taking it up again.

use bevy::prelude::*;
use tidewell_content::{MissionSource, StableId};
use tidewell_sim::{Checkpoint, Outcome, Progress, RunStats, SavedCheckpoint, Session};

use super::next_run::{NextRun, PrepareRun};
use super::records::RunDifficulty;
use super::saving::{ActiveSave, SaveSlot};
use super::{AfterStep, MissionList, Notices, Playing, launch, replay};
use crate::storage::replay::SavePoint;
use crate::storage::{Career, Resume};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PrepareRun, fit_upgrades);
    app.add_systems(FixedPostUpdate, save_checkpoint_to_career.in_set(AfterStep::Career));
}

/// Copies each new checkpoint of a campaign mission into the career, and drops it after a win.
fn save_checkpoint_to_career(
    (missions, playing, session): (Res<MissionList>, Res<Playing>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    difficulty: Res<RunDifficulty>,
    mut career: ResMut<Career>,
    mut active_save: ResMut<ActiveSave>,
) {
    let won = progress.outcome == Some(Outcome::Won);
    if !(checkpoint.is_changed() || won && progress.is_changed()) {
        return;
    }
    active_save.0.take_if(|save| *save == SaveSlot::Mission);
    let Some(id) = missions.id(&playing.source).filter(|_| !playing.demo) else { return };
    let in_hand = career.resume.clone().filter(Resume::is_under_way);
    if won {
        career.missions_set_aside.retain(|resume| !resume.is_of(id));
        career.resume = in_hand.filter(|resume| !resume.is_of(id));
        return;
    }
    // Looking in on a mission does not cost the one in hand until this one is under way.
    if in_hand.is_some() && checkpoint.is_start() {
        return;
    }
    active_save.0 = Some(SaveSlot::Mission);
    career.resume = Some(Resume {
        mission: StableId::new(id),
        seed: session.seed.cast_signed(),
        difficulty: Some(difficulty.0.clone()),
        checkpoint: SavedCheckpoint::new(&checkpoint, *stats, &session),
    });
    if let Some(other) = in_hand.filter(|resume| !resume.is_of(id)) {
        career.set_aside_mission(other);
    }
}

/// The mission that Continue leads to: the one in hand, or else the first that is not passed.
pub(super) fn mission_to_continue<'a>(
    missions: &'a MissionList,
    career: &Career,
) -> Option<&'a MissionSource> {
    let sources = || missions.campaign.iter().map(|listing| &listing.source);
    let is_in_hand = |id| career.resume.as_ref().is_some_and(|resume| resume.is_of(id));
    (sources().find(|source| missions.id(source).is_some_and(is_in_hand)))
        .or_else(|| {
            sources().find(|source| missions.id(source).is_some_and(|id| !career.has_passed(id)))
        })
        .or_else(|| sources().next())
}

/// Starts the mission that Continue leads to, from its saved checkpoint if it has one.
pub(super) fn continue_saved(world: &mut World) {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let Some(source) = mission_to_continue(missions, career).cloned() else { return };
    let resume =
        career.resume.clone().filter(|it| missions.id(&source).is_some_and(|id| it.is_of(id)));
    launch::start(world, source);
    if let Some(saved) = resume {
        self::resume(
            world,
            &saved.checkpoint,
            saved.seed.cast_unsigned(),
            saved.difficulty.as_ref(),
        );
    }
}

/// Makes a mission that was set aside the one in hand, and goes on with it.
pub(super) fn continue_set_aside(world: &mut World, chosen: &Resume) {
    let mut career = world.resource_mut::<Career>();
    career.missions_set_aside.retain(|resume| resume != chosen);
    if let Some(other) = career.resume.replace(chosen.clone()) {
        career.set_aside_mission(other);
    }
    continue_saved(world);
}

/// Goes from the start of the mission that is running to a checkpoint that was saved in it.
/// `difficulty` is what that was played on.
pub(super) fn resume(
    world: &mut World,
    saved: &SavedCheckpoint,
    seed: u64,
    difficulty: Option<&StableId>,
) {
    let session = Session { seed, ..world.resource::<Session>().clone() };
    let Some((checkpoint, stats)) = saved.restore(&session) else {
        let notice =
            "The saved checkpoint does not fit this mission, so it starts from the beginning.";
        return world.resource_mut::<Notices>().show(notice);
    };
    if saved.is_of_earlier_revision(&session.mission) && !saved.is_start() {
        let notice = "This mission has changed since your checkpoint. It goes on from the nearest plunge or breach.";
        world.resource_mut::<Notices>().show(notice);
    }
    if !saved.is_start() {
        world.resource_mut::<RunDifficulty>().include(difficulty, &session.catalog);
    }
    replay::note_resumed(world, seed, SavePoint::new(&checkpoint, &stats));
    tidewell_sim::resume(world, session, checkpoint, stats);
}

/// Marks the running mission as skipped, and starts the next one.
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

/// Gives the ship the hangar's upgrades, except in the modes that bring their own or have none.
fn fit_upgrades(playing: Res<Playing>, career: Res<Career>, mut next: ResMut<NextRun>) {
    if !playing.demo && !playing.is_opening() && playing.expedition_system().is_none() {
        let catalog = &next.session.catalog;
        let fitted =
            career.fitted(catalog).into_iter().filter_map(|it| catalog.upgrade_with_id(&it.id()));
        next.session.upgrades = fitted.collect();
    }
}
