//! A skiff's depth charge: it shows where the charge will burst, and then sinks it.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, DropSpec, Volley};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, React};
use crate::combat::{Enemy, EnemyBuilder, Guard, Threat, Threats, Wrecked, fire_volley};
use crate::events::TickEvents;
use crate::ocean::{Dive, Foresight};
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, MachineSound, OrderedQuery, Ships, SimEventKind};

/// It throws a charge up to this many radians from straight down.
const MAX_THROW_ANGLE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Drops, attach)
        .add_systems(
            SimTick,
            (hit_back, drop_charges).chain().in_set(Act(BehaviourKind::Drops)).in_set(Only::InSea),
        )
        .add_systems(SimTick, list_threats.in_set(React(BehaviourKind::Drops)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Drops(spec) = behaviour else { return };
    let spec = DropSpec {
        warning: enemy.scaled_warning(spec.warning),
        reload: enemy.scaled_reload(spec.reload),
        ..*spec
    };
    enemy.tactics.reach = enemy.tactics.reach.max(spec.range);
    enemy.entity.insert(Dropper {
        spec,
        phase: DropPhase::Reloading,
        left: spec.reload,
        mark: Vec2::ZERO,
    });
}

/// The state of an enemy that sinks depth charges toward a ship below it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Dropper {
    /// The charge's numbers from `enemies.ron`, with its times scaled for the difficulty.
    pub spec: DropSpec,
    phase: DropPhase,
    /// Seconds left of the phase.
    left: f32,
    /// Where the charge will burst, in sea units.
    mark: Vec2,
}

/// The part of its attack that a `Dropper` is in.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum DropPhase {
    Reloading,
    Warning,
    Sinking,
}

impl Dropper {
    /// Where its charge will burst, and how far through the warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<(Vec2, f32)> {
        match self.phase {
            DropPhase::Reloading => None,
            DropPhase::Warning => Some((self.mark, 1.0 - self.left / self.spec.warning)),
            DropPhase::Sinking => Some((self.mark, 1.0)),
        }
    }
}

fn drop_charges(
    mut commands: Commands,
    dive: Res<Dive>,
    ships: Ships,
    courses: OrderedQuery<&Foresight>,
    mut droppers: OrderedQuery<(&Enemy, &mut Dropper, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut dropper, body) in &mut droppers {
        let (at, spec) = (body.position(), dropper.spec);
        dropper.left -= DT;
        let (phase, left) = match dropper.phase {
            DropPhase::Reloading | DropPhase::Warning if !enemy.is_awake() => {
                (DropPhase::Reloading, spec.reload)
            }
            _ if dropper.left > 0.0 => continue,
            DropPhase::Reloading => {
                let course = ships
                    .nearest_where(at, |it| !it.hidden)
                    .and_then(|it| courses.get(it.entity).ok());
                let mark =
                    course.map(|it| it.meeting(at, spec.warning, spec.speed)).filter(|mark| {
                        mark.distance(at) < spec.range
                            && Vec2::NEG_Y.angle_to(*mark - at).abs() < MAX_THROW_ANGLE
                            && dive.sea().terrain().field().is_clear(at, *mark, 0.0)
                    });
                let Some(mark) = mark else { continue };
                dropper.mark = mark;
                events.write(SimEventKind::Signalled(MachineSound::DropWarning).at(body.motion()));
                (DropPhase::Warning, spec.warning)
            }
            DropPhase::Warning => {
                let (way, distance) = (dropper.mark - at).normalize_and_length();
                let charge = Volley {
                    pellets: 1,
                    spread: 0.0,
                    speed: spec.speed,
                    life: distance / spec.speed,
                    damage: 0.0,
                    knock: 0.0,
                    pierces: false,
                    sinking: 0.0,
                    blast: Some(spec.blast),
                };
                fire_volley(
                    &mut commands,
                    charge,
                    Motion { position: at, ..default() },
                    way.normalize_or(Vec2::NEG_Y),
                    None,
                );
                events.write(SimEventKind::Signalled(MachineSound::Drop).at(body.motion()));
                (DropPhase::Sinking, charge.life)
            }
            DropPhase::Sinking => (DropPhase::Reloading, spec.reload),
        };
        dropper.phase = phase;
        dropper.left = left;
    }
}

fn hit_back(mut machines: OrderedQuery<(&Guard, &mut Dropper)>) {
    for (_, mut it) in machines.iter_mut().filter(|(guard, _)| guard.hits_back) {
        if it.phase == DropPhase::Reloading {
            it.left = 0.0;
        }
    }
}

fn list_threats(mut droppers: OrderedQuery<(&Dropper, &mut Threats)>) {
    for (dropper, mut threats) in &mut droppers {
        if let Some((position, _)) = dropper.warning() {
            threats.is_attacking = true;
            threats.is_committed |= dropper.phase == DropPhase::Warning;
            let motion = Motion { position, velocity: Vec2::ZERO };
            threats.coming.push(Threat { motion, delay: 0.0, radius: dropper.spec.blast.radius });
        }
    }
}
