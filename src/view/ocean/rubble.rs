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
/// There is a piece for each square of this many sea units, up to so many.
const GRAIN: (f32, f32) = (85.0, 160.0);
/// In seconds.
const LIFE: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (shatter, tumble).chain().in_set(DrawSystems::Actors).run_if(in_sea));
}

#[derive(Component)]
#[require(LegScoped)]
struct Fragment {
    velocity: Vec2,
    /// In radians a second.
    spin: f32,
    left: f32,
}

fn shatter(
    mut commands: Commands,
    (dive, art): (Res<Dive>, Res<Art>),
    mut events: MessageReader<SimEvent>,
    mut show: ParticleRecipes,
) {
    for event in events.read() {
        let SimEventKind::Collapsed(index) = event.kind else { continue };
        let Some(slab) = dive.sea().slabs.get(index) else { continue };
        let bounds = slab.corners.iter().fold(Rect::EMPTY, |bounds, it| bounds.union_point(*it));
        let count = (bounds.size().element_product() / GRAIN.0.powi(2)).clamp(8.0, GRAIN.1);
        let was = DistanceField::new(bounds, std::slice::from_ref(&slab.corners));
        for piece in 0..count as usize {
            let at = bounds.min
                + bounds.size()
                    * Vec2::new(show.particles.between(0.0..1.0), show.particles.between(0.0..1.0));
            if was.distance(at) > 0.0 {
                continue;
            }
            let size = Vec2::splat(show.particles.between(0.7..2.0) * GRAIN.0);
            let velocity = (at - event.at.position).normalize_or_zero() * 120.0
                + show.particles.any_direction() * 130.0;
            let falling = Fragment {
                velocity,
                spin: show.particles.between(-2.0..2.0),
                left: show.particles.between(0.6..1.0) * LIFE,
            };
            let place = Transform::from_translation(
                at.extend(depth::BEHIND_ROCK + 1.5 + piece as f32 * 1e-3),
            );
            commands
                .spawn((falling, sprite(&art, SHAPES[piece % SHAPES.len()], size, 0.0)))
                .insert(place);
            show.bubbles(at, 5.0, Vec2::ZERO, 380.0);
        }
        show.shock(
            Motion { position: event.at.position, ..default() },
            bounds.size().length() * 1.4,
            1.2,
            28.0,
        );
        show.view.shake(1.0);
    }
}

fn tumble(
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
        piece.left -= seconds;
        transform.translation += (piece.velocity * seconds).extend(0.0);
        transform.rotate_z(piece.spin * seconds);
        let colour = (stone * 3.0 + 0.12) * lighting.at(at).max(0.5);
        sprite.color = LinearRgba::from_vec4(colour.extend(piece.left.clamp(0.0, 1.0))).into();
        if piece.left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
