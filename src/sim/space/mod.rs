//! Flight: gravity, handling, the predicted path, the navigator's advice, and things to do there.

mod advising;
mod bodies;
mod danger;
mod ephemeris;
mod flight;
mod flyby;
mod forecast;
mod free_fall;
mod glean;
mod gunsight;
mod launch;
mod lob;
mod mooring;
mod navigator;
mod objective;
mod path;
mod path_rewards;
mod plan;
mod prey;
mod rope;
mod schedule;
mod sling;
mod stray;
mod stray_checkpoint;
mod target;
mod throws;
mod turret;

pub use advising::AdviceState;
use bevy::prelude::*;
pub(super) use bodies::build;
pub use danger::{DodgeDirection, FlightWarning};
pub use ephemeris::{CoastingShip, Ephemeris, PathEnd};
pub use flight::{Flight, FlightAssist};
pub use flyby::{ActiveFlyby, FlybyPass};
pub use forecast::{Forecast, LONGEST_PATH_SECONDS};
pub use free_fall::Debris;
pub(super) use free_fall::FreeFall;
pub use glean::piece_motion;
pub use gunsight::Gunsight;
pub(super) use launch::{begin_in_orbit, begin_on_orbit, begin_parked};
pub use lob::is_lobbed;
pub use navigator::{Advice, Burn, BurnPrices, FlightState, Navigator, arrival};
pub use objective::{Meeting, MeetingKind, ObjectiveScorer, SpaceObjective};
pub use path::Path;
pub use path_rewards::PathRewards;
pub use plan::{Draft, Plan, PlanEvent, Planner};
pub use rope::{CentreOfMass, Rope};
pub use sling::{Sling, SlingOutcome};
pub use stray::Stray;
pub use target::Target;
pub use throws::enemies_hit_by_missile;
pub(super) use turret::{remove_turret, seat_gunner};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<crate::Player, AdviceState>();
    app.add_plugins((bodies::plugin, danger::plugin, flight::plugin, forecast::plugin))
        .add_plugins((free_fall::plugin, navigator::plugin, plan::plugin, target::plugin))
        .add_plugins((rope::plugin, stray::plugin, glean::plugin, flyby::plugin, gunsight::plugin))
        .add_plugins((turret::plugin, stray_checkpoint::plugin, schedule::plugin));
}
