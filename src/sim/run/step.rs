//! How many ticks a step of the player's time runs.
//!
//! A step is one run of `FixedUpdate`. It runs one tick, more under time warp, and fewer in slow
//! motion or while a burn is planned. Because the warp is read between ticks, a run is the same at
//! any frame rate.

use bevy::prelude::*;
use tidewell_math::clock::TICKS_PER_SECOND;

use super::checkpoints::retry;
use crate::tick::{PlanStep, SimTick};
use crate::{
    Assists, Clock, Controller, Outcome, PlayerAccess, Players, Progress, RunStats, Session,
    ShipCommand, Warp, WriteCommands, physics,
};

/// While true, steps run no ticks.
#[derive(Resource, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Paused(pub bool);

/// Runs one step of a mission.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StepSystems;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<Paused>()
        .add_systems(
            FixedUpdate,
            (
                physics::remember_poses.run_if(not(is_mid_tick)),
                fixed_step.run_if(not(resource_exists::<super::Preview>)),
            )
                .chain()
                .in_set(StepSystems),
        );
}

/// Whether the picture has yet to show all of the last tick, so that this step runs none.
fn is_mid_tick(clock: Option<Res<Clock>>) -> bool {
    clock.is_some_and(|clock| clock.unshown.at_step_end > 0.0)
}

/// Runs one step: as many ticks as the warp asks for, each after its commands are written.
fn fixed_step(world: &mut World) {
    let Some(mut clock) = world.get_resource_mut::<Clock>() else { return };
    let unshown = clock.unshown.at_step_end;
    clock.unshown.at_step_start = unshown;
    if unshown == 0.0 {
        clock.step_start = clock.now;
    }
    if world.resource::<Paused>().0 {
        return;
    }
    // In slow motion, commands are read only in a step that runs a tick, or a press would be lost.
    // While a burn is planned they are read in every step, since the planner uses them.
    let is_listening = unshown == 0.0 || world.resource::<Warp>().is_crawling();
    for ticks_run in (1..).take_while(|_| is_listening) {
        world.run_schedule(WriteCommands);
        if !are_commands_heeded(world) {
            return;
        }
        let wants_retry = world.each_player().any(|command: &ShipCommand| command.retry);
        if wants_retry && super::can_call_tug(world) {
            return super::voyage::call_tug(world);
        }
        if wants_retry && can_retry(world) {
            return retry(world);
        }
        note_who_plays(world);
        world.run_schedule(PlanStep);
        if unshown == 0.0 {
            world.resource_mut::<Clock>().unshown.at_step_start = 1.0;
            run_tick(world);
        }
        if ticks_run >= world.resource::<Warp>().factor() {
            break;
        }
    }
    let pace = world.resource::<Warp>().pace();
    let unshown = &mut world.resource_mut::<Clock>().unshown;
    unshown.at_step_end = (unshown.at_step_start - pace).max(0.0);
    let busy = pace < 1.0 || world.each_player().any(ShipCommand::is_busy);
    let place = *world.resource();
    world.resource_mut::<RunStats>().count_step(busy, place);
}

/// Whether the commands that have just been written will do anything. They will not while an offer
/// waits for its answer, or once the mission is over, unless they ask for a retry.
pub fn are_commands_heeded(world: &World) -> bool {
    let progress = world.resource::<Progress>();
    let is_retry = || world.each_player().any(|it: &ShipCommand| it.retry) && can_retry(world);
    progress.voyage.open_offer().is_none() && (progress.outcome.is_none() || is_retry())
}

fn can_retry(world: &World) -> bool {
    world.resource::<Progress>().outcome != Some(Outcome::Won)
        && world.resource::<Session>().allows_retry(world.resource())
}

fn note_who_plays(world: &mut World) {
    let is_pair = world.resource::<Players>().is_pair();
    let is_assisted = world.resource::<Assists>().is_any_easier()
        || world.each_player().any(|controller: &Controller| *controller == Controller::Pilot);
    let mut stats = world.resource_mut::<RunStats>();
    stats.is_assisted |= is_assisted;
    stats.is_pair |= is_pair;
}

/// Runs one tick with the commands that the players have now, whatever the warp or the pause. Then it
/// begins the next leg, if the tick has asked for one.
pub fn run_tick(world: &mut World) {
    world.run_schedule(SimTick);
    super::arrival::begin_pending_leg(world);
}
