//! Projectiles. Each sweeps its whole step as a ray, so none passes through a thin wall.

use bevy::prelude::*;

use super::blast::Blast;
use super::hit::{Hit, Hits, Landing};
use crate::content::Volley;
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::SimEventKind;
use crate::sim::physics::{self, Lifetime, PhysicsQueries};

#[derive(Component)]
pub struct Shot {
    pub volley: Volley,
    pub velocity: Vec2,
    pub hostile: bool,
    /// Seconds left.
    pub life: f32,
    /// What it has already gone through.
    pierced: Vec<Entity>,
}

/// Fires a volley in a fan round `direction`.
pub(super) fn loose(
    commands: &mut Commands,
    volley: Volley,
    from: Motion,
    direction: Vec2,
    hostile: bool,
) {
    for heading in volley.directions(direction) {
        let velocity = from.velocity + heading * volley.speed;
        commands.spawn((
            Shot { volley, velocity, hostile, life: volley.life, pierced: Vec::new() },
            Lifetime::Leg,
            physics::placed(from.position, heading),
        ));
    }
}

pub(super) fn fly(
    mut commands: Commands,
    arena: PhysicsQueries,
    mut shots: Query<(Entity, &mut Shot, &mut Transform, &physics::Heading)>,
    mut hits: Hits,
) -> Result {
    let arena = arena.single()?;
    for (entity, mut shot, mut transform, heading) in &mut shots {
        let (volley, hostile) = (shot.volley, shot.hostile);
        shot.velocity.y -= volley.sinking * DT;
        shot.life -= DT;
        let (from, step) = (transform.translation.xy(), shot.velocity * DT);
        let prey = if hostile { physics::SHIP | physics::POD } else { physics::ENEMY };

        let stopped_at = loop {
            let is_fresh = |other| !shot.pierced.contains(&other);
            let filter = physics::only(physics::ROCK | prey).predicate(&is_fresh);
            let Some((struck, hit)) = arena.cast_ray_and_get_normal(from, step, 1.0, true, filter)
            else {
                break (shot.life <= 0.0).then_some(from + step);
            };
            let knock = heading.0 * volley.knock;
            let (landing, velocity) =
                hits.land(struck, Hit { damage: volley.damage, knock, point: Some(hit.point) });
            let normal = hit.normal.normalize_or(-heading.0);
            let at = Motion { position: hit.point, velocity };
            hits.ship_damage
                .events
                .write(SimEventKind::ShotLanded { hostile, landing, normal }.at(at));
            if !(volley.pierces && landing == Landing::Hull) {
                // Just short of it, or the rock would shelter everything from a blast.
                break Some(hit.point - step.normalize_or_zero());
            }
            shot.pierced.push(struck);
        };
        match stopped_at {
            Some(at) => {
                commands.entity(entity).despawn();
                commands.spawn_batch(volley.blast.map(|spec| Blast { at, spec }));
            }
            None => transform.translation += step.extend(0.0),
        }
    }
    Ok(())
}
