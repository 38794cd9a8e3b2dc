//! Going back past the latest checkpoint, and noticing when a player may need to.

use bevy::prelude::*;
use tidewell_math::clock::{TICKS_PER_SECOND, Tick};

use super::checkpoints::retry;
use crate::{Checkpoint, Clock, RunStats, Session, Vitals};

/// The most checkpoints that are kept behind the latest. The first of a run is always among them.
const MOST_EARLIER: usize = 8;
/// A checkpoint that is replaced within this many seconds is not kept, since going back to it would
/// lead straight to the next one again.
const SHORTEST_KEPT_SECONDS: f32 = 3.0;
/// A try that ends within this many steps of the player's time is a quick one.
const QUICK_STEPS: u32 = 30 * TICKS_PER_SECOND;

/// When the latest checkpoint was reached, or returned to.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct CheckpointReached(pub Tick);

/// Counts the tries from the latest checkpoint that have ended quickly, one after another.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct QuickSetbacks {
    /// How many tries in a row have ended quickly.
    in_a_row: u32,
    /// The value of [`RunStats::steps`] when the present try began.
    try_began: u32,
}

impl QuickSetbacks {
    /// Returns a count of no setbacks, for a try that begins when the run's step count is `steps`.
    pub(super) fn starting_at(steps: u32) -> Self {
        Self { in_a_row: 0, try_began: steps }
    }

    /// Extends the streak if the try that just ended was quick, and otherwise clears it. The next
    /// try begins at `steps`.
    pub(super) fn count_retry(&mut self, steps: u32) {
        self.in_a_row = if self.is_try_quick(steps) { self.in_a_row + 1 } else { 0 };
        self.try_began = steps;
    }

    /// Whether ending the present try now would make two quick setbacks in a row.
    pub fn suggests_going_back(&self, stats: &RunStats) -> bool {
        self.in_a_row > 0 && self.is_try_quick(stats.steps)
    }

    fn is_try_quick(&self, steps: u32) -> bool {
        steps.saturating_sub(self.try_began) < QUICK_STEPS
    }
}

/// Makes `next` the latest checkpoint, and keeps the one that it replaces behind it.
pub(super) fn supersede(world: &mut World, mut next: Checkpoint) {
    let now = world.resource::<Clock>().now;
    let seconds_stood = now.seconds_since(world.resource::<CheckpointReached>().0);
    let mut replaced = world.resource::<Checkpoint>().clone();
    next.earlier = std::mem::take(&mut replaced.earlier);
    // A voyage cannot go back on its choices.
    let may_go_back = !world.resource::<Session>().mission.is_voyage();
    if may_go_back && (seconds_stood >= SHORTEST_KEPT_SECONDS || replaced.is_start()) {
        next.earlier.push(replaced);
    }
    if next.earlier.len() > MOST_EARLIER {
        next.earlier.remove(1);
    }
    world.insert_resource(next);
    world.insert_resource(CheckpointReached(now));
    world.insert_resource(QuickSetbacks::starting_at(world.resource::<RunStats>().steps));
}

/// Retries from the checkpoint before the latest, or from the start if no other is known.
pub(super) fn go_back(world: &mut World) {
    if world.resource::<Session>().mission.is_voyage() {
        return retry(world);
    }
    let mut latest = world.resource::<Checkpoint>().clone();
    let previous = latest.earlier.pop().unwrap_or_else(|| {
        let mission = &world.resource::<Session>().mission;
        let vitals = Vitals { hull: latest.vitals[0].hull, ..Vitals::new(mission.fuel) };
        Checkpoint::start(mission).carrying(&[vitals])
    });
    world.insert_resource(Checkpoint { earlier: latest.earlier, ..previous });
    retry(world);
    world.insert_resource(QuickSetbacks::starting_at(world.resource::<RunStats>().steps));
}
