//! The colour and life that spread out from a sanctuary as it fills.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use rand::RngExt;
use rand::seq::IndexedRandom;
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::Progress;
use tidewell_sim::ocean::Dive;

use super::lighting::Lighting;
use super::reef::{GrowthSite, growth_sites, rng};
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::facing;
use crate::{
    AMBER, AQUA, Art, CameraView, DrawSystems, Interpolation, MINT, in_sea, light, linear,
};

/// Life reaches this many sea units, times the square root of the number of fish sheltered.
const REACH_PER_ROOT_FISH: f32 = 60.0;
/// How fast life spreads, in sea units a second.
const SPREAD_SPEED: f32 = 420.0;
/// A shoot is full grown this many sea units behind the front.
const GROWTH_DISTANCE: f32 = 260.0;
/// The colours that a shoot can have.
const TINTS: [Color; 4] = [AMBER, MINT, Color::srgb(1.0, 0.6, 0.45), AQUA];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RegrowthFront>()
        .add_systems(BuildScene, spawn_shoots.run_if(in_sea))
        .add_systems(Update, grow_shoots.in_set(DrawSystems::Scenery).run_if(in_sea));
}

/// The edge of the life that spreads from the sanctuary.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct RegrowthFront {
    /// How far from the sanctuary life has come, in sea units.
    radius: f32,
}

/// A new coral, which grows as the front passes it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Shoot"))]
struct Shoot {
    /// How far it is from the sanctuary, in sea units.
    distance: f32,
    /// Its width and height when full grown, in sea units.
    size: f32,
    tint: Color,
}

fn reach(dive: &Dive, progress: &Progress) -> f32 {
    (progress.sheltered_on(dive.planet) as f32).sqrt() * REACH_PER_ROOT_FISH
}

fn spawn_shoots(
    mut commands: Commands,
    (dive, progress, art): (Res<Dive>, Res<Progress>, Res<Art>),
    mut front: ResMut<RegrowthFront>,
) {
    front.radius = reach(&dive, &progress);
    let (Some(reef), ocean, mut rng) = (dive.sea().sanctuary, dive.ocean(), rng(&dive, 1 << 20))
    else {
        return;
    };
    let living: Vec<_> = ocean.corals.iter().filter(|it| !ocean.vents.contains(it)).collect();
    for GrowthSite { root, up, headroom, .. } in growth_sites(&dive) {
        let Some(coral) = living.choose(&mut rng).filter(|_| rng.random_bool(0.75)) else {
            continue;
        };
        let size = rng.random_range(70.0..190.0_f32).min(headroom);
        let shoot = Shoot {
            distance: root.distance(reef.at),
            size,
            tint: TINTS[rng.random_range(0..TINTS.len())],
        };
        let picture = Sprite {
            image: art.get(coral),
            custom_size: Some(Vec2::splat(size)),
            flip_x: rng.random(),
            ..default()
        };
        let place = Transform::from_translation(
            (root - up * 12.0).extend(depth::BEHIND_ROCK + 0.5 + rng.random::<f32>() * 0.01),
        );
        commands.spawn((
            shoot,
            picture,
            Anchor::BOTTOM_CENTER,
            Visibility::Hidden,
            place.with_rotation(facing(-up.perp())),
        ));
    }
}

fn grow_shoots(
    (dive, progress, lighting): (Res<Dive>, Res<Progress>, Res<Lighting>),
    (interpolation, view): (Res<Interpolation>, Res<CameraView>),
    mut front: ResMut<RegrowthFront>,
    mut shoots: Query<(&Shoot, &mut Transform, &mut Sprite, &mut Visibility)>,
    (mut particles, mut shapes): (ResMut<Particles>, ResMut<ShapeBatch>),
) {
    let (Some(reef), wanted) = (dive.sea().sanctuary, reach(&dive, &progress)) else { return };
    front.radius = wanted.min(front.radius + SPREAD_SPEED * interpolation.step);
    let spreading = smoothstep(0.0, 200.0, wanted - front.radius);
    if spreading > 0.0 {
        shapes.back.spot(
            Shape::Ring((220.0 / front.radius).min(1.0)),
            reef.at,
            front.radius,
            light(MINT, 0.22 * spreading),
        );
    }
    let seen = Rect::from_center_size(view.centre, view.size()).inflate(250.0);
    for (shoot, mut transform, mut sprite, mut visibility) in &mut shoots {
        let (grown, root) = (
            smoothstep(0.0, GROWTH_DISTANCE, front.radius - shoot.distance),
            transform.translation.xy(),
        );
        if grown == 0.0 || !seen.contains(root) {
            continue;
        }
        *visibility = Visibility::Inherited;
        transform.scale = Vec3::splat(grown);
        let lit = lighting.at(root).max(0.7) * 1.15;
        sprite.color =
            LinearRgba::from_vec3(Vec3::ONE.lerp(linear(shoot.tint).xyz(), 0.4) * lit).into();
        let crown = root + transform.up().xy() * shoot.size * grown * 0.55;
        shapes.back.spot(Shape::Glow, crown, shoot.size * grown, light(shoot.tint, 0.06));
        let count = (0.5 + 40.0 * spreading * grown * (1.0 - grown)) * interpolation.step;
        let spore = Burst::one(ParticleKind::Puff, 0.0, 2.2, light(shoot.tint, 2.2));
        particles.emit(
            Motion { position: crown, velocity: Vec2::Y * 25.0 },
            Burst { count, speed: 10.0..110.0, size: 3.0..6.0, ..spore },
        );
    }
}
