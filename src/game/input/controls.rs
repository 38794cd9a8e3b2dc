//! The controls as menus and the camera see them: any player's will do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::maps::MapInputs;
use super::presses::Presses;
use super::{Action, Context};

/// What has the inputs. Set by whoever opens a menu.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum InputMode {
    #[default]
    Play,
    Menu,
    Listening,
}

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    states: Query<'w, 's, &'static ActionState<Action>>,
    presses: Query<'w, 's, &'static Presses>,
    hearing: Query<'w, 's, &'static MapInputs>,
}

impl Controls<'_, '_> {
    /// From 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.states.iter().map(|state| state.clamped_button_value(&action)).fold(0.0, f32::max)
    }

    pub fn held(&self, action: Action) -> bool {
        self.presses.iter().any(|presses| presses.of(action).down)
    }

    pub fn just_pressed(&self, action: Action) -> bool {
        self.presses.iter().any(|presses| presses.of(action).this_frame)
    }

    pub fn in_menu(&self) -> bool {
        self.hearing.iter().any(|it| matches!(it.context, Some(Context::Menu | Context::Listening)))
    }
}
