//! Damage from running into things, judged by how sharply a contact changed the ship's velocity.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::physics::{PhysicsQueries, mass_of};
use super::ship::ShipDamage;
use super::{BodyMotion, SimEventKind};
use crate::content::SpeedLimit;
use crate::math::clock::DT;

/// A jolt is heard from this share of the harmless speed.
const AUDIBLE: f32 = 0.3;

#[derive(Component)]
pub(super) struct ImpactSensor {
    limit: SpeedLimit,
    /// The velocity after this tick, if nothing is in the way.
    expected: Vec2,
}

impl ImpactSensor {
    pub fn new(limit: SpeedLimit) -> Self {
        Self { limit, expected: Vec2::ZERO }
    }
}

pub(super) fn expect(
    ship: Single<(&mut ImpactSensor, &Velocity, &ExternalForce, &AdditionalMassProperties)>,
) {
    let (mut sensor, velocity, force, mass) = ship.into_inner();
    sensor.expected = velocity.linear + force.force / mass_of(mass) * DT;
}

pub(super) fn feel(
    ship: Single<(Entity, &ImpactSensor, BodyMotion)>,
    arena: PhysicsQueries,
    mut ship_damage: ShipDamage,
) -> Result {
    let (entity, sensor, body) = ship.into_inner();
    let jolt = body.motion().velocity.distance(sensor.expected);
    // A tow rope jolts too, but touches nothing.
    if jolt > sensor.limit.harmless * AUDIBLE
        && arena.single()?.contact_pairs_with(entity).any(|pair| pair.has_any_active_contact())
    {
        ship_damage.events.write(SimEventKind::Bumped.at(body.motion()));
        ship_damage.strike(sensor.limit.damage(jolt), body.motion());
    }
    Ok(())
}
