//! Changing a binding: listening for the input, and offering a swap if it is taken.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Menu, MenuFeedback, PointerOnMenu};
use crate::input::*;
use crate::storage::Settings;

/// Seconds for which it listens, and for which Escape or East must be held to cancel.
const PATIENCE: f32 = 6.0;
const CANCELLING: f32 = 0.7;

/// One of an action's bindings on one device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BindingSlot {
    pub action: Action,
    pub device: Device,
    pub index: usize,
}

#[derive(Resource, Default)]
pub enum Rebinding {
    #[default]
    Idle,
    Listening {
        slot: BindingSlot,
        left: f32,
        /// The seconds for which this device's back button has been down.
        backing: Option<f32>,
    },
    /// A change that touches other actions, and waits to be accepted.
    Offer { title: String, text: String, accept: Option<(&'static str, Bindings)> },
}

pub fn back_button(device: Device) -> Binding {
    match device {
        Device::Keyboard => Binding::Key(KeyCode::Escape),
        Device::Gamepad => Binding::Button(GamepadButton::East),
    }
}

/// What the menus call it.
pub fn label(action: Action) -> String {
    match action {
        Action::Point => "Point the nose".to_owned(),
        Action::MatchVelocity => "Match speed".to_owned(),
        Action::SwimFire => "Fire in water".to_owned(),
        Action::Grab => "Tow or dock".to_owned(),
        Action::WarpDown => "Slow time".to_owned(),
        Action::WarpUp => "Speed up time".to_owned(),
        other => crate::content::worded(&other.to_string()),
    }
}

pub fn key_label(world: &World, binding: Binding) -> String {
    world.resource::<Settings>().key_labels.cap(binding, world.resource::<ActiveDevice>().make).text
}

pub(super) fn begin(world: &mut World, slot: BindingSlot) {
    world.insert_resource(Rebinding::Listening { slot, left: PATIENCE, backing: None });
}

pub(super) fn listen(
    mut commands: Commands,
    time: Res<Time<Real>>,
    on_cancel: Res<PointerOnMenu>,
    mut inputs: RawInputs,
    mut rebinding: ResMut<Rebinding>,
    mut menu: ResMut<Menu>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let inputs = inputs.read();
    let Rebinding::Listening { slot, left, backing } = &mut *rebinding else { return };
    let (slot, shown) = (*slot, left.ceil());
    *left -= time.delta_secs();
    *backing = backing.map(|held| held + time.delta_secs());

    let mut cancelled = *left <= 0.0 || backing.is_some_and(|held| held > CANCELLING);
    let mut heard = None;
    for input in inputs {
        match input {
            RawInput::Pressed(Binding::Mouse(MouseButton::Left)) if on_cancel.0 => cancelled = true,
            // A tap binds it like any other, so it is decided on its release.
            RawInput::Pressed(it) if it == back_button(slot.device) => *backing = Some(0.0),
            RawInput::Released(it) if it == back_button(slot.device) && backing.is_some() => {
                heard = heard.or(Some(it));
            }
            RawInput::Pressed(it) if it.device() != slot.device => {
                cancelled |= it == back_button(it.device())
            }
            RawInput::Pressed(Binding::Tilt(stick, _)) if slot.action == Action::Point => {
                heard = heard.or(Some(Binding::Stick(stick)));
            }
            RawInput::Pressed(it) => heard = heard.or(Some(it)),
            RawInput::Released(_) => {}
        }
    }
    let heard = heard.filter(|it| !cancelled && slot.action.takes(*it) && it.can_be_stored());
    if left.ceil() != shown || cancelled || heard.is_some() {
        menu.outdate();
    }
    if cancelled {
        *rebinding = Rebinding::Idle;
        feedback.write(MenuFeedback::WentBack);
    } else if let Some(binding) = heard {
        feedback.write(MenuFeedback::Confirmed);
        commands.queue(move |world: &mut World| fill(world, slot, Some(binding)));
    }
}

/// Binds a slot, or empties it.
pub(super) fn fill(world: &mut World, slot: BindingSlot, binding: Option<Binding>) {
    let mut slots = world.resource::<Settings>().bindings.of(slot.action, slot.device).to_vec();
    match (binding, slot.index < slots.len()) {
        (Some(binding), _) if slots.contains(&binding) => {}
        (Some(binding), true) => slots[slot.index] = binding,
        (Some(binding), false) => slots.push(binding),
        (None, true) => drop(slots.remove(slot.index)),
        (None, false) => {}
    }
    propose(world, slot, slots);
}

pub(super) fn reset(world: &mut World, slot: BindingSlot) {
    propose(world, slot, Bindings::default().of(slot.action, slot.device).to_vec());
}

/// Makes the change at once if it costs nothing else, and otherwise says what it would cost.
fn propose(
    world: &mut World,
    BindingSlot { action, device, .. }: BindingSlot,
    slots: Vec<Binding>,
) {
    let mut bindings = world.resource::<Settings>().bindings.clone();
    let emptied = slots.is_empty() && !bindings.of(action, device).is_empty();
    let displaced = bindings.assign(action, device, slots);
    let fate = |it: &Displaced| match (it.given, bindings.of(it.action, device).first()) {
        (Some(given), _) => {
            format!("{} gets {} instead.", label(it.action), key_label(world, given))
        }
        (None, Some(other)) => {
            format!("{} keeps only {}.", label(it.action), key_label(world, *other))
        }
        (None, None) => format!("{} will be left unbound.", label(it.action)),
    };
    let title = match displaced.first() {
        Some(first) => format!("{} is taken", key_label(world, first.taken)),
        None => format!("Unbind {}?", label(action)),
    };
    let fates = displaced.iter().map(fate).collect::<Vec<_>>().join(" ");
    let offer = if bindings.of(Action::Pause, device).is_empty() {
        let text = "Give Pause another binding first.".to_owned();
        Rebinding::Offer { title: "Pause cannot be unbound".to_owned(), text, accept: None }
    } else if emptied {
        let text = "It will have no binding on this device.".to_owned();
        Rebinding::Offer { title, text, accept: Some(("Unbind", bindings)) }
    } else if displaced.is_empty() {
        world.resource_mut::<Settings>().bindings = bindings;
        Rebinding::Idle
    } else {
        let swaps = displaced.iter().all(|it| it.given.is_some());
        Rebinding::Offer {
            title,
            text: fates,
            accept: Some((if swaps { "Swap" } else { "Take it" }, bindings)),
        }
    };
    world.insert_resource(offer);
}

pub(super) fn offer_preset(world: &mut World, preset: Preset, device: Device) {
    let (mut bindings, standard) =
        (world.resource::<Settings>().bindings.clone(), Bindings::default());
    preset.apply(&mut bindings, device);
    let lacks = |action: &Action| {
        bindings.of(*action, device).is_empty() && !standard.of(*action, device).is_empty()
    };
    let unbound: Vec<_> = Action::iter().filter(lacks).map(label).collect();
    let mut text = "This replaces every binding on this device.".to_owned();
    if !unbound.is_empty() {
        text += &format!(" Left unbound: {}.", unbound.join(", "));
    }
    let accept = Some(("Use it", bindings));
    world.insert_resource(Rebinding::Offer { title: preset.to_string(), text, accept });
}

pub(super) fn settle(world: &mut World, accepted: bool) {
    let offer = std::mem::take(&mut *world.resource_mut::<Rebinding>());
    if let (Rebinding::Offer { accept: Some((_, bindings)), .. }, true) = (offer, accepted) {
        world.resource_mut::<Settings>().bindings = bindings;
    }
}
