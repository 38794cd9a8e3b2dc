//! The scenery of one leg of a mission, which is built afresh at each arrival.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use tidewell_sim::LegBegan;

use super::{DrawSystems, interpolation};

/// The z coordinate of each layer of the picture, from back to front.
pub mod depth {
    pub const BACKDROP: f32 = -100.0;
    pub const DISTANCE: f32 = -50.0;
    pub const LANDMARKS: f32 = -15.0;
    pub const BEHIND_ROCK: f32 = -12.0;
    pub const ROCK: f32 = -10.0;
    pub const ON_ROCK: f32 = -8.0;
    pub const FISH: f32 = 0.0;
    /// The foreground is drawn behind all that a player must see, though it looks nearer.
    pub const FOREGROUND: f32 = 3.0;
    pub const BACK_SHAPES: f32 = 5.0;
    pub const ACTORS: f32 = 10.0;
    /// The fading sky is drawn behind the ship, which stays in sight through a plunge and a breach.
    pub const TRANSITION: f32 = 14.0;
    pub const SHIP: f32 = 15.0;
    pub const FRONT_SHAPES: f32 = 20.0;
}

/// Marks an entity that is despawned at the next arrival.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct LegScoped;

/// The schedule that runs once after each arrival, when the last scene is gone.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuildScene;

pub(super) fn plugin(app: &mut App) {
    app.init_schedule(BuildScene).add_systems(
        Update,
        rebuild_scene
            .run_if(resource_changed::<LegBegan>)
            .in_set(DrawSystems::Prepare)
            .after(interpolation::interpolate),
    );
}

fn rebuild_scene(mut commands: Commands, scenery: Query<Entity, With<LegScoped>>) {
    scenery.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.run_schedule(BuildScene);
}
