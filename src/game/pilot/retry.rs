//! The pilot tries again after a loss or at a dead end, a few times.

use crate::pilot::voyage::Crossing;
use bevy::prelude::*;
use tidewell_sim::ocean::{DeadEnd, Dive, Guide, Swimmer};
use tidewell_sim::space::{FlightWarning, Navigator};
use tidewell_sim::{
    Controller, Flies, OrderedQuery, Outcome, Primary, Progress, RunStats, Session, ShipCommand,
    Vitals, WriteCommands,
};

use super::PilotSystems;

/// The most retries that it takes in one mission, or in one system of an Expedition.
const MOST_RETRIES: u32 = 3;
/// Steps for which it looks at a loss before retrying.
const DELAY_STEPS: u32 = 90;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PilotRetries>()
        .add_systems(WriteCommands, ask_for_retry.in_set(PilotSystems::Retry));
}

/// The pilot's own count of retries, so that it is as patient with a save in which a player has
/// retried.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct PilotRetries {
    taken: u32,
    /// Steps for which it has wanted another.
    waited: u32,
}

impl PilotRetries {
    fn has_more(&self, session: &Session, stats: &RunStats) -> bool {
        self.taken < MOST_RETRIES && session.allows_retry(stats)
    }
}

/// Whether the pilot would try again after the mission's outcome.
pub fn will_retry(world: &World) -> bool {
    world.resource::<Progress>().outcome == Some(Outcome::Lost)
        && world.resource::<PilotRetries>().has_more(world.resource(), world.resource())
}

/// A retry is everybody's, so it is the first player's to ask for.
fn ask_for_retry(
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    dive: Option<Res<Dive>>,
    player: Primary<(
        &Controller,
        (&Vitals, &Guide),
        &Flies,
        Option<(&FlightWarning, &Navigator, &Crossing)>,
        &mut ShipCommand,
    )>,
    swimmers: OrderedQuery<&Swimmer>,
    mut retries: ResMut<PilotRetries>,
) {
    if session.is_changed() {
        *retries = PilotRetries::default();
    }
    let (Controller::Pilot, (vitals, guide), ship, in_flight, mut command) = player.into_inner()
    else {
        return;
    };
    let is_stuck = match (&dive, swimmers.get(**ship)) {
        (Some(dive), Ok(swimmer)) => DeadEnd::of(dive, &progress, vitals, swimmer, guide).is_some(),
        _ => in_flight.is_some_and(|(warning, navigator, crossing)| {
            warning.is_hopeless()
                || crossing.own_course.as_ref().unwrap_or(navigator).has_given_up()
        }),
    };
    let is_lost = progress.outcome.map_or(is_stuck, |outcome| outcome == Outcome::Lost);
    // In a voyage's space the same command calls the tug, which costs no retry.
    let is_tug = session.mission.is_voyage() && dive.is_none() && progress.outcome.is_none();
    let wants_to = is_lost && (is_tug || retries.has_more(&session, &stats));
    retries.waited = if wants_to { retries.waited + 1 } else { 0 };
    command.retry = retries.waited > DELAY_STEPS;
    if command.retry {
        *retries = PilotRetries { taken: retries.taken + u32::from(!is_tug), waited: 0 };
    }
}
