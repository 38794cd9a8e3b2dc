//! Finds each action's presses, and keeps them until a tick takes them.
//!
//! leafwing's own `just_pressed` holds for every frame of a half-pulled trigger, and is over before
//! the next tick if frames are shorter than ticks.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;
use strum::{EnumCount, IntoEnumIterator};
use tidewell_math::clock::DT;
use tidewell_sim::Player;

use super::{Action, ActiveDevice, ControlSystems, Fingers, HoldMode};

/// A button presses its action above this share of its travel.
const BUTTON_PRESS: f32 = 0.02;
/// A button releases its action at this share. The gap makes a tremor one press.
const BUTTON_RELEASE: f32 = 0.0;
/// A stick presses its action above this share of its tilt.
const STICK_PRESS: f32 = 0.45;
/// A stick releases its action at this share of its tilt.
const STICK_RELEASE: f32 = 0.25;

/// The most seconds between the presses of a double tap.
const DOUBLE_TAP: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Presses>()
        .add_systems(PreUpdate, find_edges.in_set(ControlSystems::Presses));
}

/// The state of one action's button.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct Press {
    pub down: bool,
    pub this_frame: bool,
    /// The number of presses that no tick has taken yet.
    waiting: u8,
    /// How hard the latest press was, from 0 to 1.
    strength: f32,
    /// Whether an action that toggles is switched on.
    latched: bool,
}

/// One player's presses of every action.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Presses {
    actions: [Press; Action::COUNT],
    /// The actions that a stick can set off.
    pub tilting: Vec<Action>,
    /// The actions that are down only because another device has repeated a press.
    pub echoing: Vec<Action>,
    /// Whether holds have been broken off since a tick last asked.
    pub interrupted: bool,
    /// Seconds in which another press of the sonar would be a double tap.
    double_tap: f32,
}

impl Default for Presses {
    fn default() -> Self {
        Self {
            actions: [default(); Action::COUNT],
            tilting: Vec::new(),
            echoing: Vec::new(),
            interrupted: false,
            double_tap: 0.0,
        }
    }
}

impl Presses {
    /// Returns the press state that is kept for `action`.
    pub fn of(&self, action: Action) -> &Press {
        &self.actions[action as usize]
    }

    /// Takes one press that no tick has yet acted on.
    pub fn take(&mut self, action: Action) -> bool {
        let waiting = &mut self.actions[action as usize].waiting;
        let pressed = *waiting > 0;
        *waiting = waiting.saturating_sub(1);
        pressed
    }

    /// How far to apply it for one tick. A tap that is over before any tick still counts for one.
    pub fn take_amount(
        &mut self,
        action: Action,
        mode: HoldMode,
        state: &ActionState<Action>,
    ) -> f32 {
        let (pressed, value) = (self.take(action), state.clamped_button_value(&action));
        let press = &mut self.actions[action as usize];
        press.latched = mode == HoldMode::Toggle && press.latched != pressed;
        match mode {
            HoldMode::Toggle => press.latched.into(),
            HoldMode::Hold if pressed && value == 0.0 => press.strength,
            HoldMode::Hold => value,
        }
    }

    /// Whether the sonar was pressed, and whether it counts as held, for one tick. As a toggle, a
    /// press counts only once it is too late for it to be half of a double tap.
    pub fn take_sonar(&mut self, mode: HoldMode) -> (bool, bool) {
        let pressed = self.take(Action::Sonar);
        let press = &mut self.actions[Action::Sonar as usize];
        if mode == HoldMode::Hold {
            return (pressed, press.down);
        }
        let is_waiting = self.double_tap > 0.0;
        self.double_tap = (self.double_tap - DT).max(0.0);
        if pressed {
            self.double_tap = if is_waiting || press.latched { 0.0 } else { DOUBLE_TAP };
            press.latched = is_waiting;
        }
        (is_waiting && !pressed && self.double_tap == 0.0, press.latched)
    }

    /// Drops the presses that are waiting, and those that toggled something on.
    pub fn forget(&mut self) {
        self.interrupted = true;
        self.double_tap = 0.0;
        for press in &mut self.actions {
            press.waiting = 0;
            press.latched = false;
        }
    }

    /// Resets the presses for a new context. The `held` actions are already down, and so do not
    /// count as new presses.
    pub fn start_afresh(&mut self, held: impl Iterator<Item = Action>) {
        self.interrupted = true;
        self.double_tap = 0.0;
        self.actions
            .iter_mut()
            .for_each(|it| *it = Press { this_frame: it.this_frame, ..default() });
        held.for_each(|action| self.actions[action as usize].down = true);
    }
}

fn find_edges(
    fingers: Res<Fingers>,
    mut players: Query<(&ActionState<Action>, &ActiveDevice, &mut Presses)>,
) {
    for (state, device, mut presses) in &mut players {
        for action in Action::iter().filter(|action| *action != Action::Point) {
            let (on, off) = if presses.tilting.contains(&action) {
                (STICK_PRESS, STICK_RELEASE)
            } else {
                (BUTTON_PRESS, BUTTON_RELEASE)
            };
            let is_echo = presses.echoing.contains(&action);
            let is_touched = device.uses_touch && fingers.holds(action);
            let value = if is_touched { 1.0 } else { state.clamped_button_value(&action) };
            let press = &mut presses.actions[action as usize];
            let down = value > if press.down { off } else { on };
            press.this_frame = down && !press.down && !is_echo;
            press.down = down;
            if press.this_frame {
                press.waiting = press.waiting.saturating_add(1);
                press.strength = value;
            }
        }
    }
}
