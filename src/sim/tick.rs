//! The order of one tick, and how many ticks a step of the player's time runs.
//!
//! A step is one run of `FixedUpdate`. It runs one tick, or more under time warp. Because the warp
//! is read between ticks, a run is the same at any frame rate.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;
use bevy_rapier2d::plugin::systems::sync_removals;

use super::*;
use crate::math::clock::TICKS_PER_SECOND;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SimTick;

/// While true, steps run no ticks.
#[derive(Resource, Default, PartialEq)]
pub struct Paused(pub bool);

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<ShipCommand>()
        .init_resource::<Controller>()
        .init_resource::<Paused>()
        .init_resource::<Assists>()
        .add_message::<SimEvent>()
        .add_plugins(physics::plugin)
        .add_systems(FixedUpdate, (physics::remember_poses, fixed_step).chain());

    let in_space = || resource_equals(Place::Space);
    let in_ocean = resource_exists::<ocean::Dive>;
    app.add_systems(
        SimTick,
        (
            (
                warp::obey,
                space::move_bodies,
                space::steer().run_if(in_space()),
                ocean::steer().run_if(in_ocean),
                combat::act(),
                impact::expect,
            )
                .chain()
                .before(PhysicsSet::SyncBackend),
            (
                advance_clock,
                sky::turn,
                impact::feel,
                combat::resolve(),
                space::resolve().run_if(in_space()),
                ocean::resolve().run_if(in_ocean),
                ship::recover,
                assists::restore,
                arrival::make_pending,
                progress::judge,
                // Rapier would do this at the end of the frame, which would let the frame rate
                // decide how its slots are reused.
                sync_removals,
            )
                .chain()
                .after(PhysicsSet::Writeback),
        ),
    );

    // These systems are tiny: handing them to threads costs thirty times more than running them.
    for label in [SimTick.intern(), WriteCommands.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

fn fixed_step(world: &mut World) {
    let Some(mut clock) = world.get_resource_mut::<Clock>() else { return };
    clock.step_start = clock.now;
    if world.resource::<Paused>().0 {
        return;
    }
    for ticks_run in 1.. {
        world.run_schedule(WriteCommands);
        if world.resource::<ShipCommand>().retry
            && world.resource::<Progress>().outcome != Some(Outcome::Won)
            && world.resource::<Session>().allows_retry(world.resource())
        {
            return retry(world);
        }
        if world.resource::<Progress>().outcome.is_some() {
            return;
        }
        run_tick(world);
        if ticks_run >= world.resource::<Warp>().factor() {
            break;
        }
    }
    let command = *world.resource::<ShipCommand>();
    world.resource_mut::<RunStats>().count_step(&command);
}

pub fn run_tick(world: &mut World) {
    world.run_schedule(SimTick);
}

fn advance_clock(mut clock: ResMut<Clock>) {
    clock.now = clock.now + 1;
}
