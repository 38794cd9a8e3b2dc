//! The limpet: it sleeps on its orbit, wakes in plain view, and flies into the ship.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, RamSpec};
use tidewell_math::clock::DT;
use tidewell_math::ease::turn_toward;

use super::{Act, AddBehaviour, React};
use crate::combat::{Enemy, EnemyBuilder, Health, Hit, Threats, Wrecked};
use crate::events::TickEvents;
use crate::space::FreeFall;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, Session, Ships, SimEventKind};

/// It bursts this far before it would touch, in space units, so that it never knocks the ship off
/// its path.
const PROXIMITY: f32 = 5.0;
/// How hard it corrects its velocity, per second.
const KEENNESS: f32 = 3.0;
/// In radians a second.
const TURN_RATE: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Ram, attach)
        .add_systems(SimTick, chase.in_set(Act(BehaviourKind::Ram)).in_set(Only::InSpace))
        .add_systems(SimTick, announce.in_set(React(BehaviourKind::Ram)).in_set(Only::InSpace));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Ram(spec) = behaviour else { return };
    enemy.tactics.reach = enemy.tactics.reach.max(spec.range);
    let spec = RamSpec { warning: enemy.warning(spec.warning), ..*spec };
    enemy.entity.insert(Ram { spec, awake: None });
}

#[derive(Component)]
pub struct Ram {
    spec: RamSpec,
    /// Seconds since it woke.
    awake: Option<f32>,
}

impl Ram {
    /// How far through its warning it is, from 0 to 1. It stays at 1 through the chase.
    pub fn warning(&self) -> Option<f32> {
        self.awake.map(|awake| (awake / self.spec.warning).min(1.0))
    }
}

fn chase(
    mut commands: Commands,
    session: Res<Session>,
    ships: Ships,
    mut rams: OrderedQuery<
        (&Enemy, &mut Ram, &mut FreeFall, &mut Health, &mut Heading, BodyMotion),
        Without<Wrecked>,
    >,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut ram, mut free_fall, mut health, mut heading, body) in &mut rams {
        let Some(ship) = ships.nearest(body.position()) else { continue };
        let (spec, prey) = (ram.spec, ship.motion - body.motion());
        let (toward, distance) = prey.position.normalize_and_length();
        if ram.awake.is_none() && distance < spec.range {
            ram.awake = Some(0.0);
            events.write(SimEventKind::EnemyWarned.at(body.motion()));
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
            commands.trigger(Hit {
                target: ship.entity,
                damage: spec.damage,
                knock: Vec2::ZERO,
                point: None,
            });
        }
        if touching || *awake > spec.warning + spec.fuse {
            health.take(f32::MAX);
        }
    }
}

fn announce(mut rams: OrderedQuery<(&Ram, &mut Threats)>) {
    for (ram, mut threats) in &mut rams {
        threats.is_attacking |= ram.awake.is_some();
    }
}
