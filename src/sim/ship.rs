//! The Gannet: what is the same about it in flight and under water.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::impact::ImpactSensor;
use super::physics::{self, Lifetime};
use super::{Assists, Progress, RunStats, Session, SimEvent, SimEventKind};
use crate::content::{SpeedLimit, Tuning};
use crate::math::clock::DT;
use crate::math::kepler::Motion;

/// Each leg of a mission has a ship entity of its own, in that leg's physics world.
#[derive(Component, Default)]
pub struct Ship {
    /// How hard the engine is running, from 0 to 1.
    pub throttle: f32,
}

/// What the ship carries from leg to leg.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Vitals {
    /// From 0 to 1.
    pub fuel: f32,
    /// From 0 to 1.
    pub hull: f32,
    /// Seconds for which hits do no harm.
    pub invulnerable: f32,
    /// The same, from a pickup.
    pub aegis: f32,
}

impl Vitals {
    pub(super) fn new(fuel: f32) -> Self {
        Self { fuel, hull: 1.0, invulnerable: 0.0, aegis: 0.0 }
    }

    pub fn mass(&self, progress: &Progress, tuning: &Tuning) -> f32 {
        let ship = &tuning.ship;
        ship.dry_mass + ship.fuel_mass * self.fuel + ship.pod_mass * progress.rescued.len() as f32
    }

    /// Takes up to `fuel` from the tank, and returns what there was to take.
    pub(super) fn burn(&mut self, fuel: f32, progress: &mut Progress) -> f32 {
        let burned = fuel.min(self.fuel);
        self.fuel -= burned;
        progress.fuel_burned += burned;
        burned
    }

    /// Steady damage, which invulnerability does not stop.
    pub(super) fn wear(&mut self, damage: f32) {
        self.hull = (self.hull - damage).max(0.0);
    }
}

pub(super) fn spawn<'w>(
    world: &'w mut World,
    arena: Entity,
    motion: Motion,
    heading: Vec2,
    radius: f32,
    impact: SpeedLimit,
) -> EntityWorldMut<'w> {
    let mass =
        world.resource::<Vitals>().mass(world.resource(), world.resource::<Session>().tuning());
    world.spawn((
        Ship::default(),
        ImpactSensor::new(impact),
        Lifetime::Leg,
        physics::placed(motion.position, heading),
        physics::ball(arena, motion.velocity, radius, mass, physics::SHIP),
    ))
}

/// Deals hits to the ship.
#[derive(SystemParam)]
pub(super) struct ShipDamage<'w> {
    session: Res<'w, Session>,
    pub assists: Res<'w, Assists>,
    vitals: ResMut<'w, Vitals>,
    stats: ResMut<'w, RunStats>,
    pub events: MessageWriter<'w, SimEvent>,
}

impl ShipDamage<'_> {
    pub fn strike(&mut self, damage: f32, at: Motion) {
        if damage > 0.0
            && !self.assists.no_damage
            && !self.session.mission.peaceful
            && self.vitals.invulnerable.max(self.vitals.aegis) <= 0.0
        {
            let damage = damage * self.session.tuning().ship.frailty;
            self.stats.damage += damage.min(self.vitals.hull);
            self.vitals.wear(damage);
            self.vitals.invulnerable = self.session.tuning().ship.invulnerable;
            self.events.write(SimEventKind::Hurt { damage }.at(at));
        }
    }
}

pub(super) fn recover(mut vitals: ResMut<Vitals>) {
    vitals.invulnerable = (vitals.invulnerable - DT).max(0.0);
    vitals.aegis = (vitals.aegis - DT).max(0.0);
}
