//! The cache that holds a sea's secret, and its cover.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{AssetName, Catalog, SecretLock};
use tidewell_sim::Session;
use tidewell_sim::ocean::{Dive, SecretCache};

use super::lighting::Lighting;
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::sprite;
use crate::{AMBER, Art, DrawSystems, Interpolation, art, in_sea, light};

/// How wide the cache is drawn, in sea units.
const SIZE: f32 = 170.0;
/// It settles on rock that is within this many sea units below it.
const LONGEST_DROP: f32 = 160.0;
/// The share of its picture's height that is above the ground, counted from the middle.
const FOOT_SHARE: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea))
        .add_systems(Update, show_state.in_set(DrawSystems::Scenery).run_if(in_sea));
}

/// One of the pictures that a cache is drawn with.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Cache picture"))]
enum CachePicture {
    Shut,
    Open,
    Cover,
}

fn cover_art<'a>(lock: &SecretLock, catalog: &'a Catalog) -> Option<&'a AssetName> {
    match lock {
        SecretLock::Trait(key) => catalog[key.id].opens.as_ref().map(|cover| &cover.art),
        SecretLock::Shockwave => Some(art!("secrets/cover-rubble")),
        SecretLock::Tide => Some(art!("secrets/cover-float")),
    }
}

fn spawn(mut commands: Commands, session: Res<Session>, dive: Res<Dive>, art: Res<Art>) {
    let Some(secret) = &dive.sea().secret else { return };
    let rock = dive.bedrock().terrain().field();
    let drops = (0..LONGEST_DROP as u32).step_by(4).map(|drop| secret.at - Vec2::Y * drop as f32);
    let ground = drops.into_iter().find(|at| rock.distance(*at) <= 0.0);
    let at = ground.map_or(secret.at, |ground| ground + Vec2::Y * SIZE * FOOT_SHARE);
    let pictures = [
        (CachePicture::Shut, Some(art!("secrets/cache"))),
        (CachePicture::Open, Some(art!("secrets/cache-open"))),
        (CachePicture::Cover, cover_art(&secret.lock, &session.catalog)),
    ];
    for (layer, (picture, name)) in pictures.into_iter().enumerate() {
        let Some(name) = name else { continue };
        let depth = depth::ON_ROCK + 1.0 + layer as f32 * 0.01;
        commands
            .spawn((picture, sprite(&art, name, Vec2::splat(SIZE), depth)))
            .insert(Transform::from_translation(at.extend(depth)));
    }
}

fn show_state(
    (lighting, interpolation): (Res<Lighting>, Res<Interpolation>),
    cache: Single<&SecretCache>,
    mut pictures: Query<(&CachePicture, &Transform, &mut Sprite)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (picture, transform, mut sprite) in &mut pictures {
        let at = transform.translation.xy();
        let is_shown = match picture {
            CachePicture::Shut => !cache.is_open,
            CachePicture::Open => cache.is_open,
            CachePicture::Cover => !cache.is_uncovered,
        };
        sprite.color =
            LinearRgba::gray(lighting.at(at).max(0.6)).with_alpha(is_shown.into()).into();
        if is_shown && matches!(picture, CachePicture::Shut) {
            // A glint now and then is all that gives it away.
            let glint = ops::sin((interpolation.seconds % 600.0) as f32 * 2.0).max(0.0).powi(8);
            let star = at + Vec2::new(30.0, 22.0);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                shapes.front.stroke(
                    Shape::Flame,
                    star,
                    star + way * 34.0 * glint,
                    3.0,
                    light(AMBER, 3.0 * glint),
                );
            }
        }
    }
}
