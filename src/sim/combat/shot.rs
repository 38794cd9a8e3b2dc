//! Projectiles. Each sweeps its whole step as a ray, so none passes through a thin wall.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::Armour;
use crate::content::Volley;
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::physics::{self, ArenaQueries, Lifetime, mass_of};
use crate::sim::ship::Harm;
use crate::sim::{Happening, Ship};

/// The mass that `Volley::knock` is given for.
const KNOCKED_MASS: f32 = 100.0;

#[derive(Component)]
pub struct Shot {
    pub velocity: Vec2,
    pub hostile: bool,
    /// Seconds left.
    pub life: f32,
    damage: f32,
    knock: Vec2,
}

/// Fires a volley in a fan round `direction`.
pub(super) fn loose(
    commands: &mut Commands,
    volley: &Volley,
    from: Motion,
    direction: Vec2,
    hostile: bool,
) {
    for heading in volley.directions(direction) {
        commands.spawn((
            Shot {
                velocity: from.velocity + heading * volley.speed,
                hostile,
                life: volley.life,
                damage: volley.damage,
                knock: heading * volley.knock,
            },
            Lifetime::Leg,
            physics::placed(from.position, heading),
        ));
    }
}

pub(super) fn fly(
    mut commands: Commands,
    arena: ArenaQueries,
    mut shots: Query<(Entity, &mut Shot, &mut Transform)>,
    mut targets: Query<(
        &mut Velocity,
        Option<&AdditionalMassProperties>,
        Option<&mut Armour>,
        Has<Ship>,
    )>,
    mut harm: Harm,
) -> Result {
    let arena = arena.single()?;
    for (entity, mut shot, mut transform) in &mut shots {
        let (from, step) = (transform.translation.xy(), shot.velocity * DT);
        let prey = if shot.hostile { physics::SHIP } else { physics::ENEMY };
        let filter =
            QueryFilter::new().groups(CollisionGroups::new(Group::ALL, physics::ROCK | prey));
        let Some((struck, hit)) = arena.cast_ray_and_get_normal(from, step, 1.0, true, filter)
        else {
            transform.translation += step.extend(0.0);
            shot.life -= DT;
            if shot.life <= 0.0 {
                commands.entity(entity).despawn();
            }
            continue;
        };

        commands.entity(entity).despawn();
        let mut at = Motion { position: hit.point, velocity: Vec2::ZERO };
        let mut on_armour = false;
        if let Ok((mut velocity, mass, armour, is_ship)) = targets.get_mut(struck) {
            at.velocity = velocity.linear;
            if let Some(mass) = mass {
                velocity.linear += shot.knock * KNOCKED_MASS / mass_of(mass);
            }
            if let Some(mut armour) = armour {
                armour.take(shot.damage);
                on_armour = true;
            } else if is_ship {
                harm.strike(shot.damage, at);
            }
        }
        let normal = hit.normal.normalize_or(-step.normalize_or_zero());
        harm.cues.write(Happening::ShotLanded { hostile: shot.hostile, on_armour, normal }.at(at));
    }
    Ok(())
}
