//! The parts of one tick, and their order.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;
use strum::{EnumIter, IntoEnumIterator};

use super::{Clock, WriteCommands, in_sea, in_space};

/// The schedule that runs one tick of the game.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SimTick;

/// The schedule that plans burns. It runs after commands are written, even if no tick follows.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlanStep;

/// The phases of a tick, in order. Each feature orders itself within its phase, against the sets of
/// the features that it depends on. A test checks that no order which matters is left to Bevy.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub(crate) enum TickPhase {
    /// Drops the commands that cannot be obeyed now, sets the warp, and tells Rapier where the
    /// planets go.
    Prepare,
    /// Turns the players' commands into forces, pings and surges.
    Steer,
    /// Enemies, hazards and the players' weapons act, and gravity pulls on loose things in space.
    Attack,
    /// Rapier steps, the clock advances, and then the sky and the strays follow it. What comes
    /// before this phase sets forces, and what comes after sees their result.
    Move,
    /// Collisions, shots and blasts do their damage, ships cross the surface, and enemies react.
    Damage,
    /// Raids advance, and fish, herds, pickups and salvage move or are collected.
    Surroundings,
    /// Pays points, and runs the systems of the kinds of goal that have any.
    Score,
    /// Predicts each ship's path, finds the way to the goal, and limits the warp. In space it also
    /// heats the ship, and notices when that meets a sea's air.
    LookAhead,
    /// Timers run down, and the assists apply.
    Recover,
    /// Wrecks ships, moves on to the next goal, decides whether the mission is won or lost, starts
    /// scenes, pays bonuses, and takes the checkpoints within a leg.
    Judge,
    /// Sends the tick's events to the picture and the sound, and removes what is gone from Rapier.
    Finish,
}

/// The part of a phase that runs only in space. `space/schedule.rs` orders what is in it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InSpace(pub TickPhase);

/// The part of a phase that runs only in a sea. `ocean/schedule.rs` orders what is in it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InSea(pub TickPhase);

/// Both [`InSpace`] and [`InSea`] of a phase, for a shared feature to come before or after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InEitherPlace(pub TickPhase);

/// Limits a behaviour's or a goal's system to one place, without moving it in the tick. The place
/// is asked once for all of them, so none may come after [`TickPhase::LookAhead`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Only {
    /// The systems run only in space.
    InSpace,
    /// The systems run only in a sea.
    InSea,
}

/// Advances the clock by one tick, once Rapier has moved everything.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClockSystems;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(SimTick, ClockSystems.in_set(TickPhase::Move).after(PhysicsSet::Writeback))
        .add_systems(SimTick, advance_clock.in_set(ClockSystems));
    order_sets(app, TickPhase::iter());
    let places = (Only::InSpace.run_if(in_space), Only::InSea.run_if(in_sea));
    app.configure_sets(SimTick, places.before(TickPhase::Recover));
    for phase in TickPhase::iter().take_while(|phase| *phase != TickPhase::Recover) {
        // Only one of the two runs. Bevy does not know that, so they are given an order.
        let halves = (InSpace(phase).in_set(Only::InSpace), InSea(phase).in_set(Only::InSea));
        app.configure_sets(SimTick, halves.chain().in_set(InEitherPlace(phase)))
            .configure_sets(SimTick, InEitherPlace(phase).in_set(phase));
    }

    // These systems are tiny: handing them to threads costs thirty times more than running them.
    for label in [SimTick.intern(), PlanStep.intern(), WriteCommands.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// Makes each of `sets` run after the one before it.
pub(crate) fn order_sets<S: SystemSet>(app: &mut App, sets: impl Iterator<Item = S> + Clone) {
    for (earlier, later) in sets.clone().zip(sets.skip(1)) {
        app.configure_sets(SimTick, later.after(earlier));
    }
}

/// Gives each of `kinds` a set of its own within `part`, in that order.
pub(crate) fn split_set<S: SystemSet>(
    app: &mut App,
    part: impl SystemSet + Copy,
    kinds: impl Iterator<Item = S> + Clone,
) {
    for kind in kinds.clone() {
        app.configure_sets(SimTick, kind.in_set(part));
    }
    order_sets(app, kinds);
}

fn advance_clock(mut clock: ResMut<Clock>) {
    clock.now = clock.now + 1;
}
