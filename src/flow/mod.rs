//! Screens and menus, starting and ending missions, and what the player is told along the way.

mod aquarium;
mod career;
mod demo;
mod expedition;
mod ghost;
mod launch;
mod menu;
mod mission_list;
mod notices;
mod preferences;
mod prompts;
mod rebind;
mod rumble;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::state::state::StateTransitionSystems;

pub use aquarium::{Aquarium, Tab, TakePhoto};
pub use expedition::score;
pub use ghost::{GhostFrame, Ghosts};
pub use launch::{Launch, Playing, reload, start};
pub use menu::{Cell, Control, Item, Menu, MenuFeedback, MenuPointer, PointerOnMenu, SLOTS};
pub use mission_list::{Listing, MissionList};
pub use notices::{InfoNotice, Notices, report_failed_saves};
pub use prompts::CurrentPrompt;
pub use screen::Screen;

use crate::input::ReadControls;
use crate::sim::WriteCommands;
use crate::sim::space::FlightWarning;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<StatesPlugin>() {
        app.add_plugins(StatesPlugin);
    }
    app.init_resource::<Notices>()
        .init_resource::<Menu>()
        .init_resource::<PointerOnMenu>()
        .init_resource::<rebind::Rebinding>()
        .init_resource::<CurrentPrompt>()
        .add_message::<MenuPointer>()
        .add_message::<MenuFeedback>()
        .add_message::<InfoNotice>()
        .add_message::<TakePhoto>()
        .add_plugins(launch::plugin)
        .init_resource::<preferences::SavedSettings>()
        // Before the state changes and the steps of the same frame, so that a pause is instant.
        .add_systems(
            PreUpdate,
            (
                preferences::learn_key_labels,
                rebind::listen,
                screen::follow_game,
                menu::navigate,
                demo::attract,
            )
                .chain()
                .after(ReadControls),
        )
        .add_systems(
            StateTransition,
            (preferences::apply, screen::hand_over_controls, menu::refresh)
                .chain()
                .after(StateTransitionSystems::EnterSchedules),
        )
        .add_systems(
            WriteCommands,
            notices::watch_flight_warning.run_if(resource_exists::<FlightWarning>),
        )
        .add_systems(
            FixedPostUpdate,
            (
                (launch::take_back_control, ghost::record, career::record, demo::finish).chain(),
                expedition::follow.run_if(resource_exists::<expedition::Expedition>),
            )
                .chain(),
        )
        .add_systems(
            Update,
            (
                prompts::choose_prompt,
                rumble::rumble,
                aquarium::hotkeys.run_if(resource_exists::<Aquarium>),
            ),
        )
        .add_systems(
            Last,
            (preferences::save, career::save, report_failed_saves)
                .chain()
                .after(bevy::window::ExitSystems),
        );
}
