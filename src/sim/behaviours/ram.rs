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
const BURST_DISTANCE: f32 = 5.0;
/// How hard it corrects its velocity, per second.
const STEERING_RESPONSE: f32 = 3.0;
/// How fast it turns to face the ship, in radians a second.
const TURN_RATE: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Ram, attach)
        .add_systems(SimTick, chase.in_set(Act(BehaviourKind::Ram)).in_set(Only::InSpace))
        .add_systems(SimTick, list_threats.in_set(React(BehaviourKind::Ram)).in_set(Only::InSpace));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Ram(spec) = behaviour else { return };
    enemy.tactics.reach = enemy.tactics.reach.max(spec.range);
    let spec = RamSpec { warning: enemy.scaled_warning(spec.warning), ..*spec };
    enemy.entity.insert(Ram { spec, seconds_alert: None });
}

/// The state of an enemy in space that wakes when a ship comes near, and flies into it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Ram {
    spec: RamSpec,
    /// Seconds since it woke.
    seconds_alert: Option<f32>,
}

impl Ram {
    /// How far through its warning it is, from 0 to 1. It stays at 1 through the chase.
    pub fn warning(&self) -> Option<f32> {
        self.seconds_alert.map(|seconds_alert| (seconds_alert / self.spec.warning).min(1.0))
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
        if ram.seconds_alert.is_none() && distance < spec.range {
            ram.seconds_alert = Some(0.0);
            events.write(SimEventKind::EnemyWarned.at(body.motion()));
        }
        let Some(seconds_alert) = &mut ram.seconds_alert else { continue };
        *seconds_alert += DT;
        heading.0 = turn_toward(heading.0, toward, TURN_RATE * DT);
        if *seconds_alert > spec.warning {
            free_fall.thrust = ((prey.velocity + toward * spec.speed) * STEERING_RESPONSE)
                .clamp_length_max(spec.thrust);
        }
        let touching = distance
            < session.catalog[enemy.kind].radius + session.tuning().flight.radius + BURST_DISTANCE;
        if touching {
            commands.trigger(Hit {
                target: ship.entity,
                damage: spec.damage,
                knock: Vec2::ZERO,
                point: None,
            });
        }
        if touching || *seconds_alert > spec.warning + spec.fuse {
            health.take_hit(f32::MAX);
        }
    }
}

fn list_threats(mut rams: OrderedQuery<(&Ram, &mut Threats)>) {
    for (ram, mut threats) in &mut rams {
        threats.is_attacking |= ram.seconds_alert.is_some();
    }
}
