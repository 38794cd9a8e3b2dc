//! The ship from the side: its fin, gun and scars, and its wake, lamp and flame.

use bevy::math::ops;
use bevy::prelude::*;

use super::lighting::{BEAM, Lighting};
use crate::flow::{Aquarium, Screen, Tab};
use crate::math::ease::smoothstep;
use crate::math::kepler::Motion;
use crate::sim::combat::{Armament, Cover};
use crate::sim::ocean::{Dive, Stroke, Swimmer};
use crate::sim::{EntryKind, Session, ShipCommand, Vitals};
use crate::storage::Settings;
use crate::view::actors::{Scars, facing, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::shimmer::Bender;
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
    /// The phase of its fin's stroke, in radians.
    paddle: f32,
}

#[derive(Component)]
pub(super) enum Part {
    Fin,
    Gun,
}

pub(super) fn spawn(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    let length = session.tuning().swim.length;
    let (hull, mount) =
        (Vec2::new(1.0, 0.5) * length, Vec3::new(0.11 * length, -0.06 * length, 0.3));
    commands
        .spawn((
            ShipSprite { roll: 1.0, paddle: 0.0 },
            sprite(&art, "craft/gannet-side", hull, depth::SHIP),
        ))
        .with_children(|ship| {
            ship.spawn((Scars::Ship, sprite(&art, "craft/gannet-side-scars", hull, 0.1)));
            ship.spawn((
                Part::Fin,
                sprite(&art, "craft/gannet-fin", Vec2::splat(length / 2.0), 0.2),
            ));
            ship.spawn((
                Part::Gun,
                sprite(&art, "craft/gannet-gun", Vec2::splat(length / 3.0), 0.0),
            ))
            .insert(Transform::from_translation(mount));
        });
}

pub(super) fn pose(
    (session, moment, settings): (Res<Session>, Res<Moment>, Res<Settings>),
    (vitals, command, armament): (Res<Vitals>, Res<ShipCommand>, Res<Armament>),
    dive: Res<Dive>,
    ship: Single<(&mut ShipSprite, &mut Transform, &mut Sprite, &mut Visibility)>,
    mut parts: Query<(&Part, &mut Transform, &mut Sprite), Without<ShipSprite>>,
    targets: Query<&Transform, (Without<ShipSprite>, Without<Part>)>,
) {
    let (mut ship, mut transform, mut sprite, mut visibility) = ship.into_inner();
    *visibility = if vitals.hull > 0.0 { Visibility::Inherited } else { Visibility::Hidden };
    let (at, ahead) = (moment.ship.position, moment.drawn_heading);
    let upright = (ahead.x + 0.2 * ship.roll).signum();
    ship.roll += (upright - ship.roll).clamp(-ROLLING * moment.step, ROLLING * moment.step);
    ship.paddle =
        (ship.paddle + (2.5 + 16.0 * moment.throttle) * moment.step) % std::f32::consts::TAU;
    *transform = Transform {
        translation: at.extend(depth::SHIP),
        rotation: facing(ahead),
        scale: Vec3::new(1.0, ship.roll.abs().max(0.3).copysign(ship.roll), 1.0),
    };

    let just_hit = (0.001..=session.tuning().ship.invulnerable).contains(&vitals.invulnerable)
        && vitals.hull < 1.0;
    let blink = f32::from(just_hit)
        * (0.5 + 0.5 * ops::sin(vitals.invulnerable * 18.0) * settings.picture.flashes);
    // Its own lamps make up for the red that the water takes, so that it always stands out.
    let warmth = 1.0 + (dive.depth(at) / 2400.0).clamp(0.0, 0.7);
    sprite.color = LinearRgba::rgb(
        1.1 * warmth + blink,
        1.1 * warmth.powf(0.7) - blink * 0.5,
        1.05 * warmth.sqrt() - blink * 0.6,
    )
    .into();

    let locked = armament.lock.and_then(|enemy| targets.get(enemy).ok());
    let aim = locked.map_or(command.aim, |enemy| enemy.translation.xy() - at).normalize_or(ahead);
    for (part, mut transform, mut part_sprite) in &mut parts {
        part_sprite.color = sprite.color;
        transform.rotation = Quat::from_rotation_z(match part {
            Part::Fin => ops::sin(ship.paddle) * (0.12 + 0.5 * moment.throttle.min(0.6)),
            Part::Gun => ahead.angle_to(aim) * ship.roll.signum(),
        });
    }
}

/// What shows of the ship's state: cover, a shield, its lamp and its aim.
pub(super) fn paint_aura(
    (session, moment, dive, lighting): (Res<Session>, Res<Moment>, Res<Dive>, Res<Lighting>),
    (vitals, cover, command): (Res<Vitals>, Res<Cover>, Res<ShipCommand>),
    mut canvas: ResMut<Canvas>,
) {
    let (at, ahead, length) = (moment.ship.position, moment.heading, session.tuning().swim.length);
    if vitals.hull <= 0.0 {
        return;
    }
    if vitals.aegis > 0.0 {
        let strength = vitals.aegis.min(1.5) * (0.8 + 0.2 * ops::sin(vitals.aegis * 9.0));
        canvas.front.spot(Shape::Ring(0.45), at, length * 0.68, light(AQUA, strength));
    } else if cover.hidden && !session.mission.peaceful {
        canvas.front.spot(Shape::Band(0.1), at, length * 0.64, light(MINT, 0.35));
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
    let wet = smoothstep(0.0, 60.0, dive.depth(at));
    // A dark halo keeps the ship readable inside a bright school.
    canvas.back.spot(Shape::Glow, at, length * 1.2, ink(dive.ocean().palette.depths, 0.6 * wet));
    let (nose, lamp) = (at + ahead * length * 0.4, Color::srgb(1.0, 0.92, 0.7));
    let gloom = (1.0 - lighting.day(at.y)) * wet;
    canvas.back.stroke(
        Shape::Beam,
        nose,
        nose + ahead * BEAM * 0.85,
        BEAM * 0.36,
        light(lamp, 0.3 * gloom),
    );
    canvas.front.spot(Shape::Glow, nose, 16.0, light(lamp, 3.0 * gloom));
}

pub(super) fn leave_wake(
    (session, moment, dive, vitals): (Res<Session>, Res<Moment>, Res<Dive>, Res<Vitals>),
    swimmer: Single<&Swimmer>,
    mut sparks: ResMut<Sparks>,
    mut canvas: ResMut<Canvas>,
    mut bender: Bender,
) {
    let (at, ahead, length) =
        (moment.ship.position, moment.drawn_heading, session.tuning().swim.length);
    if vitals.hull <= 0.0 {
        return;
    } else if vitals.hull < 0.5 {
        let smoke = Burst::one(Kind::Puff, 15.0, 1.1, ink(Color::BLACK, 0.5));
        let count = 70.0 * (0.6 - vitals.hull) * moment.step;
        sparks.throw(Motion { position: at, velocity: Vec2::Y * 40.0 }, Burst { count, ..smoke });
    }
    let nozzle = Motion { position: at - ahead * length * 0.46, velocity: Vec2::ZERO };
    let (power, speed) = (moment.throttle, moment.ship.velocity.length());
    if power > 0.0 {
        let flame =
            if swimmer.submerged { 0.9 * power * power } else { 2.0 } * sparks.between(0.85..1.1);
        let layer = if swimmer.submerged { &mut canvas.back } else { &mut canvas.front };
        let tip = nozzle.position - ahead * length * flame;
        layer.stroke(Shape::Flame, nozzle.position, tip, length * 0.13, light(AQUA, 1.8));
    }
    if swimmer.boosting || matches!(swimmer.stroke, Stroke::Climbing(_)) {
        let exhaust =
            Motion { position: nozzle.position - ahead * length * 0.6, velocity: -ahead * 60.0 };
        bender.haze(&mut sparks, exhaust, length, 40.0 * moment.step);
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
        veil::paint_entry_fire(
            &mut canvas,
            at,
            moment.ship.velocity,
            length * sparks.between(0.9..1.1),
            heat,
        );
    }
}

/// Gives the Aquarium's displacement sliders something to act on.
pub(super) fn demonstrate(
    (aquarium, screen, moment): (Res<Aquarium>, Res<State<Screen>>, Res<Moment>),
    mut wait: Local<f32>,
    mut sparks: ResMut<Sparks>,
    mut bender: Bender,
) {
    if **screen == Screen::Tank && aquarium.tab == Tab::Displacement {
        let from = Motion { velocity: Vec2::ZERO, ..moment.ship };
        bender.haze(
            &mut sparks,
            Motion { velocity: -moment.heading * 200.0, ..from },
            110.0,
            30.0 * moment.step,
        );
        *wait -= moment.step;
        if *wait <= 0.0 {
            *wait = 1.5;
            bender.ring(from, 700.0, 1.5, 22.0);
        }
    }
}
