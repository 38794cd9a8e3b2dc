//! The pilot tries again after a loss, a few times.

use bevy::prelude::*;

use super::PilotSystems;
use crate::sim::space::FlightWarning;
use crate::sim::*;

const MOST_RETRIES: u32 = 3;
/// Steps for which it looks at a loss before retrying.
const DELAY: u32 = 90;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(WriteCommands, retry.in_set(PilotSystems::Retry));
}

/// Whether the pilot would try again after the mission's outcome.
pub fn will_retry(progress: &Progress, stats: &RunStats) -> bool {
    progress.outcome == Some(Outcome::Lost) && stats.retries < MOST_RETRIES
}

/// A retry is everybody's, so it is the first player's to ask for.
fn retry(
    (progress, stats, place): (Res<Progress>, Res<RunStats>, Res<Place>),
    player: Single<(&Controller, Option<&FlightWarning>, &mut ShipCommand), With<PrimaryPlayer>>,
    mut waited: Local<u32>,
) {
    let (Controller::Pilot, warning, mut command) = player.into_inner() else { return };
    let stranded = *place == Place::Space && warning.is_some_and(|warning| warning.is_hopeless());
    let wants_to = will_retry(&progress, &stats) || (stranded && stats.retries < MOST_RETRIES);
    *waited = if wants_to { *waited + 1 } else { 0 };
    command.retry = *waited > DELAY;
}
