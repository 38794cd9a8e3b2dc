//! Screens and menus, starting and ending missions, and what the player is told along the way.

mod coach;
mod launch;
mod menu;
mod notices;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

pub use coach::Coaching;
pub use launch::{Launch, Playing, Shelf, reload};
pub use menu::{Choice, Menu, MenuFeedback, MenuPointer};
pub use notices::Notices;
pub use screen::Screen;

use crate::input::ReadControls;
use crate::sim::Steer;
use crate::sim::space::Plight;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<StatesPlugin>() {
        app.add_plugins(StatesPlugin);
    }
    app.init_resource::<Notices>()
        .init_resource::<Menu>()
        .init_resource::<Coaching>()
        .add_message::<MenuPointer>()
        .add_message::<MenuFeedback>()
        .add_plugins(launch::plugin)
        // Before the state changes and the beats of the same frame, so that a pause is instant.
        .add_systems(PreUpdate, (screen::follow_game, menu::navigate).chain().after(ReadControls))
        .add_systems(
            StateTransition,
            (screen::hand_over_controls, menu::open)
                .run_if(state_changed::<Screen>)
                .after(bevy::state::state::StateTransitionSystems::EnterSchedules),
        )
        .add_systems(Steer, notices::watch_plight.run_if(resource_exists::<Plight>))
        .add_systems(Update, coach::coach);
}
