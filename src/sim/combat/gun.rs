//! An enemy's gun: it tracks the ship, holds its aim in plain view, and only then fires.

use bevy::prelude::*;

use super::shot::loose;
use super::weapons::lead;
use super::{Cover, Enemy, Wrecked};
use crate::content::GunSpec;
use crate::math::clock::DT;
use crate::math::ease::turn_toward;
use crate::math::kepler::Motion;
use crate::sim::physics::{self, PhysicsQueries};
use crate::sim::{BodyMotion, Place, Session, Ship, SimEvent, SimEventKind};

/// In radians a second.
const TRAVERSE: f32 = 3.0;
/// It starts its warning only when aimed within this many radians.
const ON_TARGET: f32 = 0.15;

#[derive(Component)]
pub struct Gun {
    pub spec: GunSpec,
    pub aim: Vec2,
    phase: GunPhase,
}

/// Each holds the seconds that are left of it.
#[derive(Clone, Copy)]
enum GunPhase {
    Reloading(f32),
    Warning(f32),
    /// Before this volley of a sweep.
    Firing(f32, u32),
}

impl Gun {
    pub(super) fn new(spec: GunSpec) -> Self {
        Self { spec, aim: Vec2::NEG_X, phase: GunPhase::Reloading(spec.reload) }
    }

    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        match self.phase {
            GunPhase::Warning(left) => Some(1.0 - left / self.spec.warning),
            GunPhase::Reloading(_) | GunPhase::Firing(..) => None,
        }
    }

    /// Each volley that it has shown and not yet fired: its aim, and the seconds until it goes.
    pub fn coming(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let sweep = self.spec.sweep;
        let (wait, next) = match self.phase {
            GunPhase::Warning(left) => (left, 0),
            GunPhase::Firing(left, volley) => (left, volley),
            GunPhase::Reloading(_) => (0.0, sweep.volleys),
        };
        (next..sweep.volleys)
            .map(move |it| (sweep.aim(self.aim, it), wait + (it - next) as f32 * sweep.gap))
    }
}

pub(super) fn aim_and_fire(
    mut commands: Commands,
    session: Res<Session>,
    cover: Res<Cover>,
    arena: PhysicsQueries,
    ship: Single<BodyMotion, With<Ship>>,
    place: Res<Place>,
    mut guns: Query<(&Enemy, &mut Gun, BodyMotion), Without<Wrecked>>,
    mut events: MessageWriter<SimEvent>,
) -> Result {
    let arena = arena.single()?;
    let rock = physics::only(physics::ROCK);
    for (enemy, mut gun, body) in &mut guns {
        // Water takes a gun's own speed off its shots, so they keep to the lines that it shows.
        let carried = if *place == Place::Space { body.motion().velocity } else { Vec2::ZERO };
        let gunner = Motion { velocity: carried, ..body.motion() };
        let (spec, target) = (gun.spec, ship.motion() - gunner);
        gun.phase = match gun.phase {
            _ if !enemy.is_awake() => GunPhase::Reloading(spec.reload),
            GunPhase::Warning(left) if left > DT => GunPhase::Warning(left - DT),
            GunPhase::Warning(_) => GunPhase::Firing(0.0, 0),
            GunPhase::Firing(left, volley) if left > DT => GunPhase::Firing(left - DT, volley),
            GunPhase::Firing(_, volley) => {
                let aim = spec.sweep.aim(gun.aim, volley);
                // A wide fan leaves from the middle, as it goes every way.
                let barrel = if spec.volley.spread < 180.0 {
                    session.catalog[enemy.kind].radius
                } else {
                    0.0
                };
                let muzzle = Motion { position: body.position() + aim * barrel, ..gunner };
                loose(&mut commands, spec.volley, muzzle, aim, true);
                events.write(SimEventKind::EnemyFired.at(muzzle));
                match volley + 1 < spec.sweep.volleys {
                    true => GunPhase::Firing(spec.sweep.gap, volley + 1),
                    false => GunPhase::Reloading(spec.reload),
                }
            }
            GunPhase::Reloading(left) => {
                let sees_ship = !cover.hidden
                    && target.position.length() < spec.range
                    && arena.cast_ray(body.position(), target.position, 1.0, true, rock).is_none();
                // It leads by half, so that neither sitting still nor a steady course is safe.
                let wanted = target.position.midpoint(lead(target, spec.volley.speed));
                if sees_ship {
                    gun.aim = turn_toward(gun.aim, wanted, TRAVERSE * DT);
                }
                if sees_ship && left <= 0.0 && gun.aim.angle_to(wanted).abs() < ON_TARGET {
                    events.write(SimEventKind::EnemyWarned.at(body.motion()));
                    GunPhase::Warning(spec.warning)
                } else {
                    GunPhase::Reloading((left - DT).max(0.0))
                }
            }
        };
    }
    Ok(())
}
