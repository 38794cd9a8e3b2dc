//! Which device each player is using, and noticing when it is taken away.

use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::{ControlSystems, Device, Handling, PadMake};
use crate::sim::{Player, PrimaryPlayer};

/// A stick or a trigger is pushed on purpose beyond this. A pad on a table twitches by less.
const DELIBERATE: f32 = 0.5;
const TRIGGERS: [GamepadButton; 2] = [GamepadButton::LeftTrigger2, GamepadButton::RightTrigger2];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowFocused>()
        .add_message::<Interrupted>()
        .insert_resource(HasFocus(true))
        .register_required_components::<Player, ActiveDevice>()
        .add_systems(
            PreUpdate,
            (follow_focus, deal_pads, follow_use).chain().in_set(ControlSystems::Devices),
        );
}

/// Whether the window has the focus. Pads report to every program, so without it they are not heard.
#[derive(Resource, PartialEq)]
pub struct HasFocus(pub bool);

/// On each player.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct ActiveDevice {
    /// The kind last used, which prompts are shown for.
    pub kind: Device,
    /// The pad last used.
    pub pad: Option<Entity>,
    pub make: PadMake,
}

impl ActiveDevice {
    fn holding(pad: Entity, gamepads: &Query<&Gamepad>) -> Self {
        let make = PadMake::of_vendor(gamepads.get(pad).ok().and_then(Gamepad::vendor_id));
        Self { kind: Device::Gamepad, pad: Some(pad), make }
    }

    /// With no pad named, leafwing would read the first, whether or not it is in use.
    pub(super) fn pad_to_hear(&self, focus: &HasFocus) -> Entity {
        self.pad.filter(|_| focus.0).unwrap_or(Entity::PLACEHOLDER)
    }
}

/// A player can no longer steer.
#[derive(Message, Clone, Copy, PartialEq)]
pub enum Interrupted {
    FocusLost,
    PadUnplugged,
}

/// Takes away pads that are unplugged. The second player gets the second pad, and so on.
fn deal_pads(
    gamepads: Query<&Gamepad>,
    mut plugs: MessageReader<GamepadEvent>,
    mut connected: Local<Vec<Entity>>,
    mut players: Query<(&Player, &mut ActiveDevice)>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    for event in plugs.read() {
        let GamepadEvent::Connection(plug) = event else { continue };
        connected.retain(|pad| *pad != plug.gamepad);
        connected.extend(plug.connected().then_some(plug.gamepad));
        for (_, mut device) in &mut players {
            if plug.disconnected() && device.pad == Some(plug.gamepad) {
                interruptions.write_batch(
                    (device.kind == Device::Gamepad).then_some(Interrupted::PadUnplugged),
                );
                *device = default();
            }
        }
    }
    let taken: Vec<_> = players.iter().filter_map(|(_, device)| device.pad).collect();
    for (player, mut device) in &mut players {
        if player.seat > 0
            && device.pad.is_none()
            && let Some(pad) = connected.get(player.seat).filter(|pad| !taken.contains(pad))
        {
            *device = ActiveDevice::holding(*pad, &gamepads);
        }
    }
}

/// The first player has the keyboard, and any pad that is nobody else's.
fn follow_use(
    (handling, focus): (Res<Handling>, Res<HasFocus>),
    gamepads: Query<&Gamepad>,
    (mut keys, mut clicks): (MessageReader<KeyboardInput>, MessageReader<MouseButtonInput>),
    mut pads: MessageReader<GamepadEvent>,
    others: Query<&ActiveDevice, Without<PrimaryPlayer>>,
    mut active: Single<&mut ActiveDevice, With<PrimaryPlayer>>,
    mut has_chosen: Local<bool>,
) {
    let mut now = **active;
    if keys.read().filter(|key| key.state.is_pressed()).count() + clicks.read().count() > 0 {
        (now.kind, *has_chosen) = (Device::Keyboard, true);
    }
    let tilt = |pad: &Gamepad| pad.left_stick().length().max(pad.right_stick().length());
    for event in pads.read().filter(|_| focus.0) {
        let (pad, push, dead_zone) = match event {
            GamepadEvent::Button(it) if TRIGGERS.contains(&it.button) => {
                (it.entity, it.value, handling.trigger_dead_zone)
            }
            // No other button moves by itself.
            GamepadEvent::Button(it) => {
                (it.entity, f32::from(it.value > handling.trigger_dead_zone), 0.0)
            }
            GamepadEvent::Axis(it) => {
                (it.entity, gamepads.get(it.entity).map_or(0.0, tilt), handling.stick_dead_zone)
            }
            GamepadEvent::Connection(_) => continue,
        };
        if push <= dead_zone
            || !gamepads.contains(pad)
            || others.iter().any(|other| other.pad == Some(pad))
        {
            continue;
        }
        // Until the player has shown what they play with, the gentlest push will do.
        if push >= DELIBERATE || !*has_chosen && now.pad.is_none() {
            now = ActiveDevice::holding(pad, &gamepads);
            *has_chosen |= push >= DELIBERATE;
        }
    }
    active.set_if_neq(now);
}

fn follow_focus(
    mut focus: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    mut has_focus: ResMut<HasFocus>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    for change in focus.read() {
        // A new window says that it has no focus before it is given any. A script has no window.
        let lost = !change.focused && (*had_focus || change.window == Entity::PLACEHOLDER);
        has_focus.set_if_neq(HasFocus(change.focused || has_focus.0 && !lost));
        if lost {
            interruptions.write(Interrupted::FocusLost);
        }
        *had_focus = change.focused;
    }
}
