//! A pilot that pings and surges on a fixed timer, whatever the machines do. It measures how much
//! timing matters.

use tidewell_math::clock::{Tick, ticks};
use tidewell_sim::ShipCommand;

/// Seconds from its ping until it begins to hold the sonar, which lets the fish arrive.
const GATHERING_SECONDS: f32 = 0.6;
/// Seconds for which it holds the sonar.
const HOLDING_SECONDS: f32 = 0.5;

/// Pings at the start of each `period` seconds, and surges soon after.
pub(super) fn keep_time(now: Tick, period: f32, command: &mut ShipCommand) {
    let beat = now.0 % ticks(period).max(1);
    command.sonar |= beat == 0;
    command.sonar_held =
        (ticks(GATHERING_SECONDS)..ticks(GATHERING_SECONDS + HOLDING_SECONDS)).contains(&beat);
}
