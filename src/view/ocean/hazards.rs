//! Each kind of hazard, and the warning that comes before it.

use std::f32::consts::PI;

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{HazardMotion, HazardPhase, HazardZone};
use tidewell_game::storage::Settings;
use tidewell_math::kepler::Motion;
use tidewell_math::noise::unit;
use tidewell_sim::Session;
use tidewell_sim::ocean::{Dive, Hazard};

use super::lighting::Lighting;
use super::weather::{Thunder, paint_bolt};
use crate::distortions::Distortions;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::depth;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{DrawnFor, sprite};
use crate::{AQUA, Art, CameraView, DrawSystems, EMBER, IVORY, Interpolation, in_sea, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_sea))
        .add_systems(Update, show_hazards.in_set(DrawSystems::Actors).run_if(in_sea));
}

/// The entity that draws a hazard.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Transform, Visibility, Name::new("Hazard sprite"))]
struct HazardSprite {
    /// Whether it was dangerous when last drawn, so that a strike thunders only once.
    was_dangerous: bool,
}

fn spawn(
    mut commands: Commands,
    (session, art): (Res<Session>, Res<Art>),
    new: Query<(Entity, &Hazard), Added<Hazard>>,
) {
    for (entity, hazard) in &new {
        let spec = &session.catalog[hazard.kind];
        let mut drawn = commands.spawn((DrawnFor(entity), HazardSprite::default()));
        if let Some(name) = &spec.art {
            drawn.insert(sprite(&art, name, Vec2::splat(spec.radius * 2.0 + 55.0), 0.0));
        }
        // It is moved only while it is near the picture.
        drawn.insert(Transform::from_translation(hazard.at.extend(depth::BACK_SHAPES + 1.0)));
    }
}

fn show_hazards(
    (dive, interpolation, view): (Res<Dive>, Res<Interpolation>, Res<CameraView>),
    (session, lighting, settings): (Res<Session>, Res<Lighting>, Res<Settings>),
    placed: Query<&Hazard>,
    mut hazards: Query<(&DrawnFor, &mut HazardSprite, &mut Transform, Option<&mut Sprite>)>,
    (mut particles, mut shapes): (ResMut<Particles>, ResMut<ShapeBatch>),
    mut thunder: MessageWriter<Thunder>,
    mut distortions: Distortions,
) {
    let seen = Rect::from_center_size(view.centre, view.size()).inflate(700.0);
    let seconds = interpolation.seconds as f32;
    for (drawn_for, mut hazard, mut transform, sprite) in &mut hazards {
        let Some(placed) = placed.get(drawn_for.0).ok().filter(|it| seen.contains(it.at)) else {
            continue;
        };
        let spec = &session.catalog[placed.kind];
        let radius = spec.radius;
        let HazardZone { from, to, phase } =
            placed.zone(&session.catalog, &dive, interpolation.seconds);
        let dangerous = matches!(phase, HazardPhase::Danger(_));
        let begins = dangerous && !std::mem::replace(&mut hazard.was_dangerous, dangerous);
        hazard.was_dangerous = dangerous;
        let (mut at, mut size) = (from, 1.0);
        let rising =
            |speed: f32| Motion { position: from + Vec2::Y * 40.0, velocity: Vec2::Y * speed };
        let spray = |kind, count: f32, size, seconds, colour| Burst {
            count: count * interpolation.step,
            speed: 0.0..110.0,
            size,
            ..Burst::one(kind, 0.0, seconds, colour)
        };
        match (spec.motion, phase) {
            (HazardMotion::Still | HazardMotion::Drifts(..), _) => {
                transform.rotation = Quat::from_rotation_z(0.12 * ops::sin(seconds * 1.1 + from.x));
                let warning = light(EMBER, f32::from(spec.damage > 0.0) * 0.55);
                shapes.back.spot(Shape::Glow, from, radius * 2.4, warning);
            }
            (HazardMotion::Falls(..), HazardPhase::Quiet(grown)) => {
                at.y += radius * 1.7 * (1.0 - grown);
                size = grown.max(0.01);
            }
            (HazardMotion::Falls(drop, _), HazardPhase::Warning(share)) => {
                at.x += ops::sin(seconds * 55.0) * 4.0 * share;
                paint_warning_line(&mut shapes, from, from - Vec2::Y * drop, share);
            }
            (HazardMotion::Falls(..), HazardPhase::Danger(share)) => {
                size = ((1.0 - share) * 8.0).min(1.0);
                particles.emit(
                    rising(0.0),
                    spray(ParticleKind::Bubble, 40.0, 1.5..4.5, 1.2, ink(IVORY, 0.6)),
                );
            }
            (HazardMotion::Erupts(..), HazardPhase::Warning(share)) => {
                shapes.back.spot(
                    Shape::Glow,
                    from + Vec2::Y * 50.0,
                    radius * 2.5,
                    light(EMBER, 3.0 * share),
                );
                paint_warning_line(&mut shapes, from, to, share);
            }
            (HazardMotion::Erupts(height, _), HazardPhase::Danger(share)) => {
                let (heat, tip) = (
                    Color::srgb(1.0, 0.5, 0.14),
                    to + Vec2::Y * height * particles.random_in(0.3..0.45),
                );
                shapes.front.stroke(
                    Shape::Flame,
                    from,
                    tip,
                    radius * 1.5,
                    light(heat, 2.4 * (1.0 - share.powi(6))),
                );
                particles.emit(
                    rising(height * 1.3),
                    spray(ParticleKind::Ember, 70.0, 3.0..7.0, 0.8, light(heat, 4.0)),
                );
                distortions.haze(
                    &mut particles,
                    rising(height * 0.7),
                    130.0,
                    20.0 * interpolation.step,
                );
            }
            (HazardMotion::Strikes(_), HazardPhase::Warning(share)) => {
                paint_strike_warning(&mut shapes, from, radius, share, seconds)
            }
            (HazardMotion::Strikes(_), HazardPhase::Danger(share)) => {
                thunder.write_batch(begins.then_some(Thunder));
                paint_bolt(
                    &mut shapes,
                    from.x.to_bits() % 1000,
                    from,
                    settings.video.flashes.max(0.2),
                );
                shapes.front.spot(
                    Shape::Glow,
                    from,
                    radius * 1.6,
                    light(AQUA, 4.0 * (1.0 - share) * settings.video.flashes),
                );
                particles.emit(
                    rising(0.0),
                    Burst {
                        speed: 200.0..700.0,
                        ..spray(ParticleKind::Ember, 220.0, 2.0..5.0, 0.5, light(AQUA, 4.0))
                    },
                );
            }
            (HazardMotion::Erupts(..) | HazardMotion::Strikes(_), HazardPhase::Quiet(_)) => {}
        }
        transform.translation = at.extend(transform.translation.z);
        transform.scale = Vec3::splat(size);
        if let Some(mut sprite) = sprite {
            sprite.color = LinearRgba::gray((lighting.at(at) * 1.7).clamp(0.25, 1.3)).into();
        }
    }
}

fn paint_warning_line(shapes: &mut ShapeBatch, from: Vec2, to: Vec2, strength: f32) {
    for dash in (1..12).map(|dash| dash as f32 / 12.0) {
        let (start, end) = (from.lerp(to, dash), from.lerp(to, dash + 0.04));
        shapes.back.stroke(Shape::Drop, start, end, 2.4, ink(EMBER, 0.3 + 0.6 * strength));
    }
}

/// Sparks creep out through the water, to the edge of what the bolt will reach.
fn paint_strike_warning(
    shapes: &mut ShapeBatch,
    centre: Vec2,
    radius: f32,
    share: f32,
    seconds: f32,
) {
    let jitter = |salt: u32| unit(salt, (seconds * 9.0) as u32) - 0.5;
    let down = |along: f32| Vec2::from_angle(-along * PI);
    shapes.back.spot(Shape::Glow, centre, radius * 1.5, light(AQUA, 0.9 * share));
    shapes.back.spot(Shape::Ring(0.3), centre, radius, light(EMBER, 0.12 + 0.4 * share));
    let edge = (0..=40)
        .map(|step| centre + down(step as f32 / 40.0) * (radius - (step % 2) as f32 * 13.0));
    shapes.front.curve(edge, 2.0, |_| light(EMBER, 0.5 + 2.0 * share));
    for arm in 0..7 {
        let spark = (0..=8).map(|step| {
            let way = down((arm as f32 + 0.5 + jitter(arm * 9 + step + 30) * 0.6) / 7.0);
            centre + way * radius * share * step as f32 / 8.0
        });
        shapes.front.curve(spark, 1.7, |piece| light(AQUA, 2.4 - piece as f32 * 0.22));
    }
}
