//! How a boss looks as it arrives out of the dark, while it is sealed against shots, and as its
//! wreck burns.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{EnemyKindId, PictureTurning, Seal};
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::{Enemy, Health, Tactics};
use tidewell_sim::{Session, SimEvent, SimEventKind};

use super::particle_recipes::ParticleRecipes;
use super::scene::{LegScoped, depth};
use super::shape_batch::{Shape, ShapeBatch};
use super::sprites::{DrawnFor, DrawnWith, sprite};
use super::{AMBER, Art, DrawSystems, HOSTILE, IVORY, Interpolation, ink, light};

/// Seconds that a boss takes to come out of the dark when it arrives.
const ENTRANCE_SECONDS: f32 = 2.4;
/// Seconds for which a wreck burns before its last blast.
const BURN_SECONDS: f32 = 3.0;
/// Seconds that a sinking wreck takes to fade away after that blast.
const FADE_SECONDS: f32 = 4.0;
/// How many explosions go off each second along a burning wreck.
const EXPLOSIONS_PER_SECOND: f32 = 5.0;
/// The number of straight pieces in the shell round a sealed enemy.
const SEAL_FACETS: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn_wrecks.in_set(DrawSystems::Spawn))
        .add_systems(Update, (burn_wrecks, paint_seals).in_set(DrawSystems::Actors))
        .add_systems(
            Update,
            animate_entrance.after(DrawSystems::Actors).before(DrawSystems::Ships),
        );
}

/// The sprite of a boss that has been destroyed.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Boss wreck"))]
struct BossWreck {
    /// The kind of boss that it was.
    kind: EnemyKindId,
    /// Seconds since it was destroyed.
    age: f32,
}

fn spawn_wrecks(
    mut commands: Commands,
    (session, art): (Res<Session>, Res<Art>),
    mut events: MessageReader<SimEvent>,
) {
    for event in events.read() {
        if let SimEventKind::BossFell(id) = event.kind
            && let kind = &session.catalog[id]
            && !kind.flies()
        {
            let place =
                Transform::from_translation(event.at.position.extend(depth::BACK_SHAPES - 0.5));
            commands
                .spawn((
                    BossWreck { kind: id, age: 0.0 },
                    sprite(&art, &kind.art, Vec2::splat(kind.width), 0.0),
                ))
                .insert(place);
        }
    }
}

/// Makes a boss that has just arrived grow, rise and brighten, and ends with a shock wave.
fn animate_entrance(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    enemies: Query<&Enemy>,
    mut actors: Query<(&DrawnFor, &mut Transform, &mut Sprite)>,
    mut events: MessageReader<SimEvent>,
    mut recipes: ParticleRecipes,
    mut entrance: Local<Option<(EnemyKindId, f32)>>,
) {
    for event in events.read() {
        if let SimEventKind::BossArrived(kind) = event.kind {
            *entrance = Some((kind, 0.0));
        }
    }
    let Some((kind, seconds)) = &mut *entrance else { return };
    *seconds += interpolation.step;
    let (near, radius) =
        (smoothstep(0.2, ENTRANCE_SECONDS, *seconds), session.catalog[*kind].radius);
    for (_, mut transform, mut sprite) in
        actors.iter_mut().filter(|(it, ..)| enemies.get(it.0).is_ok_and(|it| it.kind == *kind))
    {
        transform.scale *= 0.55.lerp(1.0, near);
        transform.translation.y -= radius * 2.6 * (1.0 - near);
        sprite.color =
            Color::from(sprite.color.to_linear() * near * near).with_alpha((near * 3.0).min(1.0));
        let at = transform.translation.xy() + recipes.particles.random_direction() * radius;
        recipes.bubbles(at, 160.0 * interpolation.step, Vec2::ZERO, 420.0);
        recipes.view.shake(1.75 * interpolation.step);
        if *seconds >= ENTRANCE_SECONDS {
            let at = Motion { position: transform.translation.xy(), ..default() };
            recipes.ring(at, radius * 5.0, 0.9, light(HOSTILE, 1.2));
            recipes.shock(at, radius * 7.0, 1.0, 30.0);
            recipes.view.shake(0.8);
        }
    }
    entrance.take_if(|(_, seconds)| *seconds >= ENTRANCE_SECONDS);
}

/// Burns each wreck. A boss that stands is left standing, dark. Any other tips over and sinks.
fn burn_wrecks(
    mut commands: Commands,
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    mut wrecks: Query<(Entity, &mut BossWreck, &mut Transform, &mut Sprite)>,
    mut recipes: ParticleRecipes,
) {
    for (entity, mut wreck, mut transform, mut sprite) in &mut wrecks {
        let (kind, before) = (&session.catalog[wreck.kind], wreck.age);
        wreck.age += interpolation.step;
        let (seconds, at) = (wreck.age, transform.translation.xy());
        if seconds < BURN_SECONDS
            && (before * EXPLOSIONS_PER_SECOND).floor() != (seconds * EXPLOSIONS_PER_SECOND).floor()
        {
            let position =
                at + recipes.particles.random_direction() * kind.radius * Vec2::new(1.5, 0.8);
            let size = recipes.particles.random_in(0.25..0.5) * kind.radius;
            recipes.explosion(Motion { position, ..default() }, size);
        } else if (before..seconds).contains(&BURN_SECONDS) {
            let at = Motion { position: at, ..default() };
            recipes.ring(at, 1300.0, 1.6, light(AMBER, 1.2));
            recipes.shock(at, 1600.0, 1.6, 34.0);
            recipes.embers(at, 160.0, Vec2::ZERO, 1300.0, light(AMBER, 3.5));
        }
        let heat = smoothstep(BURN_SECONDS + 0.6, BURN_SECONDS - 0.4, seconds)
            * (0.8 + 0.2 * ops::sin(seconds * 7.0));
        sprite.color =
            LinearRgba::from_vec3(Vec3::new(0.16, 0.17, 0.22).lerp(Vec3::new(2.0, 1.1, 0.6), heat))
                .into();
        if kind.has(tidewell_content::BehaviourKind::Stands) {
            continue;
        }
        transform.translation.y -= 28.0 * seconds * interpolation.step;
        transform.rotate_z(
            if kind.stance == PictureTurning::Fixed { 0.05 } else { -0.14 } * interpolation.step,
        );
        sprite.color.set_alpha(smoothstep(BURN_SECONDS + FADE_SECONDS, BURN_SECONDS, seconds));
        if seconds > BURN_SECONDS + FADE_SECONDS {
            commands.entity(entity).despawn();
        }
    }
}

/// Paints a turning shell of facets round each enemy that is sealed against shots.
fn paint_seals(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    enemies: DrawnWith<(&Enemy, &Tactics, &Health)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((enemy, tactics, health), at) in enemies.iter() {
        if !health.is_sealed || tactics.seal == Some(Seal::Shut) {
            continue;
        }
        let (at, kind) = (at.translation.xy(), &session.catalog[enemy.kind]);
        let turn = (interpolation.seconds * 0.25 % std::f64::consts::TAU) as f32;
        let corner = |index: u32| {
            at + Vec2::from_angle(turn + index as f32 / SEAL_FACETS as f32 * std::f32::consts::TAU)
                * (kind.radius * 1.3 + 25.0)
        };
        for (from, to) in (0..SEAL_FACETS).map(|facet| (corner(facet), corner(facet + 1))) {
            let (from, to) = (from.lerp(to, 0.14), from.lerp(to, 0.86));
            shapes.front.stroke(Shape::Drop, from, to, 5.5, ink(Color::BLACK, 0.55));
            shapes.front.stroke(Shape::Drop, from, to, 2.6, ink(HOSTILE, 0.9) + light(IVORY, 0.3));
        }
    }
}
