//! Changing a binding: listening for the input, and offering a swap if it is taken.

use bevy::prelude::*;
use strum::IntoEnumIterator;
use tidewell_platform::IS_BROWSER;
use tidewell_sim::PlayerAccess;

use super::{Menu, MenuFeedback, OnInput, PointerOnMenu, Screen};
use crate::input::{
    Action, ActiveDevice, Binding, Bindings, Device, Displaced, HoldMode, Preset, RawInput,
    RawInputs, Table,
};
use crate::storage::Settings;

/// Seconds for which it listens, and for which Escape or East must be held to cancel.
const PATIENCE: f32 = 6.0;
const CANCELLING: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<RebindState>()
        .add_systems(PreUpdate, listen.in_set(OnInput::Rebind))
        .add_systems(OnExit(RebindState::Listening), |mut commands: Commands| {
            commands.remove_resource::<Listening>()
        })
        .add_systems(OnExit(RebindState::Offering), |mut commands: Commands| {
            commands.remove_resource::<Offer>()
        });
}

/// One of an action's bindings on one device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BindingSlot {
    pub action: Action,
    pub device: Device,
    pub index: usize,
}

/// What the Controls screen is doing.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Controls)]
pub enum RebindState {
    #[default]
    Browsing,
    Listening,
    Offering,
}

/// Exists in [`RebindState::Listening`].
#[derive(Resource)]
pub struct Listening {
    pub slot: BindingSlot,
    /// Seconds until it gives up.
    pub left: f32,
    /// The seconds for which this device's back button has been down.
    backing: Option<f32>,
}

/// A change that touches other actions, and waits in [`RebindState::Offering`] to be accepted.
#[derive(Resource)]
pub struct Offer {
    pub title: String,
    pub text: String,
    pub accept: Option<(&'static str, Bindings)>,
    /// How the surge works with a preset.
    pub surge: Option<HoldMode>,
}

fn go_to(world: &mut World, state: RebindState) {
    world.resource_mut::<NextState<RebindState>>().as_mut().set_if_neq(state);
}

fn make(world: &mut World, offer: Offer) {
    world.insert_resource(offer);
    go_to(world, RebindState::Offering);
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
        Action::PlanBurn => "Plan a burn".to_owned(),
        Action::Advise => "Ask for a course".to_owned(),
        Action::SwimFire => "Fire in water".to_owned(),
        Action::Grab => "Tow or dock".to_owned(),
        Action::WarpDown => "Slow time".to_owned(),
        Action::WarpUp => "Speed up time".to_owned(),
        other => tidewell_content::worded(&other.to_string()),
    }
}

pub fn key_label(world: &World, binding: Binding) -> String {
    let device = world.each_player::<ActiveDevice>().nth(world.resource::<Menu>().seat);
    world
        .resource::<Settings>()
        .key_labels
        .cap(binding, device.map_or(default(), |it| it.make))
        .text
}

/// The table that the Controls screen is showing.
fn listed(world: &World) -> &Bindings {
    &world.resource::<Settings>().bindings[world.resource::<Menu>().table]
}

fn adopt(world: &mut World, bindings: Bindings) {
    let table = world.resource::<Menu>().table;
    world.resource_mut::<Settings>().bindings[table] = bindings;
}

/// If `bindings` would take a key from the other half of a shared keyboard.
fn refusal(world: &World, bindings: &Bindings) -> Option<Offer> {
    let (tables, table) = (&world.resource::<Settings>().bindings, world.resource::<Menu>().table);
    let already = tables.shared_keys(table, listed(world));
    let key = tables.shared_keys(table, bindings).into_iter().find(|it| !already.contains(it))?;
    let title = format!("{} is the other player's", key_label(world, key));
    Some(Offer { title, text: "They must give it up first.".to_owned(), accept: None, surge: None })
}

pub(super) fn begin(world: &mut World, slot: BindingSlot) {
    world.insert_resource(Listening { slot, left: PATIENCE, backing: None });
    go_to(world, RebindState::Listening);
}

fn listen(
    mut commands: Commands,
    time: Res<Time<Real>>,
    on_cancel: Res<PointerOnMenu>,
    mut inputs: RawInputs,
    mut listening: Option<ResMut<Listening>>,
    mut next: ResMut<NextState<RebindState>>,
    mut menu: ResMut<Menu>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let inputs = inputs.read();
    let Some(Listening { slot, left, backing }) = listening.as_deref_mut() else { return };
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
        next.set(RebindState::Browsing);
        feedback.write(MenuFeedback::WentBack);
    } else if let Some(binding) = heard {
        feedback.write(MenuFeedback::Confirmed);
        commands.queue(move |world: &mut World| fill(world, slot, Some(binding)));
    }
}

/// Binds a slot, or empties it.
pub(super) fn fill(world: &mut World, slot: BindingSlot, binding: Option<Binding>) {
    if let Some(key) = binding.filter(|it| IS_BROWSER && it.starts_browser_shortcut()) {
        let title = format!("{} is the browser's", key_label(world, key));
        let text = "While it is held, the browser takes other keys for its shortcuts.".to_owned();
        return make(world, Offer { title, text, accept: None, surge: None });
    }
    let mut slots = listed(world).of(slot.action, slot.device).to_vec();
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
    let standard = world.resource::<Menu>().table.standard();
    propose(world, slot, standard.of(slot.action, slot.device).to_vec());
}

/// Makes the change at once if it costs nothing else, and otherwise says what it would cost.
fn propose(
    world: &mut World,
    BindingSlot { action, device, .. }: BindingSlot,
    slots: Vec<Binding>,
) {
    let mut bindings = listed(world).clone();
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
    let offer = if let Some(refusal) = refusal(world, &bindings) {
        refusal
    } else if bindings.of(Action::Pause, device).is_empty() {
        let text = "Give Pause another binding first.".to_owned();
        Offer { title: "Pause cannot be unbound".to_owned(), text, accept: None, surge: None }
    } else if emptied {
        let text = "It will have no binding on this device.".to_owned();
        Offer { title, text, accept: Some(("Unbind", bindings)), surge: None }
    } else if displaced.is_empty() {
        adopt(world, bindings);
        return go_to(world, RebindState::Browsing);
    } else {
        let swaps = displaced.iter().all(|it| it.given.is_some());
        Offer {
            title,
            text: fates,
            accept: Some((if swaps { "Swap" } else { "Take it" }, bindings)),
            surge: None,
        }
    };
    make(world, offer);
}

pub(super) fn offer_preset(world: &mut World, preset: Preset, device: Device) {
    let table = world.resource::<Menu>().table;
    let (mut bindings, standard) = (listed(world).clone(), table.standard());
    match table.other_half() {
        Some(_) => bindings.clone_from(&standard),
        None => preset.apply(&mut bindings, device),
    }
    if let Some(refusal) = refusal(world, &bindings) {
        return make(world, refusal);
    }
    let lacks = |action: &Action| {
        bindings.of(*action, device).is_empty() && !standard.of(*action, device).is_empty()
    };
    let unbound: Vec<_> = Action::iter().filter(lacks).map(label).collect();
    let mut text = "This replaces every binding on this device.".to_owned();
    if !unbound.is_empty() {
        text += &format!(" Left unbound: {}.", unbound.join(", "));
    }
    if preset.surge() == HoldMode::Toggle {
        text += " A double tap of the sonar winds a surge up.";
    }
    let accept = Some(("Use it", bindings));
    // Both players have one way to surge, so the other tables never undo a toggle.
    let surge = Some(preset.surge()).filter(|it| table == Table::First || *it == HoldMode::Toggle);
    make(world, Offer { title: preset.to_string(), text, accept, surge });
}

pub(super) fn settle(world: &mut World, accepted: bool) {
    go_to(world, RebindState::Browsing);
    if accepted
        && let Some((_, bindings)) = world.get_resource::<Offer>().and_then(|it| it.accept.clone())
    {
        let surge = world.resource::<Offer>().surge;
        adopt(world, bindings);
        let mut settings = world.resource_mut::<Settings>();
        settings.handling.surge = surge.unwrap_or(settings.handling.surge);
    }
}
