//! The dive: swimming, tides, schools, harvesters and towing.

mod dive;
mod fall;
mod intake;
mod lure;
mod sanctuary;
mod school;
mod sonar;
mod stimuli;
mod swim;
#[cfg(test)]
mod tests;
mod tow;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub use dive::Dive;
pub(super) use dive::{begin_afloat, end};
pub(super) use fall::begin_falling;
pub use intake::Intake;
pub use school::Schools;
pub use sonar::Sonar;
pub use swim::{Stroke, Swimmer, climb_fuel};
pub use tow::Pod;

pub(super) fn steer() -> ScheduleConfigs<ScheduleSystem> {
    (dive::move_water, swim::swim, tow::grab, tow::drift, sonar::ping).chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (
        fall::cross_surface,
        swim::refuel,
        swim::breach,
        tow::rescue,
        intake::burst,
        intake::pour,
        stimuli::gather,
        school::swim,
        intake::swallow,
        sanctuary::shelter,
        dive::limit_warp,
    )
        .chain()
}
