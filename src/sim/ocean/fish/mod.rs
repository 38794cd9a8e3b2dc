//! The simulated fish: how they school, hunt, hide a ship and are saved.

mod cover;
mod hunt;
mod lure;
mod sanctuary;
mod school;
mod stimuli;

use bevy::prelude::*;
pub use school::{FishThreads, Schools};
pub(in crate::sim) use stimuli::Stimuli;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        cover::plugin,
        hunt::plugin,
        sanctuary::plugin,
        school::plugin,
        stimuli::plugin,
    ));
}
