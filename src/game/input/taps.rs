//! leafwing samples each button once a frame, so a tap inside one frame would be lost. This shows
//! it the changes in order instead, with at most one for each button in a frame.

use std::collections::VecDeque;

use bevy::input::gamepad::GamepadButtonChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::user_input::gamepad::SpecificGamepadButton;

use super::{ControlSystems, Handling};

/// The most changes that wait their turn. More come only from a stall, and the oldest are then
/// dropped and not replayed.
const BACKLOG: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, spread_taps_over_frames.in_set(ControlSystems::Taps));
}

/// A button of any device.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(Entity, GamepadButton),
}

fn spread_taps_over_frames(
    handling: Res<Handling>,
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut pads: MessageReader<GamepadButtonChangedEvent>,
    mut pulled: Local<HashSet<Button>>,
    mut changes: Local<VecDeque<(Button, f32)>>,
    mut store: ResMut<CentralInputStore>,
) {
    // Text from a script or an input method comes from no key, and a burst of it would hold up real ones.
    let keys =
        keys.read().filter(|key| !key.repeat && !matches!(key.key_code, KeyCode::Unidentified(_)));
    changes.extend(keys.map(|key| (Button::Key(key.key_code), key.state.is_pressed().into())));
    changes.extend(
        clicks.read().map(|click| (Button::Mouse(click.button), click.state.is_pressed().into())),
    );
    for event in pads.read() {
        // A trigger's many small moves are one pull and one release.
        let (button, is_pulled) =
            (Button::Pad(event.entity, event.button), event.value > handling.trigger_dead_zone);
        let changed = if is_pulled { pulled.insert(button) } else { pulled.remove(&button) };
        if changed {
            changes.push_back((button, if is_pulled { event.value } else { 0.0 }));
        } else if let Some((_, pull)) =
            changes.iter_mut().rfind(|(it, pull)| *it == button && *pull > 0.0)
        {
            *pull = pull.max(event.value);
        }
    }
    let excess = changes.len().saturating_sub(BACKLOG);
    changes.drain(..excess);

    let mut shown = HashMap::new();
    while let Some((button, value)) =
        changes.pop_front_if(|(button, _)| !shown.contains_key(button))
    {
        shown.insert(button, value);
    }
    for (button, value) in &*changes {
        // Until its turn comes, a button stays as it was before its next change.
        shown.entry(*button).or_insert(f32::from(*value == 0.0));
    }
    for (button, value) in shown {
        let state = ButtonValue::new(value > 0.0, value);
        match button {
            Button::Key(key) => store.update_buttonlike(key, state),
            Button::Mouse(button) => store.update_buttonlike(button, state),
            // Its real value is finer, and right unless later changes are still to be shown.
            Button::Pad(..) if changes.iter().all(|(waiting, _)| *waiting != button) => {}
            Button::Pad(pad, button) => {
                store.update_buttonlike(SpecificGamepadButton::new(pad, button), state)
            }
        }
    }
}
