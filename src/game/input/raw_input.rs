//! Raw presses and releases of any input, for choosing a binding.

use bevy::ecs::system::SystemParam;
use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::binding::{Stick, StickDirection};
use super::{Binding, Gesture, HasFocus};

/// A stick or a trigger is pressed above this share of its travel.
const PRESS_THRESHOLD: f32 = 0.55;
/// It must come back under this share before it can be pressed again.
const RELEASE_THRESHOLD: f32 = 0.3;

/// A change of one physical input, whatever it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RawInput {
    /// The input was pressed. A turn of the wheel is a press that has no release.
    Pressed(Binding),
    /// The input was let go.
    Released(Binding),
    /// The touch screen was tapped.
    Tapped,
}

impl RawInput {
    /// Whether it is one that "press any button" asks for.
    pub fn is_press(&self) -> bool {
        matches!(self, Self::Pressed(_) | Self::Tapped)
    }
}

/// Reads the presses and releases of every device.
#[derive(SystemParam)]
pub struct RawInputs<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    wheel: MessageReader<'w, 's, MouseWheel>,
    pads: MessageReader<'w, 's, GamepadEvent>,
    gestures: MessageReader<'w, 's, Gesture>,
    focus: Res<'w, HasFocus>,
    held: Local<'s, HashSet<(Entity, Binding)>>,
}

impl RawInputs<'_, '_> {
    /// The presses and releases since the last call. Call it every frame, so that it knows what was
    /// already held when listening began.
    pub fn read(&mut self) -> Vec<RawInput> {
        let input = |binding, pressed| {
            if pressed { RawInput::Pressed(binding) } else { RawInput::Released(binding) }
        };
        let keys = self.keys.read().filter(|key| !key.repeat);
        let mut all: Vec<_> =
            keys.map(|key| input(Binding::Key(key.key_code), key.state.is_pressed())).collect();
        all.extend(
            self.clicks.read().map(|it| input(Binding::Mouse(it.button), it.state.is_pressed())),
        );
        all.extend(
            self.gestures
                .read()
                .filter(|it| matches!(it, Gesture::Tap(_)))
                .map(|_| RawInput::Tapped),
        );
        let turns = self.wheel.read().filter(|wheel| wheel.y != 0.0);
        all.extend(turns.map(|it| {
            RawInput::Pressed(if it.y > 0.0 { Binding::WheelUp } else { Binding::WheelDown })
        }));

        for event in self.pads.read() {
            let (pad, amounts) = match event {
                GamepadEvent::Button(it) => {
                    (it.entity, vec![(Binding::Button(it.button), it.value)])
                }
                GamepadEvent::Axis(it) => {
                    let (stick, less, more) = match it.axis {
                        GamepadAxis::LeftStickX => {
                            (Stick::Left, StickDirection::Left, StickDirection::Right)
                        }
                        GamepadAxis::LeftStickY => {
                            (Stick::Left, StickDirection::Down, StickDirection::Up)
                        }
                        GamepadAxis::RightStickX => {
                            (Stick::Right, StickDirection::Left, StickDirection::Right)
                        }
                        GamepadAxis::RightStickY => {
                            (Stick::Right, StickDirection::Down, StickDirection::Up)
                        }
                        _ => continue,
                    };
                    let ways = [(less, -it.value), (more, it.value)];
                    (
                        it.entity,
                        ways.map(|(way, value)| (Binding::Tilt(stick, way), value)).to_vec(),
                    )
                }
                GamepadEvent::Connection(it) => {
                    self.held.retain(|(pad, _)| *pad != it.gamepad);
                    continue;
                }
            };
            for (binding, amount) in amounts {
                if amount > PRESS_THRESHOLD && self.held.insert((pad, binding)) {
                    all.extend(self.focus.0.then_some(RawInput::Pressed(binding)));
                } else if amount < RELEASE_THRESHOLD && self.held.remove(&(pad, binding)) {
                    all.push(RawInput::Released(binding));
                }
            }
        }
        all
    }
}
