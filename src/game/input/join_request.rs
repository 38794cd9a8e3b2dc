//! Holding both bumpers of a pad that is nobody's, which asks to join the game.

use bevy::prelude::*;

use super::{ActiveDevice, ControlSystems, HasFocus};

pub(super) const BUMPERS: [GamepadButton; 2] =
    [GamepadButton::LeftTrigger, GamepadButton::RightTrigger];
const SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<JoinRequest>()
        .add_systems(PreUpdate, listen.in_set(ControlSystems::JoinRequest));
}

/// With the pad.
#[derive(Message, Clone, Copy)]
pub struct JoinRequest(pub Entity);

pub(super) fn is_knocking(pad: &Gamepad) -> bool {
    pad.all_pressed(BUMPERS)
}

fn listen(
    (time, focus): (Res<Time<Real>>, Res<HasFocus>),
    pads: Query<(Entity, &Gamepad)>,
    players: Query<&ActiveDevice>,
    mut held: Local<f32>,
    mut knocks: MessageWriter<JoinRequest>,
) {
    let is_free = |pad| players.iter().all(|it| it.pad != Some(pad));
    let knocking = pads.iter().find(|(pad, it)| focus.0 && is_knocking(it) && is_free(*pad));
    let Some((pad, _)) = knocking.filter(|(_, it)| !it.any_just_pressed(BUMPERS)) else {
        return *held = 0.0;
    };
    let before = *held;
    *held += time.delta_secs();
    knocks.write_batch((before < SECONDS && *held >= SECONDS).then_some(JoinRequest(pad)));
}
