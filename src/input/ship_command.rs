//! Turns the controls into one tick's command.

use bevy::prelude::*;

use super::{Action, Controls, Handling, HoldMode, InputMode};
use crate::math::clock::DT;
use crate::sim::{Place, ShipCommand, Warp};

/// Seconds for which retry must be held.
const RETRY_SECONDS: f32 = 0.6;

/// The way from the ship to the mouse pointer while the mouse is in use, and otherwise zero.
/// Whoever knows where the ship is on screen sets it.
#[derive(Resource, Default, PartialEq)]
pub struct MouseAim(pub Vec2);

/// How much of the hold that a retry needs is done, from 0 to 1.
#[derive(Resource, Default)]
pub struct RetryHold(pub f32);

pub(super) fn steer(
    place: Res<Place>,
    warp: Res<Warp>,
    mode: Res<InputMode>,
    handling: Res<Handling>,
    mouse: Res<MouseAim>,
    mut controls: ResMut<Controls>,
    mut retry: ResMut<RetryHold>,
    mut command: ResMut<ShipCommand>,
) {
    use Action::*;
    // A plunge can fall between two ticks of one frame.
    controls.enter(*mode, Some(&place));

    let before = retry.0;
    let step = DT / warp.factor() as f32 / RETRY_SECONDS;
    retry.0 = if controls.held(Retry) { (before + step).min(1.0) } else { 0.0 };

    if controls.take_press(Retry) && !handling.hold_to_retry {
        retry.0 = 1.0;
    }

    let mut axis = |less, more| {
        controls.take_amount(more, HoldMode::Hold) - controls.take_amount(less, HoldMode::Hold)
    };
    let aim = Vec2::new(axis(AimLeft, AimRight), axis(AimDown, AimUp));
    let swim = Vec2::new(axis(SwimLeft, SwimRight), axis(SwimDown, SwimUp));
    *command = ShipCommand {
        turn: axis(TurnRight, TurnLeft),
        point: controls.stick(Point),
        thrust: controls.take_amount(Thrust, handling.thrust),
        fine_thrust: controls.take_amount(FineThrust, HoldMode::Hold),
        swim: swim.clamp_length_max(1.0),
        aim: if aim == Vec2::ZERO && *place != Place::Space { mouse.0 } else { aim },
        firing: controls.take_amount(Fire, handling.fire)
            + controls.take_amount(SwimFire, handling.fire)
            > 0.0,
        boosting: controls.take_amount(Boost, handling.boost) > 0.0,
        hold_heading: controls.take_press(HoldHeading),
        match_velocity: controls.take_press(MatchVelocity),
        next_target: controls.take_press(NextTarget),
        next_weapon: controls.take_press(NextWeapon),
        sonar: controls.take_press(Sonar),
        grab: controls.take_press(Grab),
        warp_up: controls.take_press(WarpUp),
        warp_down: controls.take_press(WarpDown),
        retry: before < 1.0 && retry.0 >= 1.0,
    };
    if command.retry {
        controls.forget_presses();
    }
}
