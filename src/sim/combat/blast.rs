//! Explosions that do harm: depth charges and mines.

use bevy::prelude::*;

use super::blow::{Blow, Blows};
use super::{Armour, Enemy};
use crate::content::BlastSpec;
use crate::sim::physics::{self, ArenaQueries};
use crate::sim::{Happening, Session, Ship};

/// It goes off in the tick that it is spawned in, or the next.
#[derive(Component)]
#[require(physics::Lifetime::Leg)]
pub(in crate::sim) struct Blast {
    pub at: Vec2,
    pub spec: BlastSpec,
}

pub(super) fn go_off(
    mut commands: Commands,
    session: Res<Session>,
    arena: ArenaQueries,
    blasts: Query<(Entity, &Blast)>,
    bodies: Query<(Entity, &Transform, Option<&Enemy>), Or<(With<Armour>, With<Ship>)>>,
    mut blows: Blows,
) -> Result {
    let arena = arena.single()?;
    for (entity, Blast { at, spec }) in &blasts {
        commands.entity(entity).despawn();
        blows.harm.cues.write(Happening::Blasted { radius: spec.radius }.at_rest(*at));
        for (target, transform, enemy) in &bodies {
            let offset = transform.translation.xy() - *at;
            let girth = enemy.map_or(0.0, |enemy| session.catalog[enemy.kind].radius);
            let damage = if enemy.is_some() { spec.wrecking } else { spec.damage };
            if damage > 0.0
                && offset.length() - girth < spec.radius
                && arena.cast_ray(*at, offset, 1.0, true, physics::only(physics::ROCK)).is_none()
            {
                let knock = offset.normalize_or_zero() * spec.knock;
                blows.land(target, Blow { damage, knock, point: None });
            }
        }
    }
    Ok(())
}
