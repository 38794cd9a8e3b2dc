//! The sanctuary: a bare frame, which flowers as fish are brought to it.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::Progress;
use tidewell_sim::ocean::Dive;

use super::lighting::Lighting;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::sprite;
use crate::{AMBER, Art, AssetName, DrawSystems, Interpolation, art, in_sea, light};

/// The pictures of the bare frame, and of what grows on it in turn.
pub const SANCTUARY_ART: [&AssetName; 4] = [
    art!("landmarks/sanctuary"),
    art!("landmarks/sanctuary-1"),
    art!("landmarks/sanctuary-2"),
    art!("landmarks/sanctuary-3"),
];
/// When each of those pictures shows. The frame's numbers are negative, so it always does.
const STAGES: [FishRange; 4] = [
    FishRange { first: -2.0, full: -1.0 },
    FishRange { first: 0.0, full: 120.0 },
    FishRange { first: 150.0, full: 450.0 },
    FishRange { first: 500.0, full: 900.0 },
];
/// The pictures' width and height, in radii of the sanctuary.
const SIZE: Vec2 = Vec2::new(4.0, 3.0);
/// How fast growth catches up with the fish, per second.
const GROWTH_RATE: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea)).add_systems(
        Update,
        (grow_stages, paint_glow).chain().in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// The numbers of sheltered fish over which a stage grows.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct FishRange {
    /// The number at which it begins to show.
    first: f32,
    /// The number at which it is full grown.
    full: f32,
}

/// The sprite of one stage of the sanctuary's growth.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped)]
struct Growth {
    fish: FishRange,
    /// How far it has grown, from 0 to 1.
    grown: f32,
}

/// How far a stage should have grown with the fish that are sheltered here, from 0 to 1.
fn growth(FishRange { first, full }: FishRange, dive: &Dive, progress: &Progress) -> f32 {
    smoothstep(first, full, progress.sheltered_on(dive.planet) as f32)
}

fn spawn(mut commands: Commands, (dive, progress, art): (Res<Dive>, Res<Progress>, Res<Art>)) {
    let Some(reef) = dive.sea().sanctuary else { return };
    for (index, (name, fish)) in SANCTUARY_ART.into_iter().zip(STAGES).enumerate() {
        let stage = Growth { fish, grown: growth(fish, &dive, &progress) };
        let depth = depth::BEHIND_ROCK + 1.0 + index as f32 * 0.01;
        commands.spawn((stage, sprite(&art, name, SIZE * reef.radius, depth)));
    }
}

fn grow_stages(
    (dive, progress, lighting, interpolation): (
        Res<Dive>,
        Res<Progress>,
        Res<Lighting>,
        Res<Interpolation>,
    ),
    mut stages: Query<(&mut Growth, &mut Transform, &mut Sprite)>,
) {
    let Some(reef) = dive.sea().sanctuary else { return };
    let swell = (interpolation.seconds * 0.5).sin() as f32;
    for (mut stage, mut transform, mut sprite) in &mut stages {
        let wanted = growth(stage.fish, &dive, &progress);
        stage.grown.smooth_nudge(&wanted, GROWTH_RATE, interpolation.step);
        // It blazes while it is coming out.
        let lit = lighting.at(reef.at).clamp(0.8, 1.0) + 2.0 * (wanted - stage.grown).max(0.0);
        sprite.color = LinearRgba::gray(lit).with_alpha((stage.grown * 3.0).min(1.0)).into();
        *transform = Transform {
            translation: (reef.at + Vec2::Y * swell * 5.0).extend(transform.translation.z),
            rotation: Quat::from_rotation_z(swell * 0.015),
            scale: Vec3::splat(0.86 + 0.14 * stage.grown.sqrt()),
        };
    }
}

fn paint_glow(
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    stages: Query<&Growth>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let Some(reef) = dive.sea().sanctuary else { return };
    let life: f32 = stages.iter().map(|stage| stage.grown / STAGES.len() as f32).sum();
    let breath = 1.0 + 0.2 * ops::sin(interpolation.seconds as f32 * 1.3);
    shapes.back.spot(Shape::Ring(0.16), reef.at, reef.radius * 0.94, light(AMBER, 0.3 * breath));
    shapes.back.spot(Shape::Glow, reef.at, reef.radius * 2.6, light(AMBER, 0.07 * life * breath));
    let position = reef.at + particles.random_direction() * reef.radius * 1.15;
    let mote = Burst {
        count: 30.0 * life * interpolation.step,
        speed: 5.0..40.0,
        size: 3.0..7.0,
        ..Burst::one(ParticleKind::Puff, 0.0, 2.6, light(AMBER, 2.0))
    };
    particles.emit(Motion { position, velocity: Vec2::Y * 12.0 }, mote);
}
