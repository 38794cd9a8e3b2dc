//! What a shot or a blast does to whatever it reaches.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::{Armour, Enemy, Shield, Shot};
use crate::math::kepler::Motion;
use crate::sim::Ship;
use crate::sim::physics::mass_of;
use crate::sim::ship::Harm;

/// The mass that a knock is given for.
const KNOCKED_MASS: f32 = 100.0;
/// No knock changes a velocity by more than this many times itself, however light the target.
const LIGHTEST: f32 = 2.5;
/// The share of a blow that gets through shut plates.
const THROUGH_PLATES: f32 = 0.12;

pub(in crate::sim) struct Blow {
    pub damage: f32,
    pub knock: Vec2,
    /// Where it touched. A blast is all round its target, and has no such place.
    pub point: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Rock,
    Hull,
    /// Off a shield or shut plates.
    Glancing,
}

#[derive(SystemParam)]
pub(in crate::sim) struct Blows<'w, 's> {
    targets: Query<
        'w,
        's,
        (
            (&'static Transform, &'static mut Velocity, Option<&'static AdditionalMassProperties>),
            (Option<&'static mut Armour>, Option<&'static Enemy>, Option<&'static Shield>),
            Has<Ship>,
        ),
        Without<Shot>,
    >,
    pub harm: Harm<'w>,
}

impl Blows<'_, '_> {
    /// Returns how it landed, and how fast the target was moving.
    pub fn land(&mut self, target: Entity, blow: Blow) -> (Landing, Vec2) {
        let Ok(((transform, mut velocity, mass), (armour, enemy, shield), is_ship)) =
            self.targets.get_mut(target)
        else {
            return (Landing::Rock, Vec2::ZERO);
        };
        let (centre, moving) = (transform.translation.xy(), velocity.linear);
        if let Some(mass) = mass {
            velocity.linear += blow.knock * (KNOCKED_MASS / mass_of(mass)).min(LIGHTEST);
        }
        let guarded = enemy.is_some_and(Enemy::is_awake);
        let shielded = shield.zip(blow.point).is_some_and(|(it, point)| it.covers(point - centre));
        let landing = match armour {
            Some(_) if enemy.is_none() && self.harm.assists.no_damage => Landing::Glancing,
            Some(_) if guarded && shielded => Landing::Glancing,
            Some(mut armour) if guarded && armour.plated => {
                armour.take(blow.damage * THROUGH_PLATES);
                Landing::Glancing
            }
            Some(mut armour) => {
                armour.take(blow.damage);
                Landing::Hull
            }
            None if is_ship => {
                let at = Motion { position: blow.point.unwrap_or(centre), velocity: moving };
                self.harm.strike(blow.damage, at);
                Landing::Hull
            }
            None => Landing::Rock,
        };
        (landing, moving)
    }
}
