//! The lunge of a mite or a stalker: it stops, shows its line, and then cannot turn.

use bevy::prelude::*;

use super::SwimAi;
use crate::content::DashSpec;
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, Hit, Hits, Wrecked};
use crate::sim::ocean::Dive;
use crate::sim::physics::Drive;
use crate::sim::*;
use bevy_rapier2d::prelude::Velocity;

/// How fast it stops to aim, and gets up to speed, per second.
const BRAKING: f32 = 7.0;
const SPRINGING: f32 = 22.0;

#[derive(Component)]
pub struct Dash {
    pub spec: DashSpec,
    pub aim: Vec2,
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
    pub(super) fn new(spec: DashSpec, quirk: f32) -> Self {
        Self { spec, aim: Vec2::X, phase: DashPhase::Resting, left: spec.rest * quirk }
    }

    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        (self.phase == DashPhase::Warning).then(|| 1.0 - self.left / self.spec.warning)
    }

    pub fn is_dashing(&self) -> bool {
        self.phase == DashPhase::Dashing
    }

    fn rest(&mut self) {
        (self.phase, self.left) = (DashPhase::Resting, self.spec.rest);
    }
}

type Dashers<'w, 's> = Query<
    'w,
    's,
    (
        (&'static mut Enemy, &'static mut Dash, &'static mut SwimAi, &'static mut Heading),
        (&'static Transform, &'static Velocity, Drive),
    ),
    Without<Wrecked>,
>;

pub(super) fn dash(
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<(Entity, &Transform), With<Ship>>,
    mut world: ParamSet<(Dashers, Hits)>,
) {
    let ((ship, ship_at), rock) = ((ship.0, ship.1.translation.xy()), &dive.sea().terrain().field);
    let (mut hits, mut events) = (Vec::new(), Vec::new());
    for ((mut enemy, mut dash, mut ai, mut heading), (transform, velocity, mut drive)) in
        &mut world.p0()
    {
        let (at, spec, radius) =
            (transform.translation.xy(), dash.spec, session.catalog[enemy.kind].radius);
        let here = Motion { position: at, velocity: velocity.linear };
        // It strikes a step early, or the collision would land first as a mere bump.
        let step = spec.speed * DT;
        dash.left -= DT;
        match dash.phase {
            _ if !enemy.is_awake() => dash.rest(),
            DashPhase::Resting => {
                let target = ai.sighting.filter(|sighting| {
                    dash.left <= 0.0
                        && sighting.locked
                        && sighting.at.distance(at) < spec.range
                        && rock.is_clear(at, sighting.at, 0.0)
                });
                if let Some(target) = target {
                    dash.aim = (target.at - at).normalize_or(heading.0);
                    (dash.phase, dash.left) = (DashPhase::Warning, spec.warning);
                    events.push(SimEventKind::EnemyCrouched { heavy: spec.dazed > 0.0 }.at(here));
                }
            }
            DashPhase::Warning if dash.left > 0.0 => drive.accelerate(-here.velocity * BRAKING),
            DashPhase::Warning => {
                (dash.phase, dash.left) = (DashPhase::Dashing, spec.seconds);
                events.push(SimEventKind::EnemyDashed.at(here));
            }
            DashPhase::Dashing
                if at.distance(ship_at) < radius + session.tuning().swim.radius + step =>
            {
                hits.push(Hit { damage: spec.damage, knock: dash.aim * spec.knock, point: None });
                drive.accelerate(-here.velocity / DT);
                dash.rest();
            }
            DashPhase::Dashing
                if rock.distance(at + dash.aim * (step + radius * 0.5)) < radius * 0.5 =>
            {
                enemy.stun(spec.dazed);
                events.extend(
                    (spec.dazed > 0.0)
                        .then(|| SimEventKind::EnemyCrashed.at_rest(at + dash.aim * radius)),
                );
                ai.sighting = ai.sighting.filter(|_| spec.dazed == 0.0);
                dash.rest();
            }
            DashPhase::Dashing if dash.left > 0.0 => {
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
    let mut targets = world.p1();
    targets.ship_damage.events.write_batch(events);
    for hit in hits {
        targets.land(ship, hit);
    }
}
