//! The picture: cameras, interpolation, and the look of space and the ocean. It only reads the game.

mod actors;
mod art;
mod bursts;
mod cameras;
mod colours;
mod fireworks;
mod ghost;
mod material;
mod moment;
mod ocean;
mod paint;
mod shimmer;
mod shots;
mod space;
mod sparks;
mod stage;
mod svg;
mod threats;
mod veil;
mod warm_up;
mod window;

use bevy::prelude::*;

pub use art::Art;
pub use cameras::{Drawing, FinalCamera, Lens};
pub use colours::*;
pub(crate) use material::material;
pub use moment::Moment;
pub use ocean::{SimulatedFish, Thunder};
pub use space::Chart;
pub use warm_up::WarmingUp;

use crate::effects::{DisplacementPlugin, WaterPlugin, WobblePlugin};

/// The steps of drawing a frame, all in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    /// Finds the moment between ticks, and sets the stage after an arrival.
    Prepare,
    Frame,
    Scene,
    /// Sends the frame's strokes and camera to the renderer.
    Finish,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Draw::Prepare, Draw::Frame, Draw::Scene, Draw::Finish).chain())
        .add_plugins((WobblePlugin, WaterPlugin, DisplacementPlugin))
        .add_plugins((
            art::plugin,
            moment::plugin,
            stage::plugin,
            cameras::plugin,
            paint::plugin,
            sparks::plugin,
            window::plugin,
            ghost::plugin,
            warm_up::plugin,
        ))
        .add_plugins((actors::plugin, bursts::plugin, veil::plugin, space::plugin, ocean::plugin));
}
