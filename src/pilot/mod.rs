//! Plays the game with the commands that a player has, going by what the screen would show.

mod dive;
mod evade;
mod fight;
mod flight;
mod limits;

use bevy::prelude::*;

pub use limits::HumanLimits;

use crate::sim::ocean::Dive;
use crate::sim::{Controller, Outcome, Place, Progress, RunStats, ShipCommand, WriteCommands};

const MOST_RETRIES: u32 = 3;
/// Steps for which it looks at a loss before retrying.
const SULK: u32 = 90;

pub fn plugin(app: &mut App) {
    app.add_systems(
        WriteCommands,
        (
            flight::fly.run_if(resource_equals(Place::Space)),
            dive::dive.run_if(resource_exists::<Dive>),
            limits::apply_limits.run_if(resource_exists::<HumanLimits>),
            retry,
        )
            .chain()
            .run_if(resource_equals(Controller::Pilot)),
    );
}

/// Whether the pilot would try again after the mission's outcome.
pub fn will_retry(progress: &Progress, stats: &RunStats) -> bool {
    progress.outcome == Some(Outcome::Lost) && stats.retries < MOST_RETRIES
}

fn retry(
    progress: Res<Progress>,
    stats: Res<RunStats>,
    flight_warning: Option<Res<crate::sim::space::FlightWarning>>,
    place: Res<Place>,
    mut waited: Local<u32>,
    mut command: ResMut<ShipCommand>,
) {
    let stranded = *place == Place::Space
        && flight_warning.is_some_and(|flight_warning| flight_warning.is_hopeless());
    let wants_to = will_retry(&progress, &stats) || (stranded && stats.retries < MOST_RETRIES);
    *waited = if wants_to { *waited + 1 } else { 0 };
    command.retry = *waited > SULK;
}
