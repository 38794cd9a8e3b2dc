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

/// Seconds for which the game waits for a new binding.
const LISTEN_SECONDS: f32 = 6.0;
/// Seconds for which Escape or the pad's East button must be held to cancel.
const CANCEL_HOLD_SECONDS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<RebindState>()
        .add_systems(PreUpdate, listen_for_binding.in_set(OnInput::Rebind))
        .add_systems(OnExit(RebindState::Listening), |mut commands: Commands| {
            commands.remove_resource::<Listening>()
        })
        .add_systems(OnExit(RebindState::Offering), |mut commands: Commands| {
            commands.remove_resource::<RebindOffer>()
        });
}

/// One of an action's bindings on one device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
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

/// The wait for a new binding. It exists only in [`RebindState::Listening`].
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Listening {
    pub slot: BindingSlot,
    /// Seconds until the wait is cancelled.
    pub seconds_left: f32,
    /// The seconds for which this device's back button has been down.
    back_held_seconds: Option<f32>,
}

/// A change that touches other actions, and waits in [`RebindState::Offering`] to be accepted.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct RebindOffer {
    pub title: String,
    pub text: String,
    /// The label of the button that accepts, and the bindings that result. `None` if the change is
    /// refused.
    pub accept: Option<(&'static str, Bindings)>,
    /// How the surge works with a preset.
    pub surge: Option<HoldMode>,
}

fn go_to(world: &mut World, state: RebindState) {
    world.resource_mut::<NextState<RebindState>>().as_mut().set_if_neq(state);
}

fn show_offer(world: &mut World, offer: RebindOffer) {
    world.insert_resource(offer);
    go_to(world, RebindState::Offering);
}

/// Returns the input that cancels on `device`: Escape, or the pad's east button.
pub fn back_button(device: Device) -> Binding {
    match device {
        Device::Keyboard => Binding::Key(KeyCode::Escape),
        Device::Gamepad => Binding::Button(GamepadButton::East),
    }
}

/// The name of an action in the menus.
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
        other => tidewell_content::sentence_case(&other.to_string()),
    }
}

/// Returns the text on `binding`'s keycap, for the make of pad of the player whose seat the menu is
/// on.
pub fn key_label(world: &World, binding: Binding) -> String {
    let device = world.each_player::<ActiveDevice>().nth(world.resource::<Menu>().seat);
    world
        .resource::<Settings>()
        .key_labels
        .cap(binding, device.map_or(default(), |it| it.make))
        .text
}

/// The table that the Controls screen is showing.
fn listed_bindings(world: &World) -> &Bindings {
    &world.resource::<Settings>().bindings[world.resource::<Menu>().table]
}

fn store_bindings(world: &mut World, bindings: Bindings) {
    let table = world.resource::<Menu>().table;
    world.resource_mut::<Settings>().bindings[table] = bindings;
}

/// A refusal, if `bindings` would take a key from the other half of a shared keyboard.
fn refusal(world: &World, bindings: &Bindings) -> Option<RebindOffer> {
    let (tables, table) = (&world.resource::<Settings>().bindings, world.resource::<Menu>().table);
    let already = tables.shared_keys(table, listed_bindings(world));
    let key = tables.shared_keys(table, bindings).into_iter().find(|it| !already.contains(it))?;
    let title = format!("{} is the other player's", key_label(world, key));
    Some(RebindOffer {
        title,
        text: "They must give it up first.".to_owned(),
        accept: None,
        surge: None,
    })
}

/// Starts listening for an input to bind to `slot`, for up to `LISTEN_SECONDS`.
pub(super) fn begin(world: &mut World, slot: BindingSlot) {
    world.insert_resource(Listening {
        slot,
        seconds_left: LISTEN_SECONDS,
        back_held_seconds: None,
    });
    go_to(world, RebindState::Listening);
}

fn listen_for_binding(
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
    let Some(Listening { slot, seconds_left, back_held_seconds }) = listening.as_deref_mut() else {
        return;
    };
    let (slot, shown) = (*slot, seconds_left.ceil());
    *seconds_left -= time.delta_secs();
    *back_held_seconds = back_held_seconds.map(|held| held + time.delta_secs());

    let mut cancelled =
        *seconds_left <= 0.0 || back_held_seconds.is_some_and(|held| held > CANCEL_HOLD_SECONDS);
    let mut heard = None;
    for input in inputs {
        match input {
            RawInput::Pressed(Binding::Mouse(MouseButton::Left)) if on_cancel.0 => cancelled = true,
            RawInput::Tapped => cancelled = true,
            // A tap binds it like any other, so it is decided on its release.
            RawInput::Pressed(it) if it == back_button(slot.device) => {
                *back_held_seconds = Some(0.0)
            }
            RawInput::Released(it)
                if it == back_button(slot.device) && back_held_seconds.is_some() =>
            {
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
    if seconds_left.ceil() != shown || cancelled || heard.is_some() {
        menu.mark_outdated();
    }
    if cancelled {
        next.set(RebindState::Browsing);
        feedback.write(MenuFeedback::WentBack);
    } else if let Some(binding) = heard {
        feedback.write(MenuFeedback::Confirmed);
        commands.queue(move |world: &mut World| set_slot(world, slot, Some(binding)));
    }
}

/// Binds a slot, or empties it.
pub(super) fn set_slot(world: &mut World, slot: BindingSlot, binding: Option<Binding>) {
    if let Some(key) = binding.filter(|it| IS_BROWSER && it.starts_browser_shortcut()) {
        let title = format!("{} is the browser's", key_label(world, key));
        let text = "While it is held, the browser takes other keys for its shortcuts.".to_owned();
        return show_offer(world, RebindOffer { title, text, accept: None, surge: None });
    }
    let mut slots = listed_bindings(world).of(slot.action, slot.device).to_vec();
    match (binding, slot.index < slots.len()) {
        (Some(binding), _) if slots.contains(&binding) => {}
        (Some(binding), true) => slots[slot.index] = binding,
        (Some(binding), false) => slots.push(binding),
        (None, true) => drop(slots.remove(slot.index)),
        (None, false) => {}
    }
    propose(world, slot, slots);
}

/// Restores the standard bindings of `slot`'s action on its device, asking first if that costs
/// anything else.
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
    let mut bindings = listed_bindings(world).clone();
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
        RebindOffer { title: "Pause cannot be unbound".to_owned(), text, accept: None, surge: None }
    } else if emptied {
        let text = "It will have no binding on this device.".to_owned();
        RebindOffer { title, text, accept: Some(("Unbind", bindings)), surge: None }
    } else if displaced.is_empty() {
        store_bindings(world, bindings);
        return go_to(world, RebindState::Browsing);
    } else {
        let swaps = displaced.iter().all(|it| it.given.is_some());
        RebindOffer {
            title,
            text: fates,
            accept: Some((if swaps { "Swap" } else { "Take it" }, bindings)),
            surge: None,
        }
    };
    show_offer(world, offer);
}

/// Offers to replace `device`'s bindings with `preset`, or shows why that is refused. A table that
/// is one half of a pair is offered its standard bindings instead.
pub(super) fn offer_preset(world: &mut World, preset: Preset, device: Device) {
    let table = world.resource::<Menu>().table;
    let (mut bindings, standard) = (listed_bindings(world).clone(), table.standard());
    match table.other_half() {
        Some(_) => bindings.clone_from(&standard),
        None => preset.apply(&mut bindings, device),
    }
    if let Some(refusal) = refusal(world, &bindings) {
        return show_offer(world, refusal);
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
    show_offer(world, RebindOffer { title: preset.to_string(), text, accept, surge });
}

/// Closes the offer, and makes its change if it was `accepted`.
pub(super) fn answer_offer(world: &mut World, accepted: bool) {
    go_to(world, RebindState::Browsing);
    if accepted
        && let Some((_, bindings)) =
            world.get_resource::<RebindOffer>().and_then(|it| it.accept.clone())
    {
        let surge = world.resource::<RebindOffer>().surge;
        store_bindings(world, bindings);
        let mut settings = world.resource_mut::<Settings>();
        settings.handling.surge = surge.unwrap_or(settings.handling.surge);
    }
}
