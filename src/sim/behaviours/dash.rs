//! The lunge of a mite or a stalker: it stops, shows its line, and then cannot turn. Only at a
//! ship that swims in a loop does a mite weave in, since it knows where that will be.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, DashSpec};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, React, SwimAi, dodge, pack};
use crate::combat::{
    Enemy, EnemyBuilder, Guard, Hit, Threat, Threats, TipControl, Weakness, Wrecked,
};
use crate::events::TickEvents;
use crate::ocean::Dive;
use crate::physics::Drive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, Session, Ships, SimEventKind};

/// How fast it stops in order to aim, per second.
const BRAKING_RATE: f32 = 20.0;
/// How fast it gets up to the speed of its lunge, per second.
const LUNGE_RESPONSE: f32 = 22.0;
/// Seconds that a lunge loses in getting up to speed.
pub(super) const SPEED_UP_SECONDS: f32 = 0.05;

/// The share of its speed with which it bounces off an escort or a hull, which takes it clear of
/// the gun.
const REBOUND_SHARE: f32 = 1.2;
/// Seconds more that a lunge may last if it weaves.
const WEAVING_EXTRA_SECONDS: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Dash, attach)
        .add_systems(
            SimTick,
            (hit_back, pack::start_lunges, advance_lunges, dodge::dodge)
                .chain()
                .in_set(Act(BehaviourKind::Dash))
                .in_set(Only::InSea),
        )
        .add_systems(SimTick, list_threats.in_set(React(BehaviourKind::Dash)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Dash(spec) = behaviour else { return };
    let spec = DashSpec {
        warning: enemy.scaled_warning(spec.warning),
        rest: enemy.scaled_reload(spec.rest),
        ..*spec
    };
    enemy.tactics.urgency = 250.0;
    enemy.tactics.fright = Some(0.5);
    if enemy.is_plated() {
        enemy.offer_tip(TipControl::Sonar, "It hunts by sound. Make it charge into rock");
    } else {
        enemy.offer_tip(
            TipControl::NextWeapon,
            "They dodge held fire. Shoot in bursts, or try the Scatter",
        );
        if enemy.kind.boss.is_none() {
            enemy.tactics.weakness = Some(Weakness::Spread);
            enemy.offer_surge_tip("A surge sweeps a swarm away");
            enemy.entity.insert(dodge::Nimble);
        }
    }
    let left = spec.rest * enemy.random_phase;
    enemy.entity.insert(Dash {
        spec,
        aim: Vec2::X,
        mark: Vec2::ZERO,

        weaves: false,
        poised: 0.0,
        phase: DashPhase::Resting,
        left,
    });
}

/// The state of an enemy that attacks by lunging along a line which it shows first.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Dash {
    /// The lunge's numbers from `enemies.ron`, with its times scaled for the difficulty.
    pub spec: DashSpec,
    /// The direction of the lunge, as a unit vector.
    pub aim: Vec2,
    /// The place that its line goes through.
    mark: Vec2,
    /// It weaves about its line, to slip the shots of a ship that swims in a loop.
    pub(super) weaves: bool,
    /// Seconds for which it has had a chance to lunge, and held back.
    pub(super) poised: f32,
    phase: DashPhase,
    /// Seconds left of the phase.
    left: f32,
}

/// The part of its attack that a lunging enemy is in.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum DashPhase {
    Resting,
    Warning,
    Dashing,
}

impl Dash {
    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        (self.phase == DashPhase::Warning).then(|| 1.0 - self.left / self.spec.warning)
    }

    /// Whether the lunge itself is under way.
    pub fn is_dashing(&self) -> bool {
        self.phase == DashPhase::Dashing
    }

    /// Returns whether the dash is in its resting phase, even if the rest has run its time.
    pub(super) fn is_resting(&self) -> bool {
        self.phase == DashPhase::Resting
    }

    /// Returns whether the rest has run its time, so that another dash can begin.
    pub(super) fn is_ready(&self) -> bool {
        self.is_resting() && self.left <= 0.0
    }

    /// Seconds since its warning began, if it is attacking.
    pub(super) fn attacking_for(&self) -> Option<f32> {
        match self.phase {
            DashPhase::Resting => None,
            DashPhase::Warning => Some(self.spec.warning - self.left),
            DashPhase::Dashing => Some(self.spec.warning + self.spec.seconds - self.left),
        }
    }

    /// Starts the warning of a lunge whose line goes through `mark`.
    pub(super) fn wind_up(&mut self, mark: Vec2) {
        self.poised = 0.0;
        self.mark = mark;
        self.phase = DashPhase::Warning;
        self.left = self.spec.warning;
    }

    /// Keeps its line on `meeting`, which is given the seconds until the lunge is under way. A ship
    /// that breaks its loop for a moment has shaken off the whole lunge.
    pub(super) fn weave(&mut self, meeting: Option<impl Fn(f32) -> Vec2>) {
        let meeting = meeting.filter(|_| self.weaves || self.is_resting());
        self.weaves = meeting.is_some();
        self.mark = match (self.phase, meeting) {
            (DashPhase::Warning, Some(meeting)) => meeting(self.left + SPEED_UP_SECONDS),
            (DashPhase::Dashing, Some(meeting)) => meeting(0.0),
            _ => self.mark,
        };
    }

    fn rest(&mut self) {
        self.phase = DashPhase::Resting;
        self.left = self.spec.rest;
    }
}

/// Takes each lunge through its phases, and ends it at an escort, a ship or rock.
fn advance_lunges(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut dashers: OrderedQuery<
        (&mut Enemy, &mut Dash, &mut SwimAi, &mut Heading, BodyMotion, Drive),
        Without<Wrecked>,
    >,
    mut events: ResMut<TickEvents>,
) {
    let rock = dive.sea().terrain().field();
    for (mut enemy, mut dash, mut ai, mut heading, body, mut drive) in &mut dashers {
        let (at, spec, radius) = (body.position(), dash.spec, session.catalog[enemy.kind].radius);
        let here = body.motion();
        // It strikes a step early, or the collision would land first as a mere bump.
        let step = spec.speed * DT;
        let reach = radius + session.tuning().swim.radius + step;
        dash.left -= DT;
        if dash.phase == DashPhase::Warning || dash.weaves && dash.is_dashing() {
            dash.aim = (dash.mark - at).normalize_or(dash.aim);
        }
        match dash.phase {
            _ if !enemy.is_awake() => dash.rest(),
            DashPhase::Resting => {}
            DashPhase::Warning if dash.left > 0.0 => {
                drive.accelerate(-here.velocity * BRAKING_RATE)
            }
            DashPhase::Warning => {
                dash.phase = DashPhase::Dashing;
                dash.left = spec.seconds;
                events.write(SimEventKind::EnemyDashed.at(here));
            }
            DashPhase::Dashing
                if let Some(ship) = ships.nearest_where(at, |it| it.turns(here, reach)) =>
            {
                events.write(
                    SimEventKind::Turned { damage: spec.damage }
                        .at(Motion { position: at + dash.aim * radius, ..here })
                        .concerning(ship.player),
                );
                drive.accelerate(-here.velocity * (1.0 + REBOUND_SHARE) / DT);
                dash.rest();
            }
            DashPhase::Dashing
                if let Some(ship) =
                    ships.nearest_where(at, |it| it.motion.position.distance(at) < reach) =>
            {
                commands.trigger(Hit {
                    target: ship.entity,
                    damage: spec.damage,
                    knock: dash.aim * spec.knock,
                    point: None,
                });
                let rebound = if spec.dazed > 0.0 { 0.0 } else { REBOUND_SHARE };
                drive.accelerate(-here.velocity * (1.0 + rebound) / DT);
                dash.rest();
            }
            DashPhase::Dashing
                if rock.distance(at + dash.aim * (step + radius * 0.5)) < radius * 0.5 =>
            {
                enemy.stun(spec.dazed);
                events.write_batch(
                    (spec.dazed > 0.0)
                        .then(|| SimEventKind::EnemyCrashed.at_rest(at + dash.aim * radius)),
                );
                ai.sighting = ai.sighting.filter(|_| spec.dazed == 0.0);
                dash.rest();
            }
            DashPhase::Dashing
                if dash.left > 0.0 || dash.weaves && dash.left > -WEAVING_EXTRA_SECONDS =>
            {
                drive.accelerate((dash.aim * spec.speed - here.velocity) * LUNGE_RESPONSE);
            }
            DashPhase::Dashing => {
                enemy.stun(spec.winded);
                dash.rest();
            }
        }
        if dash.phase != DashPhase::Resting {
            heading.0 = dash.aim;
        }
    }
}

fn hit_back(mut machines: OrderedQuery<(&Guard, &mut Dash)>) {
    for (_, mut it) in machines.iter_mut().filter(|(guard, _)| guard.hits_back) {
        if it.is_resting() {
            it.left = 0.0;
        }
    }
}

fn list_threats(
    session: Res<Session>,
    mut dashers: OrderedQuery<(&Enemy, &Dash, &Transform, &mut Threats)>,
) {
    for (enemy, dash, transform, mut threats) in &mut dashers {
        if dash.phase == DashPhase::Warning {
            threats.is_attacking = true;
            threats.is_committed = true;
            threats.coming.push(Threat {
                motion: Motion {
                    position: transform.translation.xy(),
                    velocity: dash.aim * dash.spec.speed,
                },
                delay: dash.left,
                radius: session.catalog[enemy.kind].radius,
            });
        }
    }
}
