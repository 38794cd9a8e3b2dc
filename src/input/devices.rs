//! Which device the player is using, and noticing when it is taken away.

use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::{Device, Handling, PadMake};

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct ActiveDevice {
    /// The kind last used, which prompts are shown for.
    pub kind: Device,
    /// The pad last used.
    pub pad: Option<Entity>,
    pub make: PadMake,
}

/// The player can no longer steer.
#[derive(Message, Clone, Copy, PartialEq)]
pub enum Interrupted {
    FocusLost,
    PadUnplugged,
}

pub(super) fn follow(
    handling: Res<Handling>,
    gamepads: Query<&Gamepad>,
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut pads: MessageReader<GamepadEvent>,
    mut focus: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    mut active: ResMut<ActiveDevice>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    let mut now = *active;
    if keys.read().filter(|key| key.state.is_pressed()).count() + clicks.read().count() > 0 {
        now.kind = Device::Keyboard;
    }
    let using = |pad| {
        let make = PadMake::of_vendor(gamepads.get(pad).ok().and_then(Gamepad::vendor_id));
        ActiveDevice { kind: Device::Gamepad, pad: Some(pad), make }
    };
    // A pad that only drifts is in nobody's hands.
    let is_tilted = |pad| {
        let tilt = |pad: &Gamepad| pad.left_stick().length().max(pad.right_stick().length());
        gamepads.get(pad).is_ok_and(|pad| tilt(pad) > handling.stick_dead_zone)
    };
    for event in pads.read() {
        match event {
            GamepadEvent::Button(button) if button.value > handling.trigger_dead_zone => {
                now = using(button.entity)
            }
            GamepadEvent::Axis(axis) if is_tilted(axis.entity) => now = using(axis.entity),
            GamepadEvent::Connection(plug)
                if plug.disconnected() && now.pad == Some(plug.gamepad) =>
            {
                if now.kind == Device::Gamepad {
                    interruptions.write(Interrupted::PadUnplugged);
                }
                now = ActiveDevice::default();
            }
            _ => {}
        }
    }
    for change in focus.read() {
        // A new window says that it has no focus before it is given any. A script has no window.
        if !change.focused && (*had_focus || change.window == Entity::PLACEHOLDER) {
            interruptions.write(Interrupted::FocusLost);
        }
        *had_focus = change.focused;
    }
    active.set_if_neq(now);
}
