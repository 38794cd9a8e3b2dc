//! Each ocean's own hazard, and the warning that comes before it.

use std::f32::consts::PI;

use bevy::math::ops;
use bevy::prelude::*;

use super::lighting::Lighting;
use super::weather::{Thunder, bolt};
use crate::content::{Habit, Spell, Zone};
use crate::math::kepler::Motion;
use crate::math::noise::unit;
use crate::sim::ocean::Dive;
use crate::storage::Settings;
use crate::view::actors::sprite;
use crate::view::paint::{Canvas, Shape};
use crate::view::shimmer::Bender;
use crate::view::sparks::{Burst, Kind, Sparks};
use crate::view::stage::{Scenery, depth};
use crate::view::*;

#[derive(Component)]
#[require(Scenery, Transform)]
pub(super) struct Hazard {
    at: Vec2,
    was_dangerous: bool,
}

pub(super) fn spawn(mut commands: Commands, dive: Res<Dive>, art: Res<Art>) {
    let peril = &dive.ocean().hazard;
    for at in &dive.sea().hazards {
        let mut hazard = commands.spawn(Hazard { at: *at, was_dangerous: false });
        if let Some(name) = &peril.art {
            hazard.insert(sprite(&art, name, Vec2::splat(peril.radius * 2.0 + 55.0), 0.0));
        }
        // It is moved only while it is near the picture.
        hazard.insert(Transform::from_translation(at.extend(depth::BACK_PAINT + 1.0)));
    }
}

pub(super) fn show(
    (dive, moment, lens): (Res<Dive>, Res<Moment>, Res<Lens>),
    (lighting, settings): (Res<Lighting>, Res<Settings>),
    mut hazards: Query<(&mut Hazard, &mut Transform, Option<&mut Sprite>)>,
    (mut sparks, mut canvas): (ResMut<Sparks>, ResMut<Canvas>),
    mut thunder: MessageWriter<Thunder>,
    mut bender: Bender,
) {
    let (peril, seen) =
        (&dive.ocean().hazard, Rect::from_center_size(lens.centre, lens.size()).inflate(700.0));
    let (radius, seconds) = (peril.radius, moment.seconds as f32);
    for (mut hazard, mut transform, sprite) in
        hazards.iter_mut().filter(|it| seen.contains(it.0.at))
    {
        let Zone { from, to, spell } = peril.zone(hazard.at, moment.seconds, dive.level);
        let dangerous = matches!(spell, Spell::Danger(_));
        let begins = dangerous && !std::mem::replace(&mut hazard.was_dangerous, dangerous);
        hazard.was_dangerous = dangerous;
        let (mut at, mut size) = (from, 1.0);
        let rising =
            |speed: f32| Motion { position: from + Vec2::Y * 40.0, velocity: Vec2::Y * speed };
        let spray = |kind, count: f32, size, seconds, colour| Burst {
            count: count * moment.step,
            speed: 0.0..110.0,
            size,
            ..Burst::one(kind, 0.0, seconds, colour)
        };
        match (peril.habit, spell) {
            (Habit::Still | Habit::Drifts(..), _) => {
                transform.rotation = Quat::from_rotation_z(0.12 * ops::sin(seconds * 1.1 + from.x));
                let warning = light(EMBER, f32::from(peril.damage > 0.0) * 0.55);
                canvas.back.spot(Shape::Glow, from, radius * 2.4, warning);
            }
            (Habit::Falls(..), Spell::Quiet(grown)) => {
                (at.y, size) = (at.y + radius * 1.7 * (1.0 - grown), grown.max(0.01));
            }
            (Habit::Falls(drop, _), Spell::Warning(share)) => {
                at.x += ops::sin(seconds * 55.0) * 4.0 * share;
                dashes(&mut canvas, from, from - Vec2::Y * drop, share);
            }
            (Habit::Falls(..), Spell::Danger(share)) => {
                size = ((1.0 - share) * 8.0).min(1.0);
                sparks
                    .throw(rising(0.0), spray(Kind::Bubble, 40.0, 1.5..4.5, 1.2, ink(IVORY, 0.6)));
            }
            (Habit::Erupts(..), Spell::Warning(share)) => {
                canvas.back.spot(
                    Shape::Glow,
                    from + Vec2::Y * 50.0,
                    radius * 2.5,
                    light(EMBER, 3.0 * share),
                );
                dashes(&mut canvas, from, to, share);
            }
            (Habit::Erupts(height, _), Spell::Danger(share)) => {
                let (heat, tip) = (
                    Color::srgb(1.0, 0.5, 0.14),
                    to + Vec2::Y * height * sparks.between(0.3..0.45),
                );
                canvas.front.stroke(
                    Shape::Flame,
                    from,
                    tip,
                    radius * 1.5,
                    light(heat, 2.4 * (1.0 - share.powi(6))),
                );
                sparks.throw(
                    rising(height * 1.3),
                    spray(Kind::Ember, 70.0, 3.0..7.0, 0.8, light(heat, 4.0)),
                );
                bender.haze(&mut sparks, rising(height * 0.7), 130.0, 20.0 * moment.step);
            }
            (Habit::Strikes(_), Spell::Warning(share)) => {
                crackle(&mut canvas, from, radius, share, seconds)
            }
            (Habit::Strikes(_), Spell::Danger(share)) => {
                thunder.write_batch(begins.then_some(Thunder));
                bolt(&mut canvas, from.x.to_bits() % 1000, from, settings.picture.flashes.max(0.2));
                canvas.front.spot(
                    Shape::Glow,
                    from,
                    radius * 1.6,
                    light(AQUA, 4.0 * (1.0 - share) * settings.picture.flashes),
                );
                sparks.throw(
                    rising(0.0),
                    Burst {
                        speed: 200.0..700.0,
                        ..spray(Kind::Ember, 220.0, 2.0..5.0, 0.5, light(AQUA, 4.0))
                    },
                );
            }
            (Habit::Erupts(..) | Habit::Strikes(_), Spell::Quiet(_)) => {}
        }
        (transform.translation, transform.scale) =
            (at.extend(transform.translation.z), Vec3::splat(size));
        if let Some(mut sprite) = sprite {
            sprite.color = LinearRgba::gray((lighting.at(at) * 1.7).clamp(0.25, 1.3)).into();
        }
    }
}

fn dashes(canvas: &mut Canvas, from: Vec2, to: Vec2, strength: f32) {
    for dash in (1..12).map(|dash| dash as f32 / 12.0) {
        let (start, end) = (from.lerp(to, dash), from.lerp(to, dash + 0.04));
        canvas.back.stroke(Shape::Drop, start, end, 2.4, ink(EMBER, 0.3 + 0.6 * strength));
    }
}

/// Sparks creep out through the water, to the edge of what the bolt will reach.
fn crackle(canvas: &mut Canvas, centre: Vec2, radius: f32, share: f32, seconds: f32) {
    let jitter = |salt: u32| unit(salt, (seconds * 9.0) as u32) - 0.5;
    let down = |along: f32| Vec2::from_angle(-along * PI);
    canvas.back.spot(Shape::Glow, centre, radius * 1.5, light(AQUA, 0.9 * share));
    let edge =
        (0..=24).map(|step| centre + down(step as f32 / 24.0) * (radius + jitter(step) * 20.0));
    canvas.front.curve(edge, 2.6, |_| light(EMBER, 0.8 + 2.0 * share));
    for arm in 0..7 {
        let spark = (0..=8).map(|step| {
            let way = down((arm as f32 + 0.5 + jitter(arm * 9 + step + 30) * 0.6) / 7.0);
            centre + way * radius * share * step as f32 / 8.0
        });
        canvas.front.curve(spark, 1.7, |piece| light(AQUA, 2.4 - piece as f32 * 0.22));
    }
}
