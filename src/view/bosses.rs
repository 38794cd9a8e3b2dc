//! A boss as an event: it looms out of the dark, shows its seal, and goes down burning.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{EnemyKindId, Seal, Stance};
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::{Enemy, Health, Tactics};
use tidewell_sim::{Session, SimEvent, SimEventKind};

use super::particle_recipes::ParticleRecipes;
use super::scene::{LegScoped, depth};
use super::shape_batch::{Shape, ShapeBatch};
use super::sprites::{DrawnFor, DrawnWith, sprite};
use super::{AMBER, Art, DrawSystems, HOSTILE, IVORY, Interpolation, ink, light};

/// In seconds.
const LOOMING: f32 = 2.4;
const BURNING: f32 = 3.0;
const FADING: f32 = 4.0;
/// Bursts a second along a hulk that burns.
const BURSTS: f32 = 5.0;
const SEAL_FACETS: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, answer.in_set(DrawSystems::Spawn))
        .add_systems(Update, (burn, paint_seals).in_set(DrawSystems::Actors))
        .add_systems(Update, loom.after(DrawSystems::Actors).before(DrawSystems::Ships));
}

/// With the seconds since it fell.
#[derive(Component)]
#[require(LegScoped)]
struct BossWreck(EnemyKindId, f32);

fn answer(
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
                .spawn((BossWreck(id, 0.0), sprite(&art, &kind.art, Vec2::splat(kind.width), 0.0)))
                .insert(place);
        }
    }
}

fn loom(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    enemies: Query<&Enemy>,
    mut actors: Query<(&DrawnFor, &mut Transform, &mut Sprite)>,
    mut events: MessageReader<SimEvent>,
    mut show: ParticleRecipes,
    mut looming: Local<Option<(EnemyKindId, f32)>>,
) {
    for event in events.read() {
        if let SimEventKind::BossArrived(kind) = event.kind {
            *looming = Some((kind, 0.0));
        }
    }
    let Some((kind, seconds)) = &mut *looming else { return };
    *seconds += interpolation.step;
    let (near, radius) = (smoothstep(0.2, LOOMING, *seconds), session.catalog[*kind].radius);
    for (_, mut transform, mut sprite) in
        actors.iter_mut().filter(|(it, ..)| enemies.get(it.0).is_ok_and(|it| it.kind == *kind))
    {
        transform.scale *= 0.55.lerp(1.0, near);
        transform.translation.y -= radius * 2.6 * (1.0 - near);
        sprite.color =
            Color::from(sprite.color.to_linear() * near * near).with_alpha((near * 3.0).min(1.0));
        let at = transform.translation.xy() + show.particles.any_direction() * radius;
        show.bubbles(at, 160.0 * interpolation.step, Vec2::ZERO, 420.0);
        show.view.shake(1.75 * interpolation.step);
        if *seconds >= LOOMING {
            let at = Motion { position: transform.translation.xy(), ..default() };
            show.ring(at, radius * 5.0, 0.9, light(HOSTILE, 1.2));
            show.shock(at, radius * 7.0, 1.0, 30.0);
            show.view.shake(0.8);
        }
    }
    looming.take_if(|(_, seconds)| *seconds >= LOOMING);
}

/// One that stands is left standing, dark. Any other heels over and sinks.
fn burn(
    mut commands: Commands,
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    mut hulks: Query<(Entity, &mut BossWreck, &mut Transform, &mut Sprite)>,
    mut show: ParticleRecipes,
) {
    for (entity, mut hulk, mut transform, mut sprite) in &mut hulks {
        let (kind, before) = (&session.catalog[hulk.0], hulk.1);
        hulk.1 += interpolation.step;
        let (seconds, at) = (hulk.1, transform.translation.xy());
        if seconds < BURNING && (before * BURSTS).floor() != (seconds * BURSTS).floor() {
            let position = at + show.particles.any_direction() * kind.radius * Vec2::new(1.5, 0.8);
            let size = show.particles.between(0.25..0.5) * kind.radius;
            show.explosion(Motion { position, ..default() }, size);
        } else if (before..seconds).contains(&BURNING) {
            let at = Motion { position: at, ..default() };
            show.ring(at, 1300.0, 1.6, light(AMBER, 1.2));
            show.shock(at, 1600.0, 1.6, 34.0);
            show.embers(at, 160.0, Vec2::ZERO, 1300.0, light(AMBER, 3.5));
        }
        let heat = smoothstep(BURNING + 0.6, BURNING - 0.4, seconds)
            * (0.8 + 0.2 * ops::sin(seconds * 7.0));
        sprite.color =
            LinearRgba::from_vec3(Vec3::new(0.16, 0.17, 0.22).lerp(Vec3::new(2.0, 1.1, 0.6), heat))
                .into();
        if kind.has(tidewell_content::BehaviourKind::Stands) {
            continue;
        }
        transform.translation.y -= 28.0 * seconds * interpolation.step;
        transform
            .rotate_z(if kind.stance == Stance::Fixed { 0.05 } else { -0.14 } * interpolation.step);
        sprite.color.set_alpha(smoothstep(BURNING + FADING, BURNING, seconds));
        if seconds > BURNING + FADING {
            commands.entity(entity).despawn();
        }
    }
}

/// A shell of facets, which flares where a shot is wasted on it.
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
