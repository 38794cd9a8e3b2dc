//! The picture: cameras, interpolation, and the look of space and the ocean. It only reads the
//! game.

#![allow(clippy::disallowed_methods, reason = "nothing here affects a run")]

mod aquarium;
mod art;
mod behaviours;
mod bosses;
mod cameras;
mod colours;
mod direction;
mod distortions;
mod enemies;
mod event_effects;
mod free_camera;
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
mod sprites;
mod svg;
mod transition;
mod warm_up;
mod window;

pub use art::Art;
use bevy::prelude::*;
pub use cameras::{CameraView, FinalCamera, IsDrawing, PixelShare};
pub(crate) use colours::linear;
pub use colours::{AMBER, AQUA, EMBER, HOSTILE, IVORY, LIME, MINT};
pub use colours::{ink, light};
pub use direction::SceneCameraMove;
pub use ghost::GhostSprite;
pub use interpolation::Interpolation;
pub use material::Blend;
pub use ocean::{SHOAL_MARK_RADIUS, ShoalMark, SimulatedFish, Thunder};
pub use shape_batch::{Shape, ShapeBatch, ShapeLayer};
pub use space::{ChartPoint, PathChart, ShownPathRewards};
pub use tidewell_content::{AssetName, art, icon};
use tidewell_effects::{DisplacementPlugin, WaterPlugin, WobblePlugin};
pub use tidewell_sim::{Primary, PrimaryShip, in_sea, in_space};
pub use warm_up::WarmingUp;

/// The parts of drawing a frame, in order, all in `Update`. Later shapes cover earlier ones.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum DrawSystems {
    /// Finds the moment between ticks, and builds the scene after an arrival.
    Prepare,
    /// Points the camera.
    Frame,
    /// Moves the camera away from the ship to what a scripted scene is showing.
    Direct,
    /// Updates the backdrop, the rock, the water, the fish and the bodies in space.
    Scenery,
    /// Gives a sprite to whatever is new in the simulation.
    Spawn,
    /// Moves each such sprite to where this frame shows it.
    Place,
    /// Animates and paints enemies, shots, pickups, particles and guiding marks.
    Actors,
    /// Poses the players' ships, and paints what belongs to them.
    Ships,
    /// Sends the frame's shapes and camera to the renderer, and fills in the HUD.
    Finish,
}

/// Adds the cameras and everything that draws the world. The HUD and the menus are not included.
pub fn plugin(app: &mut App) {
    use DrawSystems::{Actors, Direct, Finish, Frame, Place, Prepare, Scenery, Ships, Spawn};
    app.configure_sets(
        Update,
        (Prepare, Frame, Direct, Scenery, Spawn, Place, Actors, Ships, Finish).chain(),
    )
    .add_plugins((WobblePlugin, WaterPlugin, DisplacementPlugin))
    .add_plugins((
        art::plugin,
        interpolation::plugin,
        scene::plugin,
        cameras::plugin,
        window::plugin,
    ))
    .add_plugins((shape_batch::plugin, particles::plugin, sprites::plugin, warm_up::plugin))
    .add_plugins((enemies::plugin, behaviours::plugin, shots::plugin, event_effects::plugin))
    .add_plugins((
        ghost::plugin,
        transition::plugin,
        space::plugin,
        ocean::plugin,
        direction::plugin,
        bosses::plugin,
        distortions::plugin,
        aquarium::plugin,
        free_camera::plugin,
    ));
}
