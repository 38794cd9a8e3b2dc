//! Flight: gravity, handling, the predicted path and the navigator's advice.

mod bodies;
mod danger;
mod ephemeris;
mod flight;
mod forecast;
mod free_fall;
mod launch;
mod navigator;
mod path;
mod plan;
mod target;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub(super) use bodies::build;
pub use danger::{FlightWarning, Swerve};
pub use ephemeris::{Coast, Ephemeris, PathEnd};
pub use flight::{Flight, FlightAssist};
pub use forecast::{Forecast, LONGEST};
pub use free_fall::Debris;
pub(super) use free_fall::FreeFall;
pub(super) use launch::{begin_on_orbit, begin_parked};
pub use navigator::{Navigator, arrival};
pub use path::Path;
pub use plan::{Draft, PlanNews, Planner};
pub use target::Target;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((bodies::plugin, danger::plugin, flight::plugin, forecast::plugin))
        .add_plugins((free_fall::plugin, navigator::plugin, plan::plugin, target::plugin));
}
