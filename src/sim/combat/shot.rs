//! Projectiles. Each sweeps its whole step as a ray, so none passes through a thin wall.

use bevy::prelude::*;
use tidewell_content::Volley;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::blast::Blast;
use super::hit::{Hit, Hits};
use super::{CombatSystems, HitOutcome};
use crate::events::TickEvents;
use crate::physics::{self, EndsWithLeg, PhysicsQueries};
use crate::tick::SimTick;
use crate::{OrderedQuery, Session, Ships, SimEvent, SimEventKind};

/// The seconds for which a shot flies after a torrent has sent it back.
const SENT_BACK_LIFE: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (block_shots_with_escorts, move_shots).chain().in_set(CombatSystems::MoveShots),
    );
}

/// One projectile in flight, fired by a player or an enemy.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Shot {
    /// The numbers of the volley that it is part of, such as its damage.
    pub volley: Volley,
    /// Its velocity, in sea or space units a second.
    pub velocity: Vec2,
    /// The player who fired it, unless an enemy did.
    pub owner: Option<Entity>,
    /// The seconds for which it will go on flying, unless it hits something.
    pub life: f32,
    /// What it has already gone through.
    pierced: Vec<Entity>,
}

impl Shot {
    /// Whether it is an enemy's shot, which harms ships and pods.
    pub fn is_hostile(&self) -> bool {
        self.owner.is_none()
    }

    /// Makes it `player`'s, and sends it off anew.
    pub(crate) fn send_back(&mut self, player: Entity, velocity: Vec2, harm: f32) {
        self.owner = Some(player);
        self.velocity = velocity;
        self.life = SENT_BACK_LIFE;
        self.volley.damage *= harm;
        self.volley.life = SENT_BACK_LIFE;
        if let Some(blast) = &mut self.volley.blast {
            blast.damage = 0.0;
            blast.wrecking *= harm;
        }
    }
}

/// Where a target will be, relative to the shooter, by the time a shot gets there.
pub(crate) fn lead(target: Motion, shot_speed: f32) -> Vec2 {
    target.position + target.velocity * (target.position.length() / shot_speed)
}

/// Fires a volley in a fan round `direction`.
pub(crate) fn fire_volley(
    commands: &mut Commands,
    volley: Volley,
    from: Motion,
    direction: Vec2,
    owner: Option<Entity>,
) {
    for heading in volley.directions(direction) {
        let velocity = from.velocity + heading * volley.speed;
        commands.spawn((
            Shot { volley, velocity, owner, life: volley.life, pierced: Vec::new() },
            Name::new("Shot"),
            EndsWithLeg,
            physics::placed(from.position, heading),
        ));
    }
}

/// An escort stops only the shots that would have hit its ship, and no charge.
fn block_shots_with_escorts(
    mut commands: Commands,
    session: Res<Session>,
    ships: Ships,
    shots: OrderedQuery<(Entity, &Shot, &Transform)>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, shot, transform) in
        shots.iter().filter(|(_, it, _)| it.is_hostile() && it.volley.blast.is_none())
    {
        let blow = Motion { position: transform.translation.xy(), velocity: shot.velocity };
        let reach = session.tuning().swim.radius + shot.velocity.length() * DT;
        if let Some(ship) = ships.iter().find(|ship| ship.turns(blow, reach)) {
            commands.entity(entity).despawn();
            events.write(
                SimEventKind::Turned { damage: shot.volley.damage }
                    .at(blow)
                    .concerning(ship.player),
            );
        }
    }
}

fn move_shots(
    mut commands: Commands,
    arena: PhysicsQueries,
    mut shots: OrderedQuery<(Entity, &mut Shot, &mut Transform, &physics::Heading)>,
    mut hits: Hits,
) -> Result {
    let arena = arena.single()?;
    for (entity, mut shot, mut transform, heading) in &mut shots {
        let (volley, hostile) = (shot.volley, shot.is_hostile());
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
            let (landing, velocity) = hits.land(Hit {
                target: struck,
                damage: volley.damage,
                knock,
                point: Some(hit.point),
            });
            let normal = hit.normal.normalize_or(-heading.0);
            let at = Motion { position: hit.point, velocity };
            let landed = SimEventKind::ShotLanded { hostile, landing, normal }.at(at);
            hits.ship_damage.events.write(SimEvent { player: shot.owner, ..landed });
            if !(volley.pierces && landing == HitOutcome::Hull) {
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
