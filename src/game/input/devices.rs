//! Which device each player is using, and noticing when it is taken away.

use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use tidewell_sim::{Player, Primary, PrimaryPlayer};

use super::join_request::{BUMPERS, is_asking_to_join};
use super::{Binding, Bindings, ControlSystems, Device, Handling, Keys, PadMake, Scripted};

/// A stick or a trigger counts as pushed on purpose beyond this share of its travel. A pad on a
/// table twitches by less.
const DELIBERATE_PUSH: f32 = 0.5;
const TRIGGERS: [GamepadButton; 2] = [GamepadButton::LeftTrigger2, GamepadButton::RightTrigger2];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowFocused>()
        .add_message::<Interrupted>()
        .insert_resource(HasFocus(true))
        .register_required_components::<Player, ActiveDevice>()
        .add_systems(
            PreUpdate,
            (track_window_focus, assign_pads, track_active_device)
                .chain()
                .in_set(ControlSystems::Devices),
        );
}

/// Whether the window has the focus. Pads report to every program, so without it they are not
/// heard.
#[derive(Resource, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct HasFocus(pub bool);

/// The device that this player is using.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Keys, Bindings)]
pub struct ActiveDevice {
    /// The kind of device that was used last, which prompts are shown for.
    pub kind: Device,
    /// Whether the touch screen has been used since. Its controls and prompts are then shown instead.
    pub uses_touch: bool,
    /// The pad last used.
    pub pad: Option<Entity>,
    /// The make of that pad, which decides the names of its buttons.
    pub make: PadMake,
    /// The pad that was unplugged, until there is another.
    lost: Option<Entity>,
}

impl ActiveDevice {
    /// The device of a player who is using `pad`. Its `state` gives the make.
    pub fn holding(pad: Entity, state: Option<&Gamepad>) -> Self {
        let make = PadMake::of_vendor(state.and_then(Gamepad::vendor_id));
        Self { kind: Device::Gamepad, pad: Some(pad), make, ..default() }
    }

    /// The pad for leafwing to read, or a placeholder. With no pad named, leafwing would read the
    /// first, whether or not it is in use.
    pub(super) fn pad_to_read(&self, focus: &HasFocus) -> Entity {
        self.pad.filter(|_| focus.0).unwrap_or(Entity::PLACEHOLDER)
    }
}

/// Sent when a player can no longer steer, so that the game can pause.
#[derive(Message, Clone, Copy, PartialEq)]
pub enum Interrupted {
    /// The window has lost the focus.
    FocusLost,
    /// The pad that a player was using has been unplugged.
    PadUnplugged,
    /// The touch screen that is in use is held upright.
    HeldUpright,
}

/// Takes away pads that are unplugged. A second player who has yet to have any device gets the
/// second pad.
fn assign_pads(
    (gamepads, scripted): (Query<&Gamepad>, Query<&Scripted>),
    mut plugs: MessageReader<GamepadEvent>,
    mut connected: Local<Vec<Entity>>,
    mut players: Query<(&Player, &Keys, &mut ActiveDevice)>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    for event in plugs.read() {
        let GamepadEvent::Connection(plug) = event else { continue };
        connected.retain(|pad| *pad != plug.gamepad);
        connected.extend(plug.connected().then_some(plug.gamepad));
        for (_, keys, mut device) in &mut players {
            if plug.disconnected() && device.pad == Some(plug.gamepad) {
                interruptions.write_batch(
                    (device.kind == Device::Gamepad).then_some(Interrupted::PadUnplugged),
                );
                let kind = if *keys == Keys::None { Device::Gamepad } else { Device::Keyboard };
                *device = ActiveDevice { kind, lost: device.pad, ..default() };
            }
        }
    }
    let taken: Vec<_> = players.iter().filter_map(|(.., device)| device.pad).collect();
    for (player, keys, mut device) in &mut players {
        if *keys == Keys::None {
            device.reborrow().map_unchanged(|it| &mut it.kind).set_if_neq(Device::Gamepad);
        }
        let is_theirs = |(place, pad): &(usize, &Entity)| {
            scripted.get(**pad).map_or(*place == player.seat, |it| it.is_for(player.seat))
        };
        if player.seat > 0
            && *keys == Keys::None
            && device.pad.or(device.lost).is_none()
            && let Some((_, &pad)) = connected.iter().enumerate().find(is_theirs)
            && !taken.contains(&pad)
        {
            *device = ActiveDevice::holding(pad, gamepads.get(pad).ok());
        }
    }
}

/// What the first player has shown of their choice of device.
#[derive(Default)]
struct DeviceChoice {
    is_made: bool,
    /// What they had until a bumper took another pad, for as long as nothing else on that is
    /// pushed.
    before_bumper: Option<ActiveDevice>,
}

/// A pad that is nobody else's goes to the first player when it is pushed, unless the second has
/// lost theirs.
fn track_active_device(
    (handling, focus): (Res<Handling>, Res<HasFocus>),
    gamepads: Query<&Gamepad>,
    (mut keys, mut clicks): (MessageReader<KeyboardInput>, MessageReader<MouseButtonInput>),
    mut pads: MessageReader<GamepadEvent>,
    mut second: Option<Single<(&Keys, &mut ActiveDevice), Without<PrimaryPlayer>>>,
    mut first: Primary<(&Keys, &Bindings, &mut ActiveDevice)>,
    mut choice: Local<DeviceChoice>,
) {
    let (own_keys, bindings, active) = &mut *first;
    let mut now = **active;
    let is_own = |binding| match own_keys {
        Keys::None => false,
        Keys::Whole => true,
        Keys::Half => bindings.actions_of(binding).any(|it| it.is_rebindable()),
    };
    let pressed =
        keys.read().filter(|key| key.state.is_pressed()).map(|it| Binding::Key(it.key_code));
    if pressed
        .chain(clicks.read().map(|it| Binding::Mouse(it.button)))
        .filter(|it| is_own(*it))
        .count()
        > 0
    {
        now.kind = Device::Keyboard;
        now.uses_touch = false;
        choice.is_made = true;
    }
    for event in pads.read().filter(|_| focus.0) {
        let Some((pad, push)) = pad_push(event, &gamepads, &handling) else { continue };
        let state = gamepads.get(pad).ok();
        if let Some((keys, theirs)) = second.as_deref_mut() {
            let is_free = ![now.pad, now.lost].contains(&Some(pad));
            if **keys == Keys::None && theirs.lost.is_some() && is_free && push >= DELIBERATE_PUSH {
                **theirs = ActiveDevice::holding(pad, state);
            }
            if theirs.pad == Some(pad) {
                continue;
            }
        }
        // Until the player has shown what they play with, the gentlest push will do.
        if push >= DELIBERATE_PUSH || !choice.is_made && now.pad.is_none() {
            let is_in_hand = (now.kind, now.pad) == (Device::Gamepad, Some(pad));
            choice.before_bumper = match event {
                GamepadEvent::Button(it) if BUMPERS.contains(&it.button) && is_in_hand => {
                    choice.before_bumper
                }
                GamepadEvent::Button(it) if BUMPERS.contains(&it.button) => {
                    Some(ActiveDevice { pad: now.pad.filter(|it| *it != pad), ..now })
                }
                _ => None,
            };
            now = ActiveDevice::holding(pad, state);
            choice.is_made |= push >= DELIBERATE_PUSH;
        }
    }
    // Both at once are somebody else, asking to join.
    let is_anothers = now.pad.and_then(|it| gamepads.get(it).ok()).is_some_and(is_asking_to_join);
    active.set_if_neq(choice.before_bumper.take_if(|_| is_anothers).unwrap_or(now));
}

/// The pad and how hard it was pushed, if that is past its dead zone.
fn pad_push(
    event: &GamepadEvent,
    gamepads: &Query<&Gamepad>,
    handling: &Handling,
) -> Option<(Entity, f32)> {
    let tilt = |pad: &Gamepad| pad.left_stick().length().max(pad.right_stick().length());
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
        GamepadEvent::Connection(_) => return None,
    };
    (push > dead_zone && gamepads.contains(pad)).then_some((pad, push))
}

fn track_window_focus(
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
