//! Asteroids and wreckage.

use bevy::prelude::*;
use tidewell_sim::space::Debris;

use crate::scene::depth;
use crate::sprites::{DrawnFor, sprite};
use crate::{Art, AssetName, CameraView, DrawSystems, Interpolation, art, in_space};

const ASTEROIDS: [&AssetName; 3] =
    [art!("craft/asteroid-1"), art!("craft/asteroid-2"), art!("craft/asteroid-3")];
/// No debris is drawn with a smaller radius, in pixels at 1080p.
const MIN_RADIUS_PIXELS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_space))
        .add_systems(Update, tumble.in_set(DrawSystems::Actors).run_if(in_space));
}

/// The sprite of a piece of debris, which turns at a steady rate.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Tumbling {
    /// How fast it turns, in radians a second.
    rate: f32,
}

fn spawn(mut commands: Commands, art: Res<Art>, new: Query<(Entity, &Debris), Added<Debris>>) {
    for (index, (entity, debris)) in new.iter().enumerate() {
        let (name, spin) = match debris {
            Debris::Asteroid { .. } => (ASTEROIDS[index % ASTEROIDS.len()], 0.1),
            Debris::Shard => (art!("craft/shard"), 1.2),
        };
        let tumbling = Tumbling { rate: spin * ((index % 8) as f32 - 3.5) };
        commands.spawn((
            DrawnFor(entity),
            tumbling,
            sprite(&art, name, Vec2::splat(2.15), depth::FISH),
        ));
    }
}

fn tumble(
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    debris: Query<&Debris>,
    mut sprites: Query<(&DrawnFor, &Tumbling, &mut Transform)>,
) {
    for (drawn_for, tumbling, mut transform) in &mut sprites {
        if let Ok(debris) = debris.get(drawn_for.0) {
            transform.scale =
                Vec2::splat(debris.radius().max(MIN_RADIUS_PIXELS * view.pixel())).extend(1.0);
            transform.rotation =
                Quat::from_rotation_z(tumbling.rate * interpolation.seconds as f32);
        }
    }
}
