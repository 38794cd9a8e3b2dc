//! Screens and menus, starting and ending missions, and what the player is told along the way.

mod aquarium;
mod career;
mod coach;
mod demo;
mod expedition;
mod ghost;
mod launch;
mod menu;
mod notices;
mod preferences;
mod rebind;
mod rumble;
mod screen;
mod shelf;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::state::state::StateTransitionSystems;

pub use aquarium::{Aquarium, Tab, TakePhoto};
pub use coach::Coaching;
pub use expedition::score;
pub use ghost::{Ghosts, Haunt};
pub use launch::{Launch, Playing, reload, start};
pub use menu::{Cell, Control, Item, Menu, MenuFeedback, MenuPointer, PointerOnMenu, SLOTS};
pub use notices::{Notices, Remark, report_failed_saves};
pub use screen::Screen;
pub use shelf::{Listing, Shelf};

use crate::input::ReadControls;
use crate::sim::Steer;
use crate::sim::space::Plight;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<StatesPlugin>() {
        app.add_plugins(StatesPlugin);
    }
    app.init_resource::<Notices>()
        .init_resource::<Menu>()
        .init_resource::<PointerOnMenu>()
        .init_resource::<rebind::Rebinding>()
        .init_resource::<Coaching>()
        .add_message::<MenuPointer>()
        .add_message::<MenuFeedback>()
        .add_message::<Remark>()
        .add_message::<TakePhoto>()
        .add_plugins(launch::plugin)
        .init_resource::<preferences::Seen>()
        // Before the state changes and the beats of the same frame, so that a pause is instant.
        .add_systems(
            PreUpdate,
            (
                preferences::learn_legends,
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
        .add_systems(Steer, notices::watch_plight.run_if(resource_exists::<Plight>))
        .add_systems(
            FixedPostUpdate,
            (
                (launch::take_back_helm, ghost::record, career::record, demo::finish).chain(),
                expedition::follow.run_if(resource_exists::<expedition::Expedition>),
            )
                .chain(),
        )
        .add_systems(
            Update,
            (coach::coach, rumble::rumble, aquarium::hotkeys.run_if(resource_exists::<Aquarium>)),
        )
        .add_systems(
            Last,
            (preferences::save, career::save, report_failed_saves)
                .chain()
                .after(bevy::window::ExitSystems),
        );
}
