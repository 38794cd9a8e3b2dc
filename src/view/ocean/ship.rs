//! The ship from the side, with its wake, its lamp and its flame.

use bevy::math::ops;
use bevy::prelude::*;

use crate::effects::Distortion;
use crate::math::kepler::Motion;
use crate::sim::combat::Cover;
use crate::sim::ocean::{Dive, Stroke, Swimmer};
use crate::sim::{EntryKind, Session, ShipCommand, Vitals};
use crate::view::actors::{facing, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::space::haze;
use crate::view::sparks::{Burst, Kind, Sparks};
use crate::view::stage::{Scenery, depth};
use crate::view::*;

/// How fast it rolls upright after turning round, per second.
const ROLLING: f32 = 9.0;

#[derive(Component)]
#[require(Scenery)]
pub(super) struct ShipSprite {
    /// 1 is upright facing right, and -1 upright facing left.
    roll: f32,
}

pub(super) fn spawn(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    let size = Vec2::new(1.0, 0.5) * session.tuning().swim.length;
    commands
        .spawn((ShipSprite { roll: 1.0 }, sprite(&art, "craft/gannet-side", size, depth::SHIP)));
}

pub(super) fn swim(
    session: Res<Session>,
    moment: Res<Moment>,
    dive: Res<Dive>,
    vitals: Res<Vitals>,
    cover: Res<Cover>,
    command: Res<ShipCommand>,
    swimmer: Single<&Swimmer>,
    ship: Single<(&mut ShipSprite, &mut Transform, &mut Sprite, &mut Visibility)>,
    mut sparks: ResMut<Sparks>,
    mut canvas: ResMut<Canvas>,
    mut distortions: MessageWriter<Distortion>,
) {
    let (mut ship, mut transform, mut sprite, mut visibility) = ship.into_inner();
    if vitals.hull <= 0.0 {
        *visibility = Visibility::Hidden;
        return;
    }
    let (at, ahead, length) = (moment.ship.position, moment.heading, session.tuning().swim.length);
    let upright = (ahead.x + 0.2 * ship.roll).signum();
    ship.roll += (upright - ship.roll).clamp(-ROLLING * moment.step, ROLLING * moment.step);
    *transform = Transform {
        translation: at.extend(depth::SHIP),
        rotation: facing(ahead),
        scale: Vec3::new(1.0, ship.roll.abs().max(0.3).copysign(ship.roll), 1.0),
    };
    let just_hit = (0.001..=session.tuning().ship.invulnerable).contains(&vitals.invulnerable)
        && vitals.hull < 1.0;
    let blink = if just_hit { 0.5 + 0.5 * ops::sin(vitals.invulnerable * 30.0) } else { 0.0 };
    sprite.color = LinearRgba::rgb(1.1 + blink, 1.05 - blink * 0.5, 1.0 - blink * 0.6).into();

    if cover.hidden {
        sprite.color = LinearRgba::new(0.55, 0.9, 0.85, 0.8).into();
    }
    if vitals.aegis > 0.0 {
        let strength = vitals.aegis.min(1.5) * (0.8 + 0.2 * ops::sin(vitals.aegis * 9.0));
        canvas.front.spot(Shape::Ring(0.45), at, length * 0.68, light(AQUA, strength));
    }
    if vitals.hull < 0.5 {
        let smoke = Burst::one(Kind::Puff, 15.0, 1.1, ink(Color::BLACK, 0.5));
        let count = 70.0 * (0.6 - vitals.hull) * moment.step;
        sparks.throw(Motion { position: at, velocity: Vec2::Y * 40.0 }, Burst { count, ..smoke });
    }

    let nozzle = Motion { position: at - ahead * length * 0.46, velocity: Vec2::ZERO };
    let (power, speed) = (moment.throttle, moment.ship.velocity.length());
    if power > 0.0 {
        let flame =
            if swimmer.submerged { 0.9 * power * power } else { 2.0 } * sparks.between(0.85..1.1);
        canvas.back.stroke(
            Shape::Flame,
            nozzle.position,
            nozzle.position - ahead * length * flame,
            length * 0.13,
            light(AQUA, 1.8),
        );
    }
    if swimmer.boosting || matches!(swimmer.stroke, Stroke::Climbing(_)) {
        let exhaust =
            Motion { position: nozzle.position - ahead * length * 0.6, velocity: -ahead * 60.0 };
        distortions.write_batch(haze(&mut sparks, exhaust, length, 40.0 * moment.step));
    }
    if let Some(aim) = command.aim.try_normalize() {
        canvas.front.stroke(
            Shape::Drop,
            at + aim * length * 0.8,
            at + aim * length,
            2.0,
            ink(AMBER, 0.8),
        );
    }

    let backward = |kind, colour, seconds| Burst {
        direction: -ahead,
        fan: 0.4,
        ..Burst::one(kind, 0.0, seconds, colour)
    };
    if swimmer.submerged {
        let count = (1.5 + 50.0 * power + speed * speed / 9000.0) * moment.step;
        let bubbles = backward(Kind::Bubble, ink(Color::srgb(0.85, 1.0, 1.0), 0.7), 1.9);
        sparks.throw(
            nozzle,
            Burst { count, speed: 20.0..60.0 + 240.0 * power, size: 1.2..4.6, ..bubbles },
        );
        let gloom = (dive.depth(at) / 1100.0).min(1.0);
        // A dark halo keeps the ship readable inside a bright school.
        canvas.back.spot(Shape::Glow, at, length * 1.1, ink(dive.ocean().palette.depths, 0.5));
        for step in 1..6 {
            let reach = step as f32 * length * 0.62;
            canvas.back.spot(
                Shape::Glow,
                at + ahead * reach,
                26.0 + reach * 0.5,
                light(Color::srgb(1.0, 0.92, 0.7), gloom * 0.42 / step as f32),
            );
        }
    } else if speed > 420.0 {
        let trail = backward(Kind::Puff, ink(Color::WHITE, 0.35), 0.9);
        sparks.throw(
            nozzle,
            Burst { count: 110.0 * moment.step, speed: 0.0..160.0, size: 9.0..22.0, ..trail },
        );
    }
    if let Stroke::Falling { kind, .. } = swimmer.stroke {
        let heat = (-dive.depth(at) / 900.0).clamp(0.0, 1.0)
            * if kind == EntryKind::Burn { 2.5 } else { 1.0 };
        let nose = at + ahead * length * 0.55;
        canvas.back.stroke(
            Shape::Flame,
            nose,
            nose - ahead * length * sparks.between(2.4..3.0),
            length * 0.42,
            light(Color::srgb(1.0, 0.55, 0.2), heat * 1.4),
        );
    }
}
