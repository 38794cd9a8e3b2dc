//! Makes odd hardware report as usual hardware does, before anything else reads it.

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::ControlSystems;

/// Pixels of a touchpad's scroll that count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;
/// A D-pad button is pressed above this value. One that is half of an axis rests at 0.5.
const DPAD_PRESSED: f32 = 0.75;
/// An axis whose first report is below this rests at -1, and otherwise at 0.
const AT_REST: f32 = -0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (normalise_pad_events, convert_pixels_to_notches).in_set(ControlSystems::Quirks),
    );
}

/// How a pad reports one of its triggers.
#[derive(Clone, Copy)]
enum TriggerReport {
    Button,
    /// As an axis, which rests at this value.
    Axis(f32),
}

/// A pad that gilrs has no mapping for sends its triggers as the axes `LeftZ` and `RightZ`.
fn normalise_pad_events(
    mut events: MessageMutator<RawGamepadEvent>,
    mut triggers: Local<HashMap<(Entity, GamepadButton), TriggerReport>>,
) {
    use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp, LeftTrigger2, RightTrigger2};
    for event in events.read() {
        match event {
            RawGamepadEvent::Button(it) => match it.button {
                DPadUp | DPadDown | DPadLeft | DPadRight => {
                    it.value = f32::from(it.value > DPAD_PRESSED)
                }
                LeftTrigger2 | RightTrigger2 => {
                    _ = triggers.insert((it.gamepad, it.button), TriggerReport::Button)
                }
                _ => {}
            },
            RawGamepadEvent::Axis(it)
                if matches!(it.axis, GamepadAxis::LeftZ | GamepadAxis::RightZ) =>
            {
                let button =
                    if it.axis == GamepadAxis::LeftZ { LeftTrigger2 } else { RightTrigger2 };
                let first = TriggerReport::Axis(if it.value < AT_REST { -1.0 } else { 0.0 });
                if let TriggerReport::Axis(rest) =
                    *triggers.entry((it.gamepad, button)).or_insert(first)
                {
                    let pull = it.value.remap(rest, 1.0, 0.0, 1.0).max(0.0);
                    *event = RawGamepadButtonChangedEvent::new(it.gamepad, button, pull).into();
                }
            }
            RawGamepadEvent::Axis(_) => {}
            RawGamepadEvent::Connection(it) => triggers.retain(|(pad, _), _| *pad != it.gamepad),
        }
    }
}

fn convert_pixels_to_notches(mut events: MessageMutator<MouseWheel>, mut turned: Local<f32>) {
    for event in events.read().filter(|event| event.unit == MouseScrollUnit::Pixel) {
        *turned += event.y / PIXELS_A_NOTCH;
        event.unit = MouseScrollUnit::Line;
        event.x = 0.0;
        event.y = turned.trunc();
        *turned = turned.fract();
    }
}
