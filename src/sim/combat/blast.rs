//! Explosions that do harm: depth charges and mines.

use bevy::prelude::*;
use tidewell_content::BlastSpec;

use super::hit::{Hit, Hits};
use super::{CombatSystems, Enemy, Health};
use crate::physics::{self, PhysicsQueries};
use crate::tick::SimTick;
use crate::{OrderedQuery, Session, Ship, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, explode_blasts.in_set(CombatSystems::Explode));
}

/// An explosion that is waiting to do its harm. It goes off in the tick that it is spawned in, or
/// the next.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(physics::EndsWithLeg, Name::new("Blast"))]
pub(crate) struct Blast {
    pub at: Vec2,
    pub spec: BlastSpec,
}

fn explode_blasts(
    mut commands: Commands,
    session: Res<Session>,
    arena: PhysicsQueries,
    blasts: OrderedQuery<(Entity, &Blast)>,
    bodies: OrderedQuery<(Entity, &Transform, Option<&Enemy>), Or<(With<Health>, With<Ship>)>>,
    mut hits: Hits,
) -> Result {
    let arena = arena.single()?;
    for (entity, Blast { at, spec }) in &blasts {
        commands.entity(entity).despawn();
        hits.ship_damage.events.write(SimEventKind::Blasted { radius: spec.radius }.at_rest(*at));
        for (target, transform, enemy) in &bodies {
            let offset = transform.translation.xy() - *at;
            let girth = enemy.map_or(0.0, |enemy| session.catalog[enemy.kind].radius);
            let damage = if enemy.is_some() { spec.wrecking } else { spec.damage };
            if damage > 0.0
                && offset.length() - girth < spec.radius
                && arena.cast_ray(*at, offset, 1.0, true, physics::only(physics::ROCK)).is_none()
            {
                let knock = offset.normalize_or_zero() * spec.knock;
                hits.land(Hit { target, damage, knock, point: None });
            }
        }
    }
    Ok(())
}
