//! The look of a dive.

mod fish;
mod flotsam;
mod framing;
mod hazards;
mod lighting;
mod parallax;
mod pods;
mod reef;
mod rock;
mod seascape;
mod ship;
mod signals;
mod water;
mod weather;

use bevy::prelude::*;
pub use fish::SimulatedFish;
pub(super) use flotsam::pickup_look;
pub(super) use lighting::Lighting;
pub use weather::Thunder;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((framing::plugin, lighting::plugin, seascape::plugin, water::plugin))
        .add_plugins((rock::plugin, reef::plugin, weather::plugin, parallax::plugin))
        .add_plugins((fish::plugin, hazards::plugin, pods::plugin, flotsam::plugin))
        .add_plugins((signals::plugin, ship::plugin));
}
