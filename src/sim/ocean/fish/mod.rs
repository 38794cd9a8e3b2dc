//! The simulated fish: how they school, hunt, hide the ship and are saved.

mod cover;
mod hunt;
mod lure;
mod sanctuary;
mod school;
mod stimuli;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub use school::{FishThreads, Schools};
pub(super) use stimuli::Stimuli;

pub(super) fn live() -> ScheduleConfigs<ScheduleSystem> {
    (stimuli::gather, hunt::hunt, school::swim, sanctuary::shelter, cover::hide_ship).chain()
}
