//! The set pieces that name a place.

use bevy::math::ops;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use tidewell_content::{Landmark, LandmarkId};
use tidewell_sim::Session;
use tidewell_sim::ocean::Dive;

use super::lighting::Lighting;
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::facing;
use crate::{Art, DrawSystems, Interpolation, in_sea, light, linear};

/// A landmark gets at least this share of full light, however dark the sea.
const MIN_LIGHT: f32 = 0.3;
/// The radius of a lamp's halo, as a share of its landmark's longer side.
const HALO_RADIUS: f32 = 0.11;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea))
        .add_systems(Update, light_landmarks.in_set(DrawSystems::Scenery).run_if(in_sea));
}

/// The sprite of a landmark, with its kind.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Landmark sprite"))]
struct LandmarkSprite(LandmarkId);

fn spawn(mut commands: Commands, (session, dive, art): (Res<Session>, Res<Dive>, Res<Art>)) {
    for (index, plan) in dive.sea().landmarks.iter().enumerate() {
        let landmark = &session.catalog[plan.kind.id];
        let (base, along) = plan.footing(landmark, dive.bedrock().terrain().field());
        commands.spawn((
            LandmarkSprite(plan.kind.id),
            Sprite { image: art.get(&landmark.art), custom_size: Some(landmark.size), ..default() },
            Anchor(Vec2::Y * (Landmark::BURIED - 0.5)),
            Transform {
                translation: base.extend(depth::LANDMARKS + index as f32 * 0.01),
                rotation: facing(along),
                scale: Vec3::new(
                    if plan.flipped { -plan.scale } else { plan.scale },
                    plan.scale,
                    1.0,
                ),
            },
        ));
    }
}

fn light_landmarks(
    (session, dive, lighting, interpolation): (
        Res<Session>,
        Res<Dive>,
        Res<Lighting>,
        Res<Interpolation>,
    ),
    mut standing: Query<(&LandmarkSprite, &Transform, &mut Sprite)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let water = linear(dive.ocean().palette.shallows).xyz();
    let tint = Vec3::ONE.lerp(water / water.max_element().max(0.001), 0.3);
    for (LandmarkSprite(kind), place, mut sprite) in &mut standing {
        let Landmark { size, lamps, .. } = &session.catalog[*kind];
        let point = |at: Vec2| {
            let local = Vec2::new(at.x - 0.5, 1.0 - Landmark::BURIED - at.y) * *size;
            place.transform_point(local.extend(0.0)).xy()
        };
        let lit = lighting.at(point(Vec2::splat(0.5))).clamp(MIN_LIGHT, 0.75);
        sprite.color = LinearRgba::from_vec3(tint * lit).into();
        for lamp in lamps {
            let (at, radius) = (point(lamp.at), size.max_element() * place.scale.y * HALO_RADIUS);
            let flicker =
                1.0 + 0.18 * ops::sin((interpolation.seconds % 3600.0) as f32 * 1.7 + at.x);
            // Rock hides a lamp, but would not hide its halo.
            if dive.sea().terrain().field().distance(at) > 0.0 {
                shapes.back.spot(Shape::Glow, at, radius * 1.6, light(lamp.colour, 0.2 * flicker));
                shapes.back.spot(Shape::Glow, at, radius * 0.2, light(lamp.colour, 1.1 * flicker));
            }
        }
    }
}
