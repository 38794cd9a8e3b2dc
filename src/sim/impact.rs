//! Damage from running into things, judged by how sharply a contact changed the ship's velocity.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::physics::{ArenaQueries, mass_of};
use super::ship::Harm;
use super::{Happening, Kinetics};
use crate::content::SpeedLimit;
use crate::math::clock::DT;

/// A jolt is heard from this share of the harmless speed.
const AUDIBLE: f32 = 0.3;

#[derive(Component)]
pub(super) struct Bumper {
    limit: SpeedLimit,
    /// The velocity after this tick, if nothing is in the way.
    expected: Vec2,
}

impl Bumper {
    pub fn new(limit: SpeedLimit) -> Self {
        Self { limit, expected: Vec2::ZERO }
    }
}

pub(super) fn expect(
    ship: Single<(&mut Bumper, &Velocity, &ExternalForce, &AdditionalMassProperties)>,
) {
    let (mut bumper, velocity, force, mass) = ship.into_inner();
    bumper.expected = velocity.linear + force.force / mass_of(mass) * DT;
}

pub(super) fn feel(
    ship: Single<(Entity, &Bumper, Kinetics)>,
    arena: ArenaQueries,
    mut harm: Harm,
) -> Result {
    let (entity, bumper, body) = ship.into_inner();
    let jolt = body.motion().velocity.distance(bumper.expected);
    // A tow rope jolts too, but touches nothing.
    if jolt > bumper.limit.harmless * AUDIBLE
        && arena.single()?.contact_pairs_with(entity).any(|pair| pair.has_any_active_contact())
    {
        harm.cues.write(Happening::Bumped.at(body.motion()));
        harm.strike(bumper.limit.damage(jolt), body.motion());
    }
    Ok(())
}
