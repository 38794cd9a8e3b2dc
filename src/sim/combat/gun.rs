//! An enemy's gun: it tracks the ship, holds its aim in plain view, and only then fires.

use bevy::prelude::*;

use super::armament::lead;
use super::shot::loose;
use super::{Cover, Enemy, Wrecked};
use crate::content::GunSpec;
use crate::math::clock::DT;
use crate::math::ease::turn_toward;
use crate::math::kepler::Motion;
use crate::sim::physics::{self, ArenaQueries};
use crate::sim::{Cue, Happening, Kinetics, Session, Ship};

/// In radians a second.
const TRAVERSE: f32 = 3.0;
/// It starts its warning only when aimed within this many radians.
const ON_TARGET: f32 = 0.15;

#[derive(Component)]
pub struct Gun {
    pub spec: GunSpec,
    pub aim: Vec2,
    phase: Phase,
}

/// Each holds the seconds that are left of it.
#[derive(Clone, Copy)]
enum Phase {
    Reloading(f32),
    Warning(f32),
}

impl Gun {
    pub(super) fn new(spec: GunSpec) -> Self {
        Self { spec, aim: Vec2::NEG_X, phase: Phase::Reloading(spec.reload) }
    }

    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        match self.phase {
            Phase::Warning(left) => Some(1.0 - left / self.spec.warning),
            Phase::Reloading(_) => None,
        }
    }
}

pub(super) fn aim_and_fire(
    mut commands: Commands,
    session: Res<Session>,
    cover: Res<Cover>,
    arena: ArenaQueries,
    ship: Single<Kinetics, With<Ship>>,
    mut guns: Query<(&Enemy, &mut Gun, Kinetics), Without<Wrecked>>,
    mut cues: MessageWriter<Cue>,
) -> Result {
    let arena = arena.single()?;
    let rock = physics::only(physics::ROCK);
    for (enemy, mut gun, body) in &mut guns {
        let (spec, target) = (gun.spec, ship.motion() - body.motion());
        gun.phase = match gun.phase {
            _ if !enemy.is_awake() => Phase::Reloading(spec.reload),
            Phase::Warning(left) if left > DT => Phase::Warning(left - DT),
            Phase::Warning(_) => {
                let barrel = gun.aim * session.catalog[enemy.kind].radius;
                let muzzle = Motion { position: body.position() + barrel, ..body.motion() };
                loose(&mut commands, spec.volley, muzzle, gun.aim, true);
                cues.write(Happening::EnemyFired.at(muzzle));
                Phase::Reloading(spec.reload)
            }
            Phase::Reloading(left) => {
                let sees_ship = !cover.hidden
                    && target.position.length() < spec.range
                    && arena.cast_ray(body.position(), target.position, 1.0, true, rock).is_none();
                // It leads by half, so that neither sitting still nor a steady course is safe.
                let wanted = target.position.midpoint(lead(target, spec.volley.speed));
                if sees_ship {
                    gun.aim = turn_toward(gun.aim, wanted, TRAVERSE * DT);
                }
                if sees_ship && left <= 0.0 && gun.aim.angle_to(wanted).abs() < ON_TARGET {
                    cues.write(Happening::EnemyWarned.at(body.motion()));
                    Phase::Warning(spec.warning)
                } else {
                    Phase::Reloading((left - DT).max(0.0))
                }
            }
        };
    }
    Ok(())
}
