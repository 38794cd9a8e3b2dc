//! The controls as menus and the camera see them: any player's will do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::maps::MapInputs;
use super::presses::Presses;
use super::{Action, Context};

/// Whether the inputs go to the ship, to a menu or to neither. Whoever opens a menu sets it.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub enum InputMode {
    /// The inputs steer the ship.
    #[default]
    Play,
    /// The inputs work a menu.
    Menu,
    /// No input sets off an action, since raw inputs are being listened for.
    Listening,
}

/// Reads the actions of all players together.
#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    states: Query<'w, 's, &'static ActionState<Action>>,
    presses: Query<'w, 's, &'static Presses>,
    map_inputs: Query<'w, 's, &'static MapInputs>,
}

impl Controls<'_, '_> {
    /// How hard any player is pressing `action`, from 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.states.iter().map(|state| state.clamped_button_value(&action)).fold(0.0, f32::max)
    }

    /// Whether any player is holding `action`.
    pub fn held(&self, action: Action) -> bool {
        self.presses.iter().any(|presses| presses.of(action).down)
    }

    /// Whether any player has pressed `action` in this frame.
    pub fn just_pressed(&self, action: Action) -> bool {
        self.presses.iter().any(|presses| presses.of(action).this_frame)
    }

    /// Whether the inputs go to a menu or are being listened for, and so do not steer a ship.
    pub fn in_menu(&self) -> bool {
        self.map_inputs
            .iter()
            .any(|it| matches!(it.context, Some(Context::Menu | Context::Listening)))
    }
}
