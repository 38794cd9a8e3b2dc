//! Sending a script's events as a window and its devices would.

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput, NativeKey};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowFocused};

use super::{DeviceEvent, FingerEvent, Script, Scripted, ScriptedHandover};
use crate::input::TouchScreen;
use crate::input::binding::variant_named;

/// What a key that types no letter means, such as `Backspace` or `Control`. Text fields go by this.
fn named_key(key_code: KeyCode) -> Key {
    let name = format!("{key_code:?}");
    let of_either_side = || variant_named(name.trim_end_matches("Left").trim_end_matches("Right"));
    variant_named(&name)
        .or_else(of_either_side)
        .unwrap_or(Key::Unidentified(NativeKey::Unidentified))
}

/// Sends the events that are due. As a window does, it sends those of the mouse and of fingers both by
/// themselves and as `WindowEvent`s, which picking and aiming read.
pub(super) fn feed_script_events(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut script: ResMut<Script>,
    mut keys: MessageWriter<KeyboardInput>,
    mut clicks: MessageWriter<MouseButtonInput>,
    (mut moves, mut wheel): (MessageWriter<CursorMoved>, MessageWriter<MouseWheel>),
    (mut touches, mut screen): (MessageWriter<TouchInput>, ResMut<TouchScreen>),
    mut window_events: MessageWriter<WindowEvent>,
    mut plugs: MessageWriter<GamepadConnectionEvent>,
    mut pads: MessageWriter<RawGamepadEvent>,
    mut focus: MessageWriter<WindowFocused>,
    mut focus_lost: MessageWriter<KeyboardFocusLost>,
    mut handovers: MessageWriter<ScriptedHandover>,
) {
    let window = Entity::PLACEHOLDER;
    while let Some((_, event)) = script.events.pop_front_if(|(due, _)| *due <= time.elapsed()) {
        let mut pad = |number| {
            *script.pads.entry(number).or_insert_with(|| commands.spawn(Scripted(number)).id())
        };
        match event {
            DeviceEvent::Key(key_code, state, letter) => {
                let text = letter.map(|letter| letter.to_string().into());
                let logical_key = text.clone().map_or_else(|| named_key(key_code), Key::Character);
                keys.write(KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text,
                    repeat: false,
                    window,
                });
            }
            DeviceEvent::Mouse(button, state) => {
                let click = MouseButtonInput { button, state, window };
                clicks.write(click);
                window_events.write(WindowEvent::MouseButtonInput(click));
            }
            DeviceEvent::Pointer(position) => {
                // Even the first move has a delta, or it would be taken for a mouse at rest.
                let last = script.pointer.replace(position).unwrap_or(position);
                let moved = CursorMoved { window, position, delta: Some(position - last) };
                moves.write(moved.clone());
                window_events.write(WindowEvent::CursorMoved(moved));
            }
            DeviceEvent::Wheel(y) => {
                let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
                let turn = MouseWheel { unit, x: 0.0, y, window, phase };
                wheel.write(turn);
                window_events.write(WindowEvent::MouseWheel(turn));
            }
            DeviceEvent::Plug(number, _) | DeviceEvent::Unplug(number) => {
                let connection = match event {
                    DeviceEvent::Plug(_, vendor_id) => GamepadConnection::Connected {
                        name: "Script".to_owned(),
                        vendor_id,
                        product_id: None,
                    },
                    _ => GamepadConnection::Disconnected,
                };
                let event = GamepadConnectionEvent::new(pad(number), connection);
                plugs.write(event.clone());
                pads.write(event.into());
            }
            DeviceEvent::Button(number, button, value) => {
                pads.write(RawGamepadButtonChangedEvent::new(pad(number), button, value).into());
            }
            DeviceEvent::Axis(number, axis, value) => {
                pads.write(RawGamepadAxisChangedEvent::new(pad(number), axis, value).into());
            }
            DeviceEvent::Finger(number, event) => {
                let last = script.fingers.entry(number).or_default();
                let (phase, position) = match event {
                    FingerEvent::Down(position) => (TouchPhase::Started, position),
                    FingerEvent::Move(position) => (TouchPhase::Moved, position),
                    FingerEvent::Up => (TouchPhase::Ended, *last),
                    FingerEvent::Cancel => (TouchPhase::Canceled, *last),
                };
                *last = position;
                let touch = TouchInput { phase, position, window, force: None, id: number.into() };
                touches.write(touch);
                window_events.write(WindowEvent::TouchInput(touch));
            }
            DeviceEvent::Insets(insets) => screen.insets = insets,
            DeviceEvent::HandOver(controller) => {
                handovers.write(ScriptedHandover(controller));
            }
            DeviceEvent::Focus(focused) => {
                focus.write(WindowFocused { window, focused });
                focus_lost.write_batch((!focused).then_some(KeyboardFocusLost));
            }
        }
    }
}
