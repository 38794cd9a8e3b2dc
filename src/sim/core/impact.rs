//! Damage from running into things, judged by how sharply a contact changed the ship's velocity.

use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;
use bevy_rapier2d::prelude::*;
use tidewell_content::SpeedLimit;
use tidewell_math::clock::DT;

use super::physics::{PhysicsQueries, mass_of};
use super::ship::ShipDamage;
use super::tick::{SimTick, TickPhase};
use super::{BodyMotion, FlownBy, OrderedQuery, SimEventKind};

/// A bump is heard if it changes the velocity by more than this share of the harmless speed.
const AUDIBLE_SHARE: f32 = 0.3;

/// Turns collisions into damage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ImpactSystems;

pub(super) fn plugin(app: &mut App) {
    // An impact is the difference between the velocity that the forces should give and the one that
    // Rapier gave. So the first is noted before Rapier's step, and compared after it.
    app.add_systems(
        SimTick,
        (
            predict_velocity.in_set(TickPhase::Move).before(PhysicsSet::SyncBackend),
            damage_from_impacts.in_set(ImpactSystems).in_set(TickPhase::Damage),
        ),
    );
}

/// Lets a ship be harmed by what it runs into.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(crate) struct ImpactSensor {
    /// The changes of speed at which a collision begins to do harm, and is fatal.
    limit: SpeedLimit,
    /// The velocity after this tick, if nothing is in the way.
    expected: Vec2,
}

impl ImpactSensor {
    pub fn new(limit: SpeedLimit) -> Self {
        Self { limit, expected: Vec2::ZERO }
    }
}

fn predict_velocity(
    mut ships: OrderedQuery<(
        &mut ImpactSensor,
        &Velocity,
        &ExternalForce,
        &AdditionalMassProperties,
    )>,
) {
    for (mut sensor, velocity, force, mass) in &mut ships {
        sensor.expected = velocity.linear + force.force / mass_of(mass) * DT;
    }
}

fn damage_from_impacts(
    ships: OrderedQuery<(Entity, &FlownBy, &ImpactSensor, BodyMotion)>,
    physics: PhysicsQueries,
    mut damage: ShipDamage,
) -> Result {
    for (entity, FlownBy(player), sensor, body) in &ships {
        let jolt = body.motion().velocity.distance(sensor.expected);
        // A tow rope jolts too, but touches nothing.
        if jolt > sensor.limit.harmless * AUDIBLE_SHARE
            && physics
                .single()?
                .contact_pairs_with(entity)
                .any(|pair| pair.has_any_active_contact())
        {
            damage.events.write(SimEventKind::Bumped.at(body.motion()).concerning(*player));
            damage.strike(*player, sensor.limit.damage(jolt), body.motion());
        }
    }
    Ok(())
}
