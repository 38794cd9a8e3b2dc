//! Holding both bumpers of a pad that is nobody's, which asks to join the game.

use bevy::prelude::*;

use super::{ActiveDevice, ControlSystems, HasFocus};

pub(super) const BUMPERS: [GamepadButton; 2] =
    [GamepadButton::LeftTrigger, GamepadButton::RightTrigger];
/// Seconds for which both bumpers must be held.
const HOLD_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<JoinRequest>()
        .add_systems(PreUpdate, detect_join_request.in_set(ControlSystems::JoinRequest));
}

/// Sent when somebody asks to join the game. It holds the entity of their pad.
#[derive(Message, Clone, Copy)]
pub struct JoinRequest(pub Entity);

/// Returns whether both of the pad's bumpers are held.
pub(super) fn is_asking_to_join(pad: &Gamepad) -> bool {
    pad.all_pressed(BUMPERS)
}

fn detect_join_request(
    (time, focus): (Res<Time<Real>>, Res<HasFocus>),
    pads: Query<(Entity, &Gamepad)>,
    players: Query<&ActiveDevice>,
    mut held: Local<f32>,
    mut requests: MessageWriter<JoinRequest>,
) {
    let is_free = |pad| players.iter().all(|it| it.pad != Some(pad));
    let asking = pads.iter().find(|(pad, it)| focus.0 && is_asking_to_join(it) && is_free(*pad));
    let Some((pad, _)) = asking.filter(|(_, it)| !it.any_just_pressed(BUMPERS)) else {
        return *held = 0.0;
    };
    let before = *held;
    *held += time.delta_secs();
    requests
        .write_batch((before < HOLD_SECONDS && *held >= HOLD_SECONDS).then_some(JoinRequest(pad)));
}
