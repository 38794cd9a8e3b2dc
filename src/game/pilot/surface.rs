//! The pilot's moves at the surface: the slam and the thrown pod.

use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_sim::ShipCommand;
use tidewell_sim::ocean::{Dive, Leap, THROWING_DEPTH, THROWING_SPEED};

use super::fight::Target;

// Distances, in sea units.
/// It leaps from this range of distances to the side of a boat.
const LEAP_DISTANCE: std::ops::Range<f32> = 110.0..420.0;
/// The radius of the boat that `LEAP_DISTANCE` is measured for. A larger boat gets more room.
const USUAL_BOAT_RADIUS: f32 = 56.0;
/// It sets out for a leap or a throw from no deeper than this.
const MAX_RUN_UP_DEPTH: f32 = 800.0;
/// It turns down again at this height.
const TURN_DOWN_HEIGHT: f32 = 200.0;

/// A ship that has been out of the water for more than this many seconds has come down on land.
const LONGEST_LEAP_SECONDS: f32 = 4.0;

/// Whether there is a clear run from here into open sky.
fn has_sky(dive: &Dive, ship: Vec2) -> bool {
    dive.depth(ship) < MAX_RUN_UP_DEPTH
        && dive.sea().terrain().field().is_clear(
            ship,
            ship.with_y(dive.level + TURN_DOWN_HEIGHT * 2.5),
            45.0,
        )
}

/// Leaps beside a boat and slams down. Returns whether it is doing that.
pub(super) fn slam(
    dive: &Dive,
    ship: Motion,
    leap: &Leap,
    boat: &Target,
    command: &mut ShipCommand,
) -> bool {
    let (aside, height) = (boat.at.x - ship.position.x, ship.position.y - dive.level);
    let aside =
        aside.signum() * (aside.abs() - (boat.radius - USUAL_BOAT_RADIUS).max(0.0) * 1.4).max(1.0);
    let can_leap = || aside.abs() < LEAP_DISTANCE.end && has_sky(dive, ship.position);
    // Boosting down would pin a beached ship, which otherwise flops back to the water.
    if leap.seconds > LONGEST_LEAP_SECONDS || leap.seconds == 0.0 && !can_leap() {
        return false;
    }
    // Boats gather over a ship, so it runs out from under them first.
    if boat.is_behind_boat && leap.seconds == 0.0 {
        command.swim = Vec2::X * ship.velocity.x.signum();
        command.boosting = true;
        return true;
    }
    let turns_down = leap.can_slam() && (height > TURN_DOWN_HEIGHT || ship.velocity.y < 60.0);
    let sidestep = if aside.abs() < LEAP_DISTANCE.start { -aside.signum() * 0.7 } else { 0.0 };
    command.swim = if turns_down { Vec2::NEG_Y } else { Vec2::new(sidestep, 1.0).normalize() };
    command.boosting = true;
    true
}

/// Runs a pod up under open sky, and lets go when it will fly clear.
pub(super) fn throw(dive: &Dive, ship: Vec2, pod: Motion, command: &mut ShipCommand) {
    if command.swim.y > 0.6 && has_sky(dive, ship) && has_sky(dive, pod.position) {
        command.boosting = true;
        let is_upright = pod.velocity.x.abs() < pod.velocity.y / 3.0;
        command.grab = is_upright
            && pod.velocity.y > THROWING_SPEED * 1.1
            && dive.depth(pod.position) < THROWING_DEPTH * 0.8;
    }
}

/// Rushes a pod up from under a hatch, and lets go when it is flying true. Returns whether it is
/// doing that.
pub(super) fn throw_at(
    dive: &Dive,
    ship: Motion,
    pod: Motion,
    hatch: Vec2,
    command: &mut ShipCommand,
) -> bool {
    let (aside, depth) = (hatch.x - ship.position.x, dive.depth(ship.position));
    let is_lined_up =
        aside.abs() < 110.0 && (depth > THROWING_DEPTH * 0.8 || ship.velocity.y > 150.0);
    if is_lined_up {
        command.swim = Vec2::new(aside / 400.0, 1.0).normalize();
        command.boosting = depth > 60.0;
        let arrives = pod.position.x + pod.velocity.x * 0.5;
        command.grab = pod.velocity.y > THROWING_SPEED * 1.1
            && dive.depth(pod.position) < THROWING_DEPTH * 0.8
            && (arrives - hatch.x).abs() < 130.0;
    }
    is_lined_up
}
