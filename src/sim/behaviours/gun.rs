//! An enemy's gun: it leads the ship, holds its aim in plain view, and only then fires.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, GunSpec};
use tidewell_math::clock::DT;
use tidewell_math::ease::turn_toward;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, React};
use crate::combat::{Enemy, EnemyBuilder, Guard, Threat, Threats, Wrecked, fire_volley, lead};
use crate::events::TickEvents;
use crate::ocean::Foresight;
use crate::physics::{self, PhysicsQueries};
use crate::tick::SimTick;
use crate::{BodyMotion, OrderedQuery, Place, Ships, SimEventKind};

/// How fast the gun turns, in radians a second.
const TURN_RATE: f32 = 3.0;
/// It starts its warning only when aimed within this many radians.
const ON_TARGET_ANGLE: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Gun, attach)
        .add_systems(SimTick, (hit_back, aim_and_fire).chain().in_set(Act(BehaviourKind::Gun)))
        .add_systems(SimTick, list_threats.in_set(React(BehaviourKind::Gun)));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Gun(spec) = behaviour else { return };
    let spec = GunSpec {
        warning: enemy.scaled_warning(spec.warning),
        reload: enemy.scaled_reload(spec.reload),
        ..*spec
    };
    // A wide fan leaves from the middle, as it goes every way.
    let barrel = if spec.volley.spread < 180.0 { enemy.kind.radius } else { 0.0 };
    enemy.tactics.reach = enemy.tactics.reach.max(spec.range);
    enemy.entity.insert(Gun {
        spec,
        aim: Vec2::NEG_X,
        barrel,
        phase: GunPhase::Reloading(spec.reload),
    });
}

/// The state of an enemy's gun.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Gun {
    /// The gun's numbers from `enemies.ron`, with its times scaled for the difficulty.
    pub spec: GunSpec,
    /// The direction in which it points, as a unit vector. A sweep is centred on this.
    pub aim: Vec2,
    /// The distance from its owner's centre to the muzzle, in sea or space units.
    pub barrel: f32,
    phase: GunPhase,
}

/// The part of its attack that a gun is in. Each variant holds the seconds that are left of it.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum GunPhase {
    Reloading(f32),
    Warning(f32),
    /// It is waiting to fire the volley of a sweep that has this index.
    Firing(f32, u32),
}

impl Gun {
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

fn aim_and_fire(
    mut commands: Commands,

    arena: PhysicsQueries,
    ships: Ships,
    place: Res<Place>,
    courses: OrderedQuery<&Foresight>,
    mut guns: OrderedQuery<(&Enemy, &mut Gun, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let arena = arena.single()?;
    let rock = physics::only(physics::ROCK);
    for (enemy, mut gun, body) in &mut guns {
        // Water takes a gun's own speed off its shots, so they keep to the lines that it shows.
        let carried = if *place == Place::Space { body.motion().velocity } else { Vec2::ZERO };
        let gunner = Motion { velocity: carried, ..body.motion() };
        let spec = gun.spec;
        gun.phase = match gun.phase {
            _ if !enemy.is_awake() => GunPhase::Reloading(spec.reload),
            GunPhase::Warning(left) if left > DT => GunPhase::Warning(left - DT),
            GunPhase::Warning(_) => GunPhase::Firing(0.0, 0),
            GunPhase::Firing(left, volley) if left > DT => GunPhase::Firing(left - DT, volley),
            GunPhase::Firing(_, volley) => {
                let aim = spec.sweep.aim(gun.aim, volley);

                let muzzle = Motion { position: body.position() + aim * gun.barrel, ..gunner };
                fire_volley(&mut commands, spec.volley, muzzle, aim, None);
                events.write(SimEventKind::EnemyFired.at(muzzle));
                match volley + 1 < spec.sweep.volleys {
                    true => GunPhase::Firing(spec.sweep.gap, volley + 1),
                    false => GunPhase::Reloading(spec.reload),
                }
            }
            GunPhase::Reloading(left) => {
                let in_sight = ships.nearest_where(body.position(), |ship| {
                    let offset = ship.motion.position - body.position();
                    !ship.hidden
                        && offset.length() < spec.range
                        && arena.cast_ray(body.position(), offset, 1.0, true, rock).is_none()
                });
                let wanted = in_sight.map(|ship| match courses.get(ship.entity) {
                    Ok(course) => {
                        // The middle of a sweep is what is aimed, and the barrel is a head start.
                        let delay = spec.warning + spec.sweep.gap * (spec.sweep.volleys / 2) as f32
                            - gun.barrel / spec.volley.speed;
                        course.meeting(gunner.position, delay, spec.volley.speed) - gunner.position
                    }
                    // In space it leads by half, since a ship cannot leave its orbit at will.
                    Err(_) => {
                        let target = ship.motion - gunner;
                        target.position.midpoint(lead(target, spec.volley.speed))
                    }
                });
                if let Some(wanted) = wanted {
                    gun.aim = turn_toward(gun.aim, wanted, TURN_RATE * DT);
                }
                if left <= 0.0
                    && wanted.is_some_and(|it| gun.aim.angle_to(it).abs() < ON_TARGET_ANGLE)
                {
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

fn hit_back(mut machines: OrderedQuery<(&Guard, &mut Gun)>) {
    for (_, mut it) in machines.iter_mut().filter(|(guard, _)| guard.hits_back) {
        if matches!(it.phase, GunPhase::Reloading(_)) {
            it.phase = GunPhase::Reloading(0.0);
        }
    }
}

fn list_threats(mut guns: OrderedQuery<(&Gun, &Transform, &mut Threats)>) {
    for (gun, transform, mut threats) in &mut guns {
        threats.is_attacking |= gun.warning().is_some();
        threats.is_committed |= gun.warning().is_some();
        for (aim, delay) in gun.coming() {
            let position = transform.translation.xy() + aim * gun.barrel;
            threats.coming.extend(gun.spec.volley.directions(aim).map(|way| Threat {
                motion: Motion { position, velocity: way * gun.spec.volley.speed },
                delay,
                radius: 0.0,
            }));
        }
    }
}
