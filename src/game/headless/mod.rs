//! Running the game on a pretended clock, for commands and tests that have no window.

pub mod fast_forward;
pub mod options;
mod stepped_game;
mod summary;
mod verify;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
pub use stepped_game::SteppedGame;
pub use summary::{ShipSummary, Summary};
pub use verify::{Verification, verify};

/// Why a command failed, in words for the person who ran it.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The game's systems are so small that handing each to a thread costs more than running it. What
/// is large, the fish, has threads of its own.
pub fn use_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
