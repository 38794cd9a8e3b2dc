//! Harvesters and nets: they draw fish in, and the catch pours out when they burst.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use crate::content::IntakeSpec;
use crate::math::clock::DT;
use crate::math::flock::{Fish, FishId};
use crate::sim::Progress;
use crate::sim::combat::{Enemy, Wrecked};
use crate::sim::ocean::{Dive, Schools};
use crate::sim::physics::Lifetime;
use crate::sim::session::Dice;

/// Fish that leave a wreck each tick.
const POURED: usize = 7;

/// A fish out of the water, and the index of its school.
type Caught = (usize, FishId);

#[derive(Component)]
pub struct Intake {
    pub spec: IntakeSpec,
    catch: Vec<Caught>,
    /// How many fish it is ready to swallow.
    hunger: f32,
}

impl Intake {
    pub(super) fn new(spec: IntakeSpec) -> Self {
        Self { spec, catch: Vec::new(), hunger: 0.0 }
    }

    pub fn caught(&self) -> &[Caught] {
        &self.catch
    }

    pub fn is_drawing(&self, owner: &Enemy) -> bool {
        owner.is_awake() && self.catch.len() < self.spec.capacity
    }
}

/// The catch of a wrecked harvester, on its way out.
#[derive(Component)]
pub struct Spill {
    at: Vec2,
    pub catch: Vec<Caught>,
}

pub fn swallow(
    mut intakes: Query<(&Enemy, &mut Intake, &Transform), Without<Wrecked>>,
    mut schools: ResMut<Schools>,
) {
    for (enemy, mut intake, transform) in &mut intakes {
        intake.hunger = (intake.hunger + intake.spec.appetite * DT).min(1.0);
        if intake.hunger < 1.0 || !intake.is_drawing(enemy) {
            continue;
        }
        intake.hunger = 0.0;
        let mouth = transform.translation.xy() + intake.spec.mouth;
        let swallowed = schools.0.iter_mut().enumerate().find_map(|(index, school)| {
            Some((index, school.free.take(mouth, intake.spec.gullet, |_| true)?.id))
        });
        intake.catch.extend(swallowed);
    }
}

pub(super) fn burst(
    mut commands: Commands,
    mut wrecks: Query<(&mut Intake, &Transform), With<Wrecked>>,
    mut progress: ResMut<Progress>,
) {
    for (mut intake, transform) in &mut wrecks {
        progress.fish_freed += intake.catch.len() as u32;
        let spill =
            Spill { at: transform.translation.xy(), catch: std::mem::take(&mut intake.catch) };
        commands.spawn((spill, Lifetime::Leg));
    }
}

pub(super) fn pour(
    mut commands: Commands,
    mut spills: Query<(Entity, &mut Spill)>,
    dive: Res<Dive>,
    mut schools: ResMut<Schools>,
    mut dice: ResMut<Dice>,
) {
    for (entity, mut spill) in &mut spills {
        // A wreck that the tide has bared spills into the nearest water.
        let at = dive.nearest_water(spill.at);
        let staying = spill.catch.len().saturating_sub(POURED);
        for (school, id) in spill.catch.drain(staying..) {
            let outward = Vec2::from_angle(dice.random_range(0.0..TAU));
            let position = at + outward * dice.random_range(0.0..5.0);
            let velocity = outward * dice.random_range(120.0..300.0) + Vec2::Y * 90.0;
            schools.0[school].free.add(Fish { id, position, velocity, fear: 1.0, called: 0.0 });
        }
        if staying == 0 {
            commands.entity(entity).despawn();
        }
    }
}
