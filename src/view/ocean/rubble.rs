//! A slab coming down: the pieces that it breaks into.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_math::field::DistanceField;
use tidewell_math::kepler::Motion;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{SimEvent, SimEventKind};

use super::lighting::Lighting;
use crate::particle_recipes::ParticleRecipes;
use crate::scene::{LegScoped, depth};
use crate::sprites::sprite;
use crate::{Art, AssetName, DrawSystems, Interpolation, art, in_sea, linear};

const SHAPES: [&AssetName; 3] =
    [art!("craft/rubble-1"), art!("craft/rubble-2"), art!("craft/rubble-3")];
/// A slab breaks into one piece for each square of this many sea units a side.
const FRAGMENT_SPACING: f32 = 85.0;
/// The most pieces that a slab breaks into.
const MAX_FRAGMENTS: f32 = 160.0;
/// The longest that a piece lasts, in seconds.
const FRAGMENT_SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_fragments, move_fragments).chain().in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

/// A falling piece of a slab.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Fragment"))]
struct Fragment {
    /// Its velocity, in sea units a second.
    velocity: Vec2,
    /// How fast it turns, in radians a second.
    spin: f32,
    /// Seconds until it is gone.
    seconds_left: f32,
}

fn spawn_fragments(
    mut commands: Commands,
    (dive, art): (Res<Dive>, Res<Art>),
    mut events: MessageReader<SimEvent>,
    mut recipes: ParticleRecipes,
) {
    for event in events.read() {
        let SimEventKind::Collapsed(index) = event.kind else { continue };
        let Some(slab) = dive.sea().slabs.get(index) else { continue };
        let bounds = slab.corners.iter().fold(Rect::EMPTY, |bounds, it| bounds.union_point(*it));
        let count =
            (bounds.size().element_product() / FRAGMENT_SPACING.powi(2)).clamp(8.0, MAX_FRAGMENTS);
        let slab_field = DistanceField::new(bounds, std::slice::from_ref(&slab.corners));
        for piece in 0..count as usize {
            let at = bounds.min
                + bounds.size()
                    * Vec2::new(
                        recipes.particles.random_in(0.0..1.0),
                        recipes.particles.random_in(0.0..1.0),
                    );
            if slab_field.distance(at) > 0.0 {
                continue;
            }
            let size = Vec2::splat(recipes.particles.random_in(0.7..2.0) * FRAGMENT_SPACING);
            let velocity = (at - event.at.position).normalize_or_zero() * 120.0
                + recipes.particles.random_direction() * 130.0;
            let falling = Fragment {
                velocity,
                spin: recipes.particles.random_in(-2.0..2.0),
                seconds_left: recipes.particles.random_in(0.6..1.0) * FRAGMENT_SECONDS,
            };
            let place = Transform::from_translation(
                at.extend(depth::BEHIND_ROCK + 1.5 + piece as f32 * 1e-3),
            );
            commands
                .spawn((falling, sprite(&art, SHAPES[piece % SHAPES.len()], size, 0.0)))
                .insert(place);
            recipes.bubbles(at, 5.0, Vec2::ZERO, 380.0);
        }
        recipes.shock(
            Motion { position: event.at.position, ..default() },
            bounds.size().length() * 1.4,
            1.2,
            28.0,
        );
        recipes.view.shake(1.0);
    }
}

fn move_fragments(
    mut commands: Commands,
    (dive, interpolation, lighting): (Res<Dive>, Res<Interpolation>, Res<Lighting>),
    mut pieces: Query<(Entity, &mut Fragment, &mut Transform, &mut Sprite)>,
) {
    let (seconds, stone) = (interpolation.step, linear(dive.ocean().palette.rock).xyz());
    for (entity, mut piece, mut transform, mut sprite) in &mut pieces {
        let at = transform.translation.xy();
        let fall =
            if dive.depth(at) > 0.0 { Vec2::NEG_Y * 330.0 } else { piece.velocity.with_y(-900.0) };
        piece.velocity = piece.velocity.lerp(fall, catch_up(1.1, seconds));
        piece.seconds_left -= seconds;
        transform.translation += (piece.velocity * seconds).extend(0.0);
        transform.rotate_z(piece.spin * seconds);
        let colour = (stone * 3.0 + 0.12) * lighting.at(at).max(0.5);
        sprite.color =
            LinearRgba::from_vec4(colour.extend(piece.seconds_left.clamp(0.0, 1.0))).into();
        if piece.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
