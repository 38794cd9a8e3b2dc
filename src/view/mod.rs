//! The picture: cameras, interpolation, and the look of space and the ocean. It only reads the game.

mod actors;
mod art;
mod cameras;
mod colours;
mod distortions;
mod event_effects;
mod ghost;
mod interpolation;
mod material;
mod ocean;
mod particle_recipes;
mod particles;
mod scene;
mod shape_batch;
mod shots;
mod space;
mod svg;
mod threats;
mod transition;
mod warm_up;
mod window;

use bevy::prelude::*;

pub use art::Art;
pub use cameras::{CameraView, Drawing, FinalCamera};
pub use colours::*;
pub use interpolation::Interpolation;
pub(crate) use material::material;
pub use ocean::{SimulatedFish, Thunder};
pub use space::Chart;
pub use warm_up::WarmingUp;

use crate::effects::{DisplacementPlugin, WaterPlugin, WobblePlugin};

/// The steps of drawing a frame, all in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum DrawSystems {
    /// Finds the moment between ticks, and sets the stage after an arrival.
    Prepare,
    Frame,
    Scene,
    /// Sends the frame's strokes and camera to the renderer.
    Finish,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (DrawSystems::Prepare, DrawSystems::Frame, DrawSystems::Scene, DrawSystems::Finish).chain(),
    )
    .add_plugins((WobblePlugin, WaterPlugin, DisplacementPlugin))
    .add_plugins((
        art::plugin,
        interpolation::plugin,
        scene::plugin,
        cameras::plugin,
        shape_batch::plugin,
        particles::plugin,
        window::plugin,
        ghost::plugin,
        warm_up::plugin,
    ))
    .add_plugins((
        actors::plugin,
        event_effects::plugin,
        transition::plugin,
        space::plugin,
        ocean::plugin,
    ));
}
