//! The wild fish: how they school, hunt and hide a ship.

mod cover;
mod hunt;
mod lure;

mod school;
mod stimuli;

use bevy::prelude::*;
pub(crate) use school::move_schools;
pub use school::{FishThreads, School, Schools};
pub(crate) use stimuli::Stimuli;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((cover::plugin, hunt::plugin, school::plugin, stimuli::plugin));
}
