//! leafwing samples each button once a frame, so a tap inside one frame would be lost. This shows
//! it a button's changes one a frame instead.

use std::collections::VecDeque;

use bevy::input::gamepad::GamepadButtonChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::user_input::gamepad::SpecificGamepadButton;

/// More changes than this are a stall's worth, and the oldest are dropped rather than replayed.
const BACKLOG: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(Entity, GamepadButton),
}

pub(super) fn spread(
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut pads: MessageReader<GamepadButtonChangedEvent>,
    mut changes: Local<HashMap<Button, VecDeque<f32>>>,
    mut store: ResMut<CentralInputStore>,
) {
    let keys = keys
        .read()
        .filter(|key| !key.repeat)
        .map(|key| (Button::Key(key.key_code), key.state.is_pressed().into()));
    let clicks =
        clicks.read().map(|click| (Button::Mouse(click.button), click.state.is_pressed().into()));
    let pads = pads.read().map(|pad| (Button::Pad(pad.entity, pad.button), pad.value));
    let touched = |value: f32| value > super::controls::TRIGGER_DEAD_ZONE / 2.0;
    for (button, value) in keys.chain(clicks).chain(pads) {
        let queue = changes.entry(button).or_default();
        match queue.back_mut() {
            // A trigger's many small moves are one change, as deep as the deepest.
            Some(last) if touched(*last) == touched(value) => *last = last.max(value),
            _ => queue.push_back(value),
        }
        if queue.len() > BACKLOG {
            queue.drain(..2);
        }
    }
    changes.retain(|button, queue| {
        let Some(value) = queue.pop_front() else { return false };
        let shown = ButtonValue::new(touched(value), value);
        match *button {
            Button::Key(key) => store.update_buttonlike(key, shown),
            Button::Mouse(button) => store.update_buttonlike(button, shown),
            // Its real value is finer, and right unless later changes are still to be shown.
            Button::Pad(..) if queue.is_empty() => {}
            Button::Pad(pad, button) => {
                store.update_buttonlike(SpecificGamepadButton::new(pad, button), shown)
            }
        }
        true
    });
}
