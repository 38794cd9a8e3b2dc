//! Beginning and retrying a mission, and taking the checkpoints that a retry returns to.

use crate::ocean::SchoolCounts;
use crate::voyage::in_voyage;
use bevy::prelude::*;
use tidewell_content::Task;

use super::{QuickSetbacks, arrival, history};
use crate::events::TickEvents;
use crate::goals::JudgeSystems;
use crate::ocean::{Escort, Schools};
use crate::staging::SceneSystems;
use crate::tick::{SimTick, TickPhase};
use crate::{
    Checkpoint, CheckpointKind, CheckpointRules, Clock, Modifiers, Outcome, PlayerAccess, Players,
    Progress, RunStats, Session, SimEventKind, Vitals, combat, space,
};

/// Takes a checkpoint in mid-dive.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeepProgressSystems;

pub(super) fn plugin(app: &mut App) {
    // It must come before a scene that the goal cues, or a retry would not play that scene again.
    let keep_progress = keep_progress.after(JudgeSystems).before(SceneSystems);
    app.init_resource::<QuickSetbacks>().add_systems(
        SimTick,
        keep_progress
            .in_set(TickPhase::Judge)
            .in_set(KeepProgressSystems)
            .run_if(has_made_progress)
            .run_if(not(in_voyage)),
    );
}

/// The present moment, as the checkpoint of a leg that `arrival` describes.
pub(super) fn of_present(world: &World, arrival: CheckpointKind) -> Checkpoint {
    Checkpoint {
        tick: world.resource::<Clock>().now,
        arrival,
        // What a pickup gives for a time is not kept.
        vitals: world.each_player().map(Vitals::lasting).collect(),
        escorts: Vec::new(),
        progress: world.resource::<Progress>().clone(),
        earlier: Vec::new(),
    }
}

/// Makes the present moment the checkpoint, with anything that could not be won from wound back.
pub(crate) fn take(world: &mut World, arrival: CheckpointKind) {
    replace(world, of_present(world, arrival));
}

/// Whether this tick of a dive has reached a goal or ended a boss's phase, with the mission still on.
fn has_made_progress(
    events: Res<TickEvents>,
    progress: Res<Progress>,
    schools: Option<Res<Schools>>,
) -> bool {
    let is_progress = |kind| matches!(kind, SimEventKind::GoalReached | SimEventKind::BossTurned);
    schools.is_some() && progress.outcome.is_none() && events.iter().any(|it| is_progress(it.kind))
}

/// Keeps the goals that have been reached in a dive, so that they stay reached after a retry.
fn keep_progress(world: &mut World) {
    let escorts = muster_escorts(world);
    let current = world.resource::<Checkpoint>();
    let progress = world.resource::<Progress>().kept_in_mid_dive(&current.progress);
    let checkpoint = Checkpoint { escorts, progress, ..current.clone() };
    replace(world, checkpoint);
}

/// Each player's escort, by seat. The ships must be in a sea.
pub(super) fn muster_escorts(world: &World) -> Vec<SchoolCounts> {
    let schools = world.resource::<Schools>();
    world.each_player().map(|escort: &Escort| escort.muster(schools)).collect()
}

/// Makes `checkpoint` the latest, with anything that could not be won from wound back.
pub(super) fn replace(world: &mut World, mut checkpoint: Checkpoint) {
    world.resource::<CheckpointRules>().make_winnable(&mut checkpoint, world.resource());
    history::supersede(world, checkpoint.through_save(world.resource()));
}

/// Starts a mission, in place of any other.
pub fn begin(world: &mut World, session: Session, mut from: Checkpoint) {
    world.remove_resource::<super::Preview>();
    from.release_tank(&session.mission);
    // Only the seas that come first, since each takes megabytes.
    let mut seas: Vec<_> =
        from.progress.tasks_left(&session.mission).filter_map(Task::dive_site).collect();
    seas.dedup();
    // A voyage can dive into any of its own next.
    let count = if session.mission.is_voyage() { seas.len() } else { 3 };
    seas.iter().take(count).for_each(|planet| session.mission.sea(*planet).prepare());
    let modifiers = Modifiers::new(session.upgrades.clone(), &session.catalog);
    for player in world.resource::<Players>().to_vec() {
        world.entity_mut(player).insert(modifiers.clone());
    }
    let weapon =
        session.catalog.ship_with(&from.progress.fittings).map_or(default(), |ship| ship.weapon.id);
    world.insert_resource(session);
    world.insert_resource(RunStats::default());
    world.change_players(|_, advice: &mut space::AdviceState| *advice = default());
    world.change_players(|_, weapons: &mut combat::Weapons| {
        *weapons = combat::Weapons { weapon, ..default() }
    });
    let arrival = from.arrival;
    restore(world, from, arrival);
    world.insert_resource(QuickSetbacks::default());
}

/// Takes up a mission again as a retry would, and at the same cost in points. One that was saved as
/// it was won is won still.
pub fn resume(world: &mut World, session: Session, from: Checkpoint, mut stats: RunStats) {
    let is_won = from.progress.outcome == Some(Outcome::Won);
    let is_setback = !is_won && (!from.is_start() || stats.losses.hull > 0.0);
    stats.losses.setbacks = stats.losses.setbacks.saturating_add(is_setback.into());
    begin(world, session, from);
    if !is_won {
        retry(world);
    }
    world.insert_resource(stats);
    world.insert_resource(QuickSetbacks::starting_at(stats.steps));
}

/// Returns to the checkpoint, with some hull and never too little fuel to go on with.
pub(super) fn retry(world: &mut World) {
    let mut checkpoint = world.resource::<Checkpoint>().clone();
    let session = world.resource::<Session>().clone();
    // A save from an earlier release may hold a checkpoint that no rule has seen.
    world.resource::<CheckpointRules>().make_winnable(&mut checkpoint, &session);
    // A voyage's checkpoint in space is so recent that it would lead to the same end.
    if session.mission.is_voyage() && matches!(checkpoint.arrival, CheckpointKind::InOrbit(_)) {
        checkpoint = super::voyage::fetched(checkpoint, &session);
    }
    let mut stats = world.resource_mut::<RunStats>();
    stats.retries = stats.retries.saturating_add(1);
    stats.losses.setbacks = stats.losses.setbacks.saturating_add(1);
    let steps = stats.steps;
    world.resource_mut::<QuickSetbacks>().count_retry(steps);
    let arrival = checkpoint.restart(&session.mission).unwrap_or(checkpoint.arrival);
    restore(world, checkpoint, arrival);
    // After the arrival, which may have burned the hull again.
    let least = session.tuning().ship.retry_hull;
    world.change_players(|_, vitals: &mut Vitals| vitals.hull = vitals.hull.max(least));
}

/// Makes `checkpoint` the latest, and builds from it the leg that `arrival` describes.
pub(super) fn restore(world: &mut World, checkpoint: Checkpoint, arrival: CheckpointKind) {
    arrival::build_leg(world, &checkpoint, arrival);
    world.insert_resource(history::CheckpointReached(checkpoint.tick));
    world.insert_resource(checkpoint.through_save(world.resource()));
}
