//! The ship from the side: its fin, gun and scars, and its wake, lamp and flame.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::ShipDef;
use tidewell_game::storage::Settings;
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::{Cover, Weapons};
use tidewell_sim::ocean::{Dive, SwimState, Swimmer};
use tidewell_sim::{EntryKind, FlownBy, Progress, Session, ShipCommand, Vitals};

use super::lighting::{LAMP_BEAM_LENGTH, Lighting};
use crate::distortions::Distortions;
use crate::interpolation::ShipBody;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::depth;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{CustomPlacement, DamageOverlay, DrawnFor, facing, sprite};
use crate::{
    AMBER, AQUA, Art, CameraView, DrawSystems, Interpolation, LIME, MINT, PrimaryShip, art, in_sea,
    ink, light, transition,
};

/// How much `SideViewShip::roll` can change in a second. Rolling right over is a change of 2.
const ROLL_RATE: f32 = 9.0;
/// The width of the ship's dark outline, in sea units.
const OUTLINE_WIDTH: f32 = 3.5;
/// The outline is made of this many dark copies of the hull.
const OUTLINE_COPIES: u32 = 8;

/// With two ships in the picture, neither is drawn shorter than this, in pixels at 1080p.
const MIN_PAIR_LENGTH_PIXELS: f32 = 58.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_sea)).add_systems(
        Update,
        (pose_ships, paint_aura, leave_wake).chain().in_set(DrawSystems::Ships).run_if(in_sea),
    );
}

/// The sprite of a ship in the sea.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(CustomPlacement, Name::new("Side view ship"))]
pub(super) struct SideViewShip {
    /// How it is rolled, from 1 (upright facing right) to -1 (upright facing left).
    roll: f32,
    /// The phase of its fin's stroke, in radians.
    paddle: f32,
}

/// A child sprite of the ship that turns by itself.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Ship part"))]
pub(super) enum ShipPart {
    Fin,
    Gun,
}

fn spawn(
    mut commands: Commands,
    (session, progress): (Res<Session>, Res<Progress>),
    art: Res<Art>,
    new: Query<(Entity, &FlownBy, Has<PrimaryShip>), Added<Swimmer>>,
) {
    let length = session.tuning().swim.length;
    let (hull, mount) =
        (Vec2::new(1.0, 0.5) * length, Vec3::new(0.11 * length, -0.06 * length, 0.3));
    let own = session.catalog.ship_with(&progress.fittings).map(ShipDef::side_art);
    for (ship, flown_by, is_first) in &new {
        let (body, scars) = match is_first {
            true => {
                (own.as_ref().unwrap_or(art!("craft/gannet-side")), art!("craft/gannet-side-scars"))
            }
            false => (art!("craft/petrel-side"), art!("craft/petrel-side-scars")),
        };
        commands
            .spawn((
                DrawnFor(ship),
                SideViewShip { roll: 1.0, paddle: 0.0 },
                sprite(&art, body, hull, depth::SHIP),
            ))
            .with_children(|ship| {
                for copy in 0..OUTLINE_COPIES {
                    let offset = Vec2::from_angle(
                        std::f32::consts::TAU * copy as f32 / OUTLINE_COPIES as f32,
                    ) * OUTLINE_WIDTH;
                    let picture = Sprite {
                        image: art.get(body),
                        custom_size: Some(hull),
                        color: Color::srgb(0.01, 0.03, 0.09),
                        ..default()
                    };
                    ship.spawn((picture, Transform::from_translation(offset.extend(-0.1))));
                }
                ship.spawn((DamageOverlay(flown_by.0), sprite(&art, scars, hull, 0.1)));
                ship.spawn((
                    ShipPart::Fin,
                    sprite(&art, art!("craft/gannet-fin"), Vec2::splat(length / 2.0), 0.2),
                ));
                ship.spawn((
                    ShipPart::Gun,
                    sprite(&art, art!("craft/gannet-gun"), Vec2::splat(length / 3.0), 0.0),
                ))
                .insert(Transform::from_translation(mount));
            });
    }
}

fn pose_ships(
    (session, interpolation, settings): (Res<Session>, Res<Interpolation>, Res<Settings>),
    (dive, view, progress): (Res<Dive>, Res<CameraView>, Res<Progress>),
    ships: Query<(ShipBody, &FlownBy), (Without<SideViewShip>, Without<ShipPart>)>,
    players: Query<(&Vitals, &ShipCommand, &Weapons)>,
    mut sprites: Query<(
        &DrawnFor,
        &Children,
        &mut SideViewShip,
        &mut Transform,
        &mut Sprite,
        &mut Visibility,
    )>,
    mut parts: Query<(&ShipPart, &mut Transform, &mut Sprite), Without<SideViewShip>>,
    targets: Query<&Transform, (Without<SideViewShip>, Without<ShipPart>)>,
) -> Result {
    for (drawn_for, children, mut ship, mut transform, mut sprite, mut visibility) in &mut sprites {
        let (body, flown_by) = ships.get(drawn_for.0)?;
        let (pose, (vitals, command, weapons)) =
            (interpolation.ship_pose(&body), players.get(flown_by.0)?);
        let (is_pair, is_wreck) = (interpolation.partner.is_some(), vitals.hull <= 0.0);
        let can_revive = is_pair && progress.outcome.is_none();
        let size = (MIN_PAIR_LENGTH_PIXELS * view.pixel() * f32::from(is_pair)
            / session.tuning().swim.length)
            .max(1.0);
        *visibility =
            if !is_wreck || can_revive { Visibility::Inherited } else { Visibility::Hidden };
        let (at, ahead) = (pose.motion.position, pose.drawn_heading);
        // A wreck lies on its back.
        let upright =
            if is_wreck { -ahead.x.signum() } else { (ahead.x + 0.2 * ship.roll).signum() };
        ship.roll += (upright - ship.roll)
            .clamp(-ROLL_RATE * interpolation.step, ROLL_RATE * interpolation.step);
        ship.paddle = (ship.paddle + (2.5 + 16.0 * pose.throttle) * interpolation.step)
            % std::f32::consts::TAU;
        *transform = Transform {
            translation: at.extend(depth::SHIP),
            rotation: facing(ahead),
            scale: Vec3::new(size, size * ship.roll.abs().max(0.3).copysign(ship.roll), 1.0),
        };

        let just_hit = (0.001..=session.tuning().ship.invulnerable).contains(&vitals.invulnerable)
            && vitals.hull < 1.0;
        let blink = f32::from(just_hit)
            * (0.5 + 0.5 * ops::sin(vitals.invulnerable * 18.0) * settings.video.flashes);
        // Its own lamps make up for the red that the water takes, so that it always stands out.
        let warmth = 1.0 + (dive.depth(at) / 3600.0).clamp(0.0, 0.45);
        sprite.color = LinearRgba::rgb(
            1.45 * warmth + blink,
            1.45 * warmth.powf(0.7) - blink * 0.5,
            1.4 * warmth.sqrt() - blink * 0.6,
        )
        .into();
        if is_wreck {
            sprite.color = LinearRgba::gray(0.4).into();
        }

        let locked = weapons.lock.and_then(|enemy| targets.get(enemy).ok());
        let aim =
            locked.map_or(command.aim, |enemy| enemy.translation.xy() - at).normalize_or(ahead);
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut transform, mut part_sprite)) = parts.fetch_next() {
            part_sprite.color = sprite.color;
            transform.rotation = Quat::from_rotation_z(match part {
                ShipPart::Fin => ops::sin(ship.paddle) * (0.12 + 0.5 * pose.throttle.min(0.6)),
                ShipPart::Gun => ahead.angle_to(aim) * ship.roll.signum(),
            });
        }
    }
    Ok(())
}

/// Paints what shows of the ship's state: cover, a shield, its lamp and its aim.
fn paint_aura(
    (session, interpolation, dive, lighting): (
        Res<Session>,
        Res<Interpolation>,
        Res<Dive>,
        Res<Lighting>,
    ),
    ships: Query<(ShipBody, &FlownBy, Has<PrimaryShip>)>,
    players: Query<(&Vitals, &Cover, &ShipCommand)>,
    mut shapes: ResMut<ShapeBatch>,
) -> Result {
    for (body, flown_by, is_first) in &ships {
        let (pose, (vitals, cover, command)) =
            (interpolation.ship_pose(&body), players.get(flown_by.0)?);
        let (at, ahead, length) =
            (pose.motion.position, pose.heading, session.tuning().swim.length);
        if vitals.hull <= 0.0 {
            continue;
        }
        if vitals.aegis > 0.0 {
            let strength = vitals.aegis.min(1.5) * (0.8 + 0.2 * ops::sin(vitals.aegis * 9.0));
            shapes.front.spot(Shape::Ring(0.45), at, length * 0.68, light(AQUA, strength));
        } else if cover.has_vanished() {
            // A broken ring, where the whole one means a wild school.
            for dash in (0..12).map(|dash| Vec2::from_angle(dash as f32 * 0.524)) {
                let middle = at + dash * length * 0.7;
                shapes.front.stroke(
                    Shape::Drop,
                    middle - dash.perp() * 7.0,
                    middle + dash.perp() * 7.0,
                    2.2,
                    light(MINT, 1.4),
                );
            }
        } else if cover.hidden && !session.mission.rules.is_for_sightseeing {
            shapes.front.spot(Shape::Band(0.1), at, length * 0.64, light(MINT, 0.35));
        }
        if let Some(aim) = command.aim.try_normalize() {
            shapes.front.stroke(
                Shape::Drop,
                at + aim * length * 0.8,
                at + aim * length,
                2.0,
                ink(if is_first { AMBER } else { LIME }, 0.8),
            );
        }
        let wet = smoothstep(0.0, 60.0, dive.depth(at));
        // A shadow that hugs the hull keeps it readable inside a bright school.
        let keel = pose.drawn_heading * length * 0.3;
        shapes.back.stroke(
            Shape::Glow,
            at - keel,
            at + keel * 0.6,
            length * 1.15,
            ink(dive.ocean().palette.depths, 0.8 * smoothstep(-25.0, 45.0, dive.depth(at))),
        );
        let (nose, lamp) = (at + ahead * length * 0.4, Color::srgb(1.0, 0.92, 0.7));
        let gloom = (1.0 - lighting.day(at.y)) * wet;
        shapes.back.stroke(
            Shape::Beam,
            nose,
            nose + ahead * LAMP_BEAM_LENGTH * 0.85,
            LAMP_BEAM_LENGTH * 0.36,
            light(lamp, 0.2 * gloom * gloom),
        );
        shapes.front.spot(Shape::Glow, nose, 16.0, light(lamp, 3.0 * gloom));
    }
    Ok(())
}

fn leave_wake(
    (session, interpolation, dive): (Res<Session>, Res<Interpolation>, Res<Dive>),
    ships: Query<(ShipBody, &FlownBy, &Swimmer)>,
    players: Query<&Vitals>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: Distortions,
) -> Result {
    for (body, flown_by, swimmer) in &ships {
        let (pose, vitals) = (interpolation.ship_pose(&body), players.get(flown_by.0)?);
        let (at, ahead, length) =
            (pose.motion.position, pose.drawn_heading, session.tuning().swim.length);
        if vitals.hull <= 0.0 {
            continue;
        } else if vitals.hull < 0.5 {
            let smoke = Burst::one(ParticleKind::Puff, 15.0, 1.1, ink(Color::BLACK, 0.5));
            let count = 70.0 * (0.6 - vitals.hull) * interpolation.step;
            particles
                .emit(Motion { position: at, velocity: Vec2::Y * 40.0 }, Burst { count, ..smoke });
        }
        let nozzle = Motion { position: at - ahead * length * 0.46, velocity: Vec2::ZERO };
        let (power, speed) = (pose.throttle, pose.motion.velocity.length());
        if power > 0.0 {
            let flame = if swimmer.submerged { 0.9 * power * power } else { 2.0 }
                * particles.random_in(0.85..1.1);
            let layer = if swimmer.submerged { &mut shapes.back } else { &mut shapes.front };
            let tip = nozzle.position - ahead * length * flame;
            layer.stroke(Shape::Flame, nozzle.position, tip, length * 0.13, light(AQUA, 1.8));
        }
        if swimmer.boosting || matches!(swimmer.state, SwimState::Climbing(_)) {
            let exhaust = Motion {
                position: nozzle.position - ahead * length * 0.6,
                velocity: -ahead * 60.0,
            };
            distortions.haze(&mut particles, exhaust, length, 40.0 * interpolation.step);
        }

        let backward = |kind, colour, seconds| Burst {
            direction: -ahead,
            fan: 0.4,
            ..Burst::one(kind, 0.0, seconds, colour)
        };
        if swimmer.submerged {
            let count = (1.5 + 50.0 * power + speed * speed / 9000.0) * interpolation.step;
            let bubbles =
                backward(ParticleKind::Bubble, ink(Color::srgb(0.85, 1.0, 1.0), 0.7), 1.9);
            particles.emit(
                nozzle,
                Burst { count, speed: 20.0..60.0 + 240.0 * power, size: 1.2..4.6, ..bubbles },
            );
        } else if speed > 420.0 && !matches!(swimmer.state, SwimState::Falling { .. }) {
            let trail = backward(ParticleKind::Puff, ink(Color::WHITE, 0.35), 0.9);
            particles.emit(
                nozzle,
                Burst {
                    count: 110.0 * interpolation.step,
                    speed: 0.0..160.0,
                    size: 9.0..22.0,
                    ..trail
                },
            );
        }
        if let SwimState::Falling { kind, .. } = swimmer.state {
            let heat = (-dive.depth(at) / 900.0).clamp(0.0, 1.0)
                * if kind == EntryKind::Burn { 2.5 } else { 1.0 };
            transition::paint_entry_fire(&mut shapes, at, ahead, length, heat);
        }
    }
    Ok(())
}
