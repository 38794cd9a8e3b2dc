//! Flight: gravity, handling, the predicted path and docking.

mod bodies;
mod danger;
mod docking;
mod ephemeris;
mod flight;
mod forecast;
mod free_fall;
mod fugitive;
mod launch;
mod navigator;
mod path;
mod ram;
mod target;
#[cfg(test)]
mod tests;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub(super) use bodies::{build, move_bodies};
pub use danger::{FlightWarning, Swerve};
pub use docking::DockingState;
pub use ephemeris::{Coast, Ephemeris, PathEnd};
pub use flight::{Flight, FlightAssist};
pub use forecast::{Forecast, LONGEST};
pub use free_fall::Debris;
pub(super) use launch::{begin_on_orbit, begin_parked};
pub use navigator::Navigator;
pub use path::Path;
pub use ram::Ram;
pub use target::Target;

pub(super) fn steer() -> ScheduleConfigs<ScheduleSystem> {
    (target::choose, flight::fly, bodies::pull_shots, ram::chase, free_fall::fall).chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (
        free_fall::break_up,
        fugitive::harry,
        forecast::update,
        navigator::advise,
        danger::heat,
        danger::assess,
        danger::look_ahead,
        danger::limit_warp,
        docking::dock,
        flight::meet_air,
    )
        .chain()
}
