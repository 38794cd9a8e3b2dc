//! When a player's pad changes, what the last one holds stays held until it is let go. leafwing
//! reads one pad for each map, so those inputs are shown to it as the new pad's.

use bevy::prelude::*;
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::user_input::gamepad::{SpecificGamepadAxis, SpecificGamepadButton};
use tidewell_sim::Primary;

use super::join_request::is_asking_to_join;
use super::{ActiveDevice, ControlSystems, Handling};

const STICKS: [[GamepadAxis; 2]; 2] = [
    [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY],
    [GamepadAxis::RightStickX, GamepadAxis::RightStickY],
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, carry_over_held_inputs.in_set(ControlSystems::Handover));
}

/// The buttons and sticks that are still held on pads that the first player used before.
#[derive(Default)]
struct CarriedInputs {
    from: Option<Entity>,
    buttons: Vec<(Entity, GamepadButton)>,
    sticks: Vec<(Entity, [GamepadAxis; 2])>,
}

fn carry_over_held_inputs(
    handling: Res<Handling>,
    (device, all): (Primary<&ActiveDevice>, Query<&ActiveDevice>),
    gamepads: Query<&Gamepad>,
    mut carried: Local<CarriedInputs>,
    mut store: ResMut<CentralInputStore>,
) {
    let Some(active) = device.pad else { return };
    if let Some(last) = carried.from.replace(active).filter(|last| *last != active) {
        carried.buttons.extend(GamepadButton::all().map(|button| (last, button)));
        carried.sticks.extend(STICKS.map(|stick| (last, stick)));
    }
    let is_anothers = |pad| {
        all.iter().any(|it| it.pad == Some(pad)) || gamepads.get(pad).is_ok_and(is_asking_to_join)
    };
    carried.buttons.retain(|(pad, _)| !is_anothers(*pad));
    carried.sticks.retain(|(pad, _)| !is_anothers(*pad));
    let read = |pad, input: bevy::input::gamepad::GamepadInput| {
        gamepads.get(pad).ok().and_then(|pad| pad.get(input)).unwrap_or(0.0)
    };
    carried.buttons.retain(|&(pad, button)| {
        let (value, shown) = (read(pad, button.into()), SpecificGamepadButton::new(active, button));
        let is_held = pad != active && value > handling.trigger_dead_zone;
        if is_held && value > store.button_value(&shown) {
            store.update_buttonlike(shown, ButtonValue::new(true, value));
        }
        is_held
    });
    carried.sticks.retain(|&(pad, axes)| {
        let is_tilted = |pad| {
            Vec2::from(axes.map(|it| read(pad, it.into()))).length() > handling.stick_dead_zone
        };
        let is_held = is_tilted(pad) && !is_tilted(active);
        for axis in axes.into_iter().filter(|_| is_held) {
            store.update_axislike(SpecificGamepadAxis::new(active, axis), read(pad, axis.into()));
        }
        is_held
    });
}
