//! A screen that turns after the ship, more slowly than a close ship can circle.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, ShieldSpec};
use tidewell_math::clock::DT;
use tidewell_math::ease::{turn, turn_toward};

use super::{Act, AddBehaviour};
use crate::combat::{Enemy, EnemyBuilder, JoltCause, Staggered, TipControl, Weakness};
use crate::tick::SimTick;
use crate::{BodyMotion, OrderedQuery, Ships};

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Shield, attach).add_systems(
        SimTick,
        (spin_jolted_shields, face_ship).chain().in_set(Act(BehaviourKind::Shield)),
    );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Shield(spec) = behaviour else { return };
    enemy.tactics.weakness = Some(Weakness::Blast);
    enemy.offer_tip(TipControl::NextWeapon, "Get round the shield, or lob a Charge");
    enemy.offer_surge_tip("A surge spins its shield aside");
    enemy.entity.insert(Shield { spec: *spec, facing: Vec2::Y });
}

/// An arc on one side of an enemy, which stops shots while the enemy is awake.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Shield {
    /// The shield's numbers from `enemies.ron`.
    pub spec: ShieldSpec,
    /// The direction from its owner to the middle of the arc, as a unit vector.
    pub facing: Vec2,
}

impl Shield {
    /// Whether it lies in this direction from its owner.
    pub(crate) fn covers(&self, outward: Vec2) -> bool {
        self.facing.angle_to(outward).abs() < self.spec.arc.to_radians() / 2.0
    }
}

/// A slam flips it right round. A surge spins it a right angle for each 1 of force.
fn spin_jolted_shields(mut shields: OrderedQuery<(&Staggered, &mut Shield)>) {
    for (staggered, mut shield) in &mut shields {
        let Some(jolt) = staggered.jolt else { continue };
        let right_angles = if jolt.cause == JoltCause::Slam { 2.0 } else { jolt.force.min(2.0) };
        let from_blow = (-jolt.direction).angle_to(shield.facing);
        let spun = (from_blow.abs() + right_angles * std::f32::consts::FRAC_PI_2)
            .min(std::f32::consts::PI);
        shield.facing = turn(-jolt.direction, spun.copysign(from_blow));
    }
}

fn face_ship(ships: Ships, mut shields: OrderedQuery<(&Enemy, &mut Shield, BodyMotion)>) {
    for (enemy, mut shield, body) in &mut shields {
        if enemy.is_awake()
            && let Some(ship) = ships.nearest_where(body.position(), |ship| !ship.hidden)
        {
            let toward = ship.motion.position - body.position();
            shield.facing = turn_toward(shield.facing, toward, shield.spec.turn_rate * DT);
        }
    }
}
