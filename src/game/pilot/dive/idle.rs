//! How the pilot swims when it has no goal.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_math::clock::Tick;
use tidewell_math::kepler::Motion;
use tidewell_sim::ShipCommand;
use tidewell_sim::ocean::Dive;

/// With nothing to do, it porpoises to and fro over the entry.
pub(super) fn idle_at_surface(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
    let seconds = (now.seconds() % 600.0) as f32;
    let leaping = seconds % 7.5 > 6.0;
    let across =
        dive.sea().entry + 230.0 + 380.0 * ops::sin(seconds * std::f32::consts::TAU / 20.0);
    let wanted = Vec2::new(across, dive.level - 150.0 + 50.0 * ops::sin(seconds));
    command.swim = ((wanted - ship.position) / 260.0).clamp_length_max(0.7);
    if leaping && ship.velocity.y > -60.0 {
        command.swim = Vec2::new(0.6_f32.copysign(ship.velocity.x), 0.8);
        command.boosting = dive.depth(ship.position) > 0.0;
    }
}

/// In the tank it swims a slow figure of eight among the fish.
pub(super) fn idle_in_tank(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
    let phase = (now.seconds() % 24.0) as f32 / 24.0 * std::f32::consts::TAU;
    let wanted = Vec2::new(
        dive.sea().entry + 330.0 * ops::sin(phase),
        -400.0 + 130.0 * ops::sin(phase * 2.0),
    );
    command.swim = ((wanted - ship.position) / 260.0).clamp_length_max(0.6);
}
