//! The lunge of a mite or a stalker: it stops, shows its line, and then cannot turn. Only at a
//! ship that swims in a loop does a mite weave in, since it knows where that will be.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, DashSpec};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, React, SwimAi, dodge, pack};
use crate::combat::{Counter, Enemy, EnemyBuilder, Hit, Threat, Threats, Weakness, Wrecked};
use crate::events::TickEvents;
use crate::ocean::Dive;
use crate::physics::Drive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, Session, Ships, SimEventKind};

/// How fast it stops to aim, and gets up to speed, per second.
const BRAKING: f32 = 20.0;
const SPRINGING: f32 = 22.0;
/// Seconds that a lunge loses in getting up to speed.
pub(super) const SPRING: f32 = 0.05;

/// The share of its speed with which it bounces off an escort or a hull, which takes it clear of the gun.
const REBOUND: f32 = 1.2;
/// Seconds more that a lunge may last if it weaves.
const WEAVING: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Dash, attach)
        .add_systems(
            SimTick,
            (pack::attack, dash, dodge::dodge)
                .chain()
                .in_set(Act(BehaviourKind::Dash))
                .in_set(Only::InSea),
        )
        .add_systems(SimTick, announce.in_set(React(BehaviourKind::Dash)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Dash(spec) = behaviour else { return };
    let spec =
        DashSpec { warning: enemy.warning(spec.warning), rest: enemy.reload(spec.rest), ..*spec };
    (enemy.tactics.urgency, enemy.tactics.fright) = (250.0, Some(0.5));
    if enemy.is_plated() {
        enemy.offer_tip(Counter::Sonar, "It hunts by sound. Make it charge into rock");
    } else {
        enemy.offer_tip(
            Counter::NextWeapon,
            "They dodge held fire. Shoot in bursts, or try the Scatter",
        );
        if enemy.kind.boss.is_none() {
            enemy.tactics.weakness = Some(Weakness::Spread);
            enemy.offer_surge_tip("A surge sweeps a swarm away");
            enemy.entity.insert(dodge::Nimble);
        }
    }
    let left = spec.rest * enemy.quirk;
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

#[derive(Component)]
pub struct Dash {
    pub spec: DashSpec,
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

#[derive(Clone, Copy, PartialEq)]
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

    pub fn is_dashing(&self) -> bool {
        self.phase == DashPhase::Dashing
    }

    pub(super) fn is_resting(&self) -> bool {
        self.phase == DashPhase::Resting
    }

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

    pub(super) fn wind_up(&mut self, mark: Vec2) {
        self.poised = 0.0;
        (self.mark, self.phase, self.left) = (mark, DashPhase::Warning, self.spec.warning);
    }

    /// Keeps its line on `meeting`, which is given the seconds until the lunge is under way. A ship that
    /// breaks its loop for a moment has shaken off the whole lunge.
    pub(super) fn weave(&mut self, meeting: Option<impl Fn(f32) -> Vec2>) {
        let meeting = meeting.filter(|_| self.weaves || self.is_resting());
        self.weaves = meeting.is_some();
        self.mark = match (self.phase, meeting) {
            (DashPhase::Warning, Some(meeting)) => meeting(self.left + SPRING),
            (DashPhase::Dashing, Some(meeting)) => meeting(0.0),
            _ => self.mark,
        };
    }

    fn rest(&mut self) {
        (self.phase, self.left) = (DashPhase::Resting, self.spec.rest);
    }
}

fn dash(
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
            DashPhase::Warning if dash.left > 0.0 => drive.accelerate(-here.velocity * BRAKING),
            DashPhase::Warning => {
                (dash.phase, dash.left) = (DashPhase::Dashing, spec.seconds);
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
                drive.accelerate(-here.velocity * (1.0 + REBOUND) / DT);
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
                let rebound = if spec.dazed > 0.0 { 0.0 } else { REBOUND };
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
            DashPhase::Dashing if dash.left > 0.0 || dash.weaves && dash.left > -WEAVING => {
                drive.accelerate((dash.aim * spec.speed - here.velocity) * SPRINGING);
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

fn announce(
    session: Res<Session>,
    mut dashers: OrderedQuery<(&Enemy, &Dash, &Transform, &mut Threats)>,
) {
    for (enemy, dash, transform, mut threats) in &mut dashers {
        if dash.phase == DashPhase::Warning {
            threats.is_attacking = true;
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
