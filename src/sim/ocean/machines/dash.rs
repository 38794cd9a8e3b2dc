//! The lunge of a mite or a stalker: it stops, shows its line, and then cannot turn.

use bevy::prelude::*;

use super::Prowler;
use crate::content::DashSpec;
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::combat::{Blow, Blows, Enemy, Wrecked};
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
    phase: Phase,
    /// Seconds left of the phase.
    left: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Resting,
    Warning,
    Dashing,
}

impl Dash {
    pub(super) fn new(spec: DashSpec, quirk: f32) -> Self {
        Self { spec, aim: Vec2::X, phase: Phase::Resting, left: spec.rest * quirk }
    }

    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        (self.phase == Phase::Warning).then(|| 1.0 - self.left / self.spec.warning)
    }

    pub fn is_dashing(&self) -> bool {
        self.phase == Phase::Dashing
    }

    fn rest(&mut self) {
        (self.phase, self.left) = (Phase::Resting, self.spec.rest);
    }
}

type Dashers<'w, 's> = Query<
    'w,
    's,
    (
        (&'static mut Enemy, &'static mut Dash, &'static mut Prowler, &'static mut Heading),
        (&'static Transform, &'static Velocity, Drive),
    ),
    Without<Wrecked>,
>;

pub(super) fn dash(
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<(Entity, &Transform), With<Ship>>,
    mut world: ParamSet<(Dashers, Blows)>,
) {
    let ((ship, ship_at), rock) = ((ship.0, ship.1.translation.xy()), &dive.sea().terrain().field);
    let (mut hits, mut cues) = (Vec::new(), Vec::new());
    for ((mut enemy, mut dash, mut prowler, mut heading), (transform, velocity, mut drive)) in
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
            Phase::Resting => {
                let target = prowler.quarry.filter(|quarry| {
                    dash.left <= 0.0
                        && quarry.locked
                        && quarry.at.distance(at) < spec.range
                        && rock.is_clear(at, quarry.at, 0.0)
                });
                if let Some(target) = target {
                    dash.aim = (target.at - at).normalize_or(heading.0);
                    (dash.phase, dash.left) = (Phase::Warning, spec.warning);
                    cues.push(Happening::EnemyCrouched { heavy: spec.dazed > 0.0 }.at(here));
                }
            }
            Phase::Warning if dash.left > 0.0 => drive.accelerate(-here.velocity * BRAKING),
            Phase::Warning => {
                (dash.phase, dash.left) = (Phase::Dashing, spec.seconds);
                cues.push(Happening::EnemyDashed.at(here));
            }
            Phase::Dashing
                if at.distance(ship_at) < radius + session.tuning().swim.radius + step =>
            {
                hits.push(Blow { damage: spec.damage, knock: dash.aim * spec.knock, point: None });
                drive.accelerate(-here.velocity / DT);
                dash.rest();
            }
            Phase::Dashing
                if rock.distance(at + dash.aim * (step + radius * 0.5)) < radius * 0.5 =>
            {
                enemy.stun(spec.dazed);
                cues.extend(
                    (spec.dazed > 0.0)
                        .then(|| Happening::EnemyCrashed.at_rest(at + dash.aim * radius)),
                );
                prowler.quarry = prowler.quarry.filter(|_| spec.dazed == 0.0);
                dash.rest();
            }
            Phase::Dashing if dash.left > 0.0 => {
                drive.accelerate((dash.aim * spec.speed - here.velocity) * SPRINGING);
            }
            Phase::Dashing => {
                enemy.stun(spec.winded);
                dash.rest();
            }
        }
        if dash.phase != Phase::Resting {
            heading.0 = dash.aim;
        }
    }
    let mut blows = world.p1();
    blows.harm.cues.write_batch(cues);
    for blow in hits {
        blows.land(ship, blow);
    }
}
