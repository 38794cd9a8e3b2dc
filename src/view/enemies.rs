//! Enemies, which look the same in both views: their bodies, moving parts and wounds.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{BehaviourKind, EnemyKind, Movement, PictureTurning};
use tidewell_game::storage::Settings;
use tidewell_math::ease::catch_up;
use tidewell_math::kepler::Motion;
use tidewell_math::noise::unit;
use tidewell_sim::behaviours::{Gun, SwimAi};
use tidewell_sim::combat::{Enemy, Health, Staggered, Tactics, Weapons};
use tidewell_sim::{BodyMotion, Heading, Session};

use super::ocean::Lighting;
use super::particles::{Burst, ParticleKind, Particles};
use super::scene::depth;
use super::shape_batch::{Shape, ShapeBatch};
use super::sprites::{DrawnFor, DrawnWith, facing, paint_bar, sprite};
use super::{
    AMBER, AQUA, Art, CameraView, DrawSystems, EMBER, HOSTILE, IVORY, Interpolation, ink, light,
};

/// An enemy is enlarged until it is this many pixels wide at 1080p.
const MIN_WIDTH_PIXELS: f32 = 48.0;
/// An enemy is enlarged by no more than this many times. Otherwise, seen from across the system, it
/// would hide its planet.
const MAX_ENLARGEMENT: f32 = 4.0;
/// An enemy narrower than this many sea units could be mistaken for a fish, so it gets barbs.
const FISH_LIKE_WIDTH: f32 = 100.0;
/// How much an enemy's `Facing` can change in a second. Turning right round is a change of 2.
const FLIP_RATE: f32 = 6.0;
/// The colour of the ice on a frozen machine.
const FROST: Color = Color::srgb(0.55, 1.0, 0.95);
/// The colour of the fire on a burning machine.
const FLAME: Color = Color::srgb(1.0, 0.62, 0.24);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            spawn_sprites.in_set(DrawSystems::Spawn),
            (pose_enemies, show_state, show_staggered, paint_locks)
                .chain()
                .in_set(DrawSystems::Actors),
        ),
    );
}

/// Which way an enemy's sprite faces, from 1 for right to -1 for left.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Facing(f32);

/// The sprite of an enemy's moving part, with the way in which it moves.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Limb sprite"))]
struct LimbSprite(Movement);

/// The width at which an enemy is drawn, in world units.
pub(super) fn drawn_width(kind: &EnemyKind, view: &CameraView) -> f32 {
    (MIN_WIDTH_PIXELS * view.pixel()).clamp(kind.width, kind.width * MAX_ENLARGEMENT)
}

fn spawn_sprites(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    new: Query<(Entity, &Enemy, &Heading), Added<Enemy>>,
) {
    for (entity, enemy, heading) in &new {
        let kind = &session.catalog[enemy.kind];
        // Small ones pass in front of large ones.
        let z = depth::ACTORS - kind.width / 500.0;
        let body = sprite(&art, &kind.art, Vec2::splat(kind.width), z);
        let mut actor = commands.spawn((DrawnFor(entity), Facing(heading.x.signum()), body));
        for (order, limb) in (1..).zip(&kind.limbs) {
            let behind = matches!(limb.moves, Movement::Screw | Movement::Wag);
            let z = if behind { -0.01 } else { 0.01 * order as f32 };
            actor.with_children(|actor| {
                actor
                    .spawn((
                        LimbSprite(limb.moves),
                        sprite(&art, &limb.art, limb.size * kind.width, z),
                    ))
                    .insert(Transform::from_translation((limb.at * kind.width).extend(z)));
            });
        }
    }
}

fn pose_enemies(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    enemies: Query<(&Enemy, &Heading, Option<&Gun>)>,
    mut actors: Query<(&DrawnFor, &mut Facing, &mut Transform, Option<&Children>)>,
    mut parts: Query<(&LimbSprite, &mut Transform), Without<DrawnFor>>,
) {
    let cycle = |rate: f64| (interpolation.seconds * rate % std::f64::consts::TAU) as f32;
    for (drawn_for, mut side, mut transform, children) in &mut actors {
        let Ok((enemy, heading, gun)) = enemies.get(drawn_for.0) else { continue };
        let (kind, aim) = (&session.catalog[enemy.kind], gun.map_or(**heading, |gun| gun.aim));
        let turn = FLIP_RATE * interpolation.step;
        side.0 += ((heading.x + 0.2 * side.0).signum() - side.0).clamp(-turn, turn);
        // A big one would look like paper edge-on, so it only narrows a little.
        let flip = side.0.abs().max((kind.width / 600.0).clamp(0.25, 0.8)).copysign(side.0);
        let (rotation, scale) = match kind.stance {
            PictureTurning::Fixed => (Quat::IDENTITY, Vec2::ONE),
            PictureTurning::Free => (
                facing(if kind.flies() { aim } else { **heading }),
                Vec2::new(1.0, if kind.flies() { 1.0 } else { flip }),
            ),
            PictureTurning::Level => {
                (Quat::from_rotation_z(heading.y * 0.22 * side.0), Vec2::new(flip, 1.0))
            }
        };
        transform.rotation = transform.rotation.slerp(rotation, catch_up(25.0, interpolation.step));
        transform.scale = (scale * drawn_width(kind, &view) / kind.width).extend(1.0);

        let mut parts = parts.iter_many_mut(children.into_iter().flatten());
        while let Some((LimbSprite(moves), mut part)) = parts.fetch_next() {
            match moves {
                Movement::Aim => part.rotation = facing(aim),
                _ if !enemy.is_awake() => {}
                Movement::Spin => part.rotation = Quat::from_rotation_z(cycle(7.0)),
                Movement::Screw => part.scale.y = ops::cos(cycle(17.0)),
                Movement::Rotor => part.scale.x = ops::cos(cycle(31.0)),
                Movement::Wag => part.rotation = Quat::from_rotation_z(0.3 * ops::sin(cycle(9.0))),
            }
        }
    }
}

/// Hits flash, plates open, a stunned enemy crackles and a wounded one smokes.
fn show_state(
    (session, interpolation, view, art): (
        Res<Session>,
        Res<Interpolation>,
        Res<CameraView>,
        Res<Art>,
    ),
    (settings, lighting): (Res<Settings>, Option<Res<Lighting>>),
    enemies: Query<(&Enemy, &Health, &Tactics, &Heading, BodyMotion, Has<SwimAi>)>,
    mut actors: Query<(&DrawnFor, &Transform, &mut Sprite)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (drawn_for, transform, mut sprite) in &mut actors {
        let Ok((enemy, health, tactics, heading, body, swims)) = enemies.get(drawn_for.0) else {
            continue;
        };
        let (kind, at) = (&session.catalog[enemy.kind], transform.translation.xy());
        let (width, awake, wounds) =
            (drawn_width(kind, &view), enemy.is_awake(), 1.0 - health.share());
        let flash =
            if awake && tactics.plated { 0.4 } else { 2.5 * (150.0 / kind.width).clamp(0.4, 1.0) }
                * (1.0 - health.since_hit * 9.0);
        // Never so dark that it cannot be made out.
        let lit = lighting.as_ref().map_or(1.0, |lighting| (lighting.at(at) * 2.0).clamp(0.3, 1.0));
        let flash = flash.max(0.0) * settings.video.flashes;
        sprite.color = LinearRgba::gray((1.45 - 0.5 * wounds) * lit + flash).into();
        if kind.has(BehaviourKind::Plated) {
            // One that is aloft shows its open side only while it is down.
            sprite.image = if awake && (tactics.plated || tactics.aloft) {
                art.get(&kind.art)
            } else {
                art.get(&kind.open_art())
            };
        }
        let aura = if awake {
            light(HOSTILE, (45.0 / kind.width).clamp(0.3, 0.7))
        } else {
            light(AMBER, 0.3)
        };
        // Without its hue the glow alone would not part it from a bright school.
        shapes.back.spot(
            Shape::Glow,
            at,
            (width * 1.25).min(330.0),
            ink(Color::BLACK, f32::from(lighting.is_some())),
        );
        shapes.back.spot(Shape::Glow, at, (width * 0.95).min(230.0), aura);

        if awake && lighting.is_some() && kind.width < FISH_LIKE_WIDTH {
            // Barbs, which no living thing has.
            for way in
                [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()].map(Vec2::normalize)
            {
                let (root, tip) = (at + way * width * 0.5, at + way * width * 0.72);
                shapes.back.stroke(
                    Shape::Flame,
                    root,
                    tip + way * 6.0,
                    9.0,
                    ink(Color::BLACK, 0.9),
                );
                shapes.back.stroke(
                    Shape::Flame,
                    root,
                    tip,
                    5.0,
                    ink(HOSTILE.mix(&IVORY, 0.6), 1.0),
                );
            }
        }
        let spot = at + particles.random_direction() * kind.radius * 0.6;
        let drifting = if kind.flies() { body.motion().velocity } else { Vec2::Y * 45.0 };
        let from = Motion { position: spot, velocity: drifting };
        let embers = |count: f32, colour| Burst {
            count: count * interpolation.step,
            speed: width * 0.4..width * 1.6,
            size: width * 0.012..width * 0.022,
            ..Burst::one(ParticleKind::Ember, 0.0, 0.4, light(colour, 3.0))
        };
        particles.emit(
            from,
            if awake { embers(24.0 * wounds * wounds, EMBER) } else { embers(30.0, AQUA) },
        );
        if wounds > 0.4 && tactics.fright.is_some() {
            let smoke = Burst::one(ParticleKind::Puff, width * 0.17, 1.8, ink(Color::BLACK, 0.55));
            particles.emit(from, Burst { count: 14.0 * wounds * interpolation.step, ..smoke });
        }
        if swims {
            let stern = Motion { position: at - **heading * width * 0.45, ..default() };
            let count = body.motion().velocity.length() / 28.0 * interpolation.step;
            let bubbles = Burst::one(ParticleKind::Bubble, 0.0, 1.2, ink(IVORY, 0.5));
            particles.emit(stern, Burst { count, speed: 0.0..50.0, size: 1.2..3.6, ..bubbles });
        }
        if wounds > 0.0 && kind.hull > 0.5 && kind.boss.is_none() {
            let above = at + Vec2::Y * (kind.radius * 1.3).max(width * 0.3);
            paint_bar(&mut shapes, &view, above, width * 0.5, health.share(), HOSTILE);
        }
    }
}

/// A dial counts down the time for which a machine is open. Frost coats it, and fire licks it.
fn show_staggered(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    enemies: Query<(&Enemy, &Staggered)>,
    mut actors: Query<(&DrawnFor, &Transform, &mut Sprite)>,
    (mut particles, mut shapes): (ResMut<Particles>, ResMut<ShapeBatch>),
) {
    for (drawn_for, transform, mut sprite) in &mut actors {
        let Ok((enemy, staggered)) = enemies.get(drawn_for.0) else { continue };
        let (at, kind) = (transform.translation.xy(), &session.catalog[enemy.kind]);
        if staggered.is_open() && kind.hull > 0.5 {
            let share =
                (staggered.open / (session.catalog.escort.surge.open_seconds * 2.0)).min(1.0);
            shapes.front.dial(at, kind.radius * 1.25 + 10.0, share, 6.0, ink(AMBER, 0.95));
            // Its insides glow through, as they do behind open plates.
            let heat =
                staggered.open.min(0.4) / 0.4 * (0.85 + 0.15 * ops::sin(staggered.open * 9.0));
            // A large one has a furnace of its own, which this would wash out.
            let heat = heat * (300.0 / kind.width).min(1.0).powi(2);
            sprite.color = sprite.color.mix(&LinearRgba::rgb(5.0, 2.0, 0.5).into(), heat * 0.6);
            shapes.front.spot(
                Shape::Glow,
                at,
                kind.radius * 1.1,
                light(Color::srgb(1.0, 0.55, 0.15), 1.6 * heat),
            );
        }
        if staggered.frozen > 0.0 {
            let (frost, hold) = (FROST, staggered.frozen.min(1.0));
            sprite.color = sprite.color.mix(&LinearRgba::rgb(1.4, 3.0, 4.5).into(), hold);
            for shard in 0..11 {
                let way = Vec2::from_angle(shard as f32 * 2.4);
                let tip = at + way * kind.radius * (1.15 + 0.55 * unit(shard, 3));
                shapes.front.stroke(
                    Shape::Flame,
                    at + way * kind.radius * 0.4,
                    tip,
                    kind.radius * 0.26,
                    ink(frost, 0.75 * hold),
                );
            }
        }
        if staggered.burning > 0.0 {
            let position = at + particles.random_direction() * kind.radius * 0.7;
            let flame = Burst::one(ParticleKind::Puff, kind.radius * 0.35, 0.55, light(FLAME, 2.0));
            particles.emit(
                Motion { position, velocity: Vec2::Y * 130.0 },
                Burst { count: 45.0 * interpolation.step, ..flame },
            );
        }
    }
}

/// Paints brackets round each enemy that a player's gun is locked on.
fn paint_locks(
    session: Res<Session>,
    players: Query<&Weapons>,
    enemies: DrawnWith<&Enemy>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (enemy, at) in players.iter().filter_map(|weapons| enemies.get(weapons.lock?)) {
        for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()] {
            let tip = at.translation.xy() + corner * (session.catalog[enemy.kind].radius + 12.0);
            for arm in [Vec2::X, Vec2::Y] {
                shapes.front.stroke(
                    Shape::Drop,
                    tip,
                    tip - corner * arm * 13.0,
                    2.0,
                    ink(AMBER, 0.95),
                );
            }
        }
    }
}
