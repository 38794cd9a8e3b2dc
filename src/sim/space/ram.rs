//! The limpet: it sleeps on its orbit, wakes in plain view, and flies into the ship.

use bevy::prelude::*;

use super::free_fall::FreeFall;
use crate::content::RamSpec;
use crate::math::clock::DT;
use crate::math::ease::turn_toward;
use crate::sim::combat::{Enemy, Health, Wrecked};
use crate::sim::ship::ShipDamage;
use crate::sim::{BodyMotion, Heading, Session, Ship, SimEventKind};

/// It bursts this far before it would touch, in space units, so that it never knocks the ship off
/// its path.
const PROXIMITY: f32 = 5.0;
/// How hard it corrects its velocity, per second.
const KEENNESS: f32 = 3.0;
/// In radians a second.
const TURN_RATE: f32 = 6.0;

#[derive(Component)]
pub struct Ram {
    spec: RamSpec,
    /// Seconds since it woke.
    awake: Option<f32>,
}

impl Ram {
    pub(super) fn new(spec: RamSpec) -> Self {
        Self { spec, awake: None }
    }

    /// How far through its warning it is, from 0 to 1. It stays at 1 through the chase.
    pub fn warning(&self) -> Option<f32> {
        self.awake.map(|awake| (awake / self.spec.warning).min(1.0))
    }
}

pub(super) fn chase(
    session: Res<Session>,
    ship: Single<BodyMotion, With<Ship>>,
    mut rams: Query<
        (&Enemy, &mut Ram, &mut FreeFall, &mut Health, &mut Heading, BodyMotion),
        Without<Wrecked>,
    >,
    mut ship_damage: ShipDamage,
) {
    for (enemy, mut ram, mut free_fall, mut health, mut heading, body) in &mut rams {
        let (spec, prey) = (ram.spec, ship.motion() - body.motion());
        let (toward, distance) = prey.position.normalize_and_length();
        if ram.awake.is_none() && distance < spec.range {
            ram.awake = Some(0.0);
            ship_damage.events.write(SimEventKind::EnemyWarned.at(body.motion()));
        }
        let Some(awake) = &mut ram.awake else { continue };
        *awake += DT;
        heading.0 = turn_toward(heading.0, toward, TURN_RATE * DT);
        if *awake > spec.warning {
            free_fall.thrust =
                ((prey.velocity + toward * spec.speed) * KEENNESS).clamp_length_max(spec.thrust);
        }
        let touching = distance
            < session.catalog[enemy.kind].radius + session.tuning().flight.radius + PROXIMITY;
        if touching {
            ship_damage.strike(spec.damage, ship.motion());
        }
        if touching || *awake > spec.warning + spec.fuse {
            health.take(f32::MAX);
        }
    }
}
