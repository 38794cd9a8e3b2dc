//! A screen that turns after the ship, more slowly than a close ship can circle.

use bevy::prelude::*;

use super::{Cover, Enemy};
use crate::content::ShieldSpec;
use crate::math::clock::DT;
use crate::math::ease::turn_toward;
use crate::sim::{BodyMotion, Ship};

#[derive(Component)]
pub struct Shield {
    pub spec: ShieldSpec,
    pub facing: Vec2,
}

impl Shield {
    /// Whether it lies in this direction from its owner.
    pub(super) fn covers(&self, outward: Vec2) -> bool {
        self.facing.angle_to(outward).abs() < self.spec.arc.to_radians() / 2.0
    }
}

pub(super) fn face_ship(
    cover: Res<Cover>,
    ship: Single<BodyMotion, With<Ship>>,
    mut shields: Query<(&Enemy, &mut Shield, BodyMotion)>,
) {
    for (enemy, mut shield, body) in &mut shields {
        if enemy.is_awake() && !cover.hidden {
            let toward = ship.position() - body.position();
            shield.facing = turn_toward(shield.facing, toward, shield.spec.turn_rate * DT);
        }
    }
}
