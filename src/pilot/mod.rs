//! Plays the game with the commands that a player has, going by what the screen would show.

mod dive;
mod evade;
mod fight;
mod flight;
mod limits;
mod retry;

use bevy::prelude::*;
pub use limits::HumanLimits;
pub use retry::will_retry;

use crate::sim::WriteCommands;

/// The pilot's parts of [`WriteCommands`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PilotSystems {
    Fly,
    Dive,
    Limit,
    Retry,
}

pub fn plugin(app: &mut App) {
    use PilotSystems::*;
    app.configure_sets(WriteCommands, (Fly, Dive, Limit, Retry).chain()).add_plugins((
        flight::plugin,
        dive::plugin,
        limits::plugin,
        retry::plugin,
    ));
}
