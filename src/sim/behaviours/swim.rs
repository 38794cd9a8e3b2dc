//! Swimming enemies: they patrol, find their way round rock, and cut the ship off.

use std::f32::consts::TAU;

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, SwimSpec};
use tidewell_math::clock::{DT, Tick};
use tidewell_math::ease::{smoothstep, turn_toward};
use tidewell_math::route::{Destination, Route, Waters};

use super::senses::{Sighting, perceive};
use super::{Act, AddBehaviour, React};
use crate::combat::{Enemy, EnemyBuilder, SpawnEnemy, Staggered};
use crate::ocean::{Dive, Foresight};
use crate::physics::Drive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Clock, Heading, OrderedQuery, Session};

/// How fast it turns, in radians a second.
const TURN_RATE: f32 = 5.0;
/// It slows over this many sea units as it comes to where it wants to be.
const SLOWING_DISTANCE: f32 = 110.0;
/// It looks for a way no farther than this to the side of a straight one, in sea units.
const MAX_DETOUR: f32 = 900.0;
/// It starts to turn from rock this many sea units off.
const ROCK_CLEARANCE: f32 = 60.0;

/// It makes for a place on the ship's course that it can reach this many seconds early.
const INTERCEPT_LEAD_SECONDS: f32 = 0.9;
/// One that is flung keeps this share of its grip on the water.
const FLUNG_GRIP_SHARE: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Swims, attach)
        .add_systems(SimTick, steer_swimmers.in_set(Act(BehaviourKind::Swims)).in_set(Only::InSea))
        .add_systems(SimTick, perceive.in_set(React(BehaviourKind::Swims)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Swims(spec) = behaviour else { return };
    let SpawnEnemy { motion, alert, .. } = enemy.spawn;
    enemy.mass = Some(spec.mass);
    enemy.entity.insert(SwimAi {
        spec: *spec,
        sighting: alert.map(|alert| Sighting::reported(alert.ship)),
        post: alert.map_or(motion.position, |alert| alert.post),

        route: default(),
        random_phase: enemy.random_phase,
    });
}

/// The state of an enemy that swims: where it patrols, and what it knows of the ships.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct SwimAi {
    /// Its swimming numbers from `enemies.ron`.
    pub spec: SwimSpec,
    /// What it believes about the ship that it is hunting, or `None` while it patrols.
    pub sighting: Option<Sighting>,
    /// Where it patrols when it has no sighting.
    post: Vec2,
    route: Route,
    /// A random number from 0 to 1, which keeps a swarm from moving as one.
    random_phase: f32,
}

impl SwimAi {
    fn patrol_point(&self, now: Tick) -> Vec2 {
        let rate = f64::from(self.spec.speed * 0.7 / self.spec.patrol_range.max(SLOWING_DISTANCE));
        let phase = (now.seconds() * rate % f64::from(TAU)) as f32 + self.random_phase * TAU;
        self.post + Vec2::new(ops::sin(phase), 0.1 * ops::sin(phase * 2.0)) * self.spec.patrol_range
    }

    /// The way that it wants to go, no longer than 1. Plotting a course uses up `may_plot`.
    fn desired_direction(
        &mut self,
        at: Vec2,
        course: Option<&Foresight>,
        mut waters: Waters,
        now: Tick,
        may_plot: &mut bool,
    ) -> Vec2 {
        let (place, standoff) = match self.sighting {
            Some(sighting) => {
                let standoff = self.spec.standoff * (0.85 + 0.3 * self.random_phase);
                let ahead = course.map_or(sighting.at, |it| {
                    let spare = INTERCEPT_LEAD_SECONDS - standoff / self.spec.speed;
                    it.place_in(
                        it.seconds_to_meet(at, spare, self.spec.speed).max(INTERCEPT_LEAD_SECONDS),
                    )
                });
                (ahead, standoff)
            }
            None => (waters.rock.push_clear(self.patrol_point(now), waters.clearance), 0.0),
        };
        let (toward, distance) = (place - at).normalize_and_length();
        let short_of_it = at + toward * (distance - waters.clearance * 2.0).max(0.0);
        if waters.rock.is_clear(at, short_of_it, waters.clearance * 0.7) {
            let closing = ((distance - standoff) / SLOWING_DISTANCE).clamp(-1.0, 1.0);
            let circling =
                if standoff > 0.0 { 0.6_f32.copysign(self.random_phase - 0.5) } else { 0.0 };
            return toward * closing + toward.perp() * circling * (1.0 - closing.max(0.0));
        }
        let destination = Destination::Near { place, reach: waters.clearance + SLOWING_DISTANCE };
        if self.route.is_stale(now, at, destination) && std::mem::take(may_plot) {
            waters.area = waters.area.intersect(Rect::from_corners(at, place).inflate(MAX_DETOUR));
            self.route.plot(now, destination, waters.route(at, destination).unwrap_or_default());
        }
        self.route.next(&waters, at).map_or(Vec2::ZERO, |next| (next - at).normalize_or_zero())
    }
}

fn steer_swimmers(
    session: Res<Session>,
    clock: Res<Clock>,
    dive: Res<Dive>,
    courses: OrderedQuery<&Foresight>,
    mut swimmers: OrderedQuery<(&Enemy, &Staggered, &mut SwimAi, &mut Heading, BodyMotion, Drive)>,
) {
    // One search a tick, so that a swarm behind a wall costs no frame.
    let mut may_plot = true;
    for (enemy, staggered, mut ai, mut heading, body, mut drive) in &mut swimmers {
        let (at, spec, radius) = (body.position(), ai.spec, session.catalog[enemy.kind].radius);
        let (waters, depth) = (dive.waters(radius + 4.0), dive.depth(at));
        let mut wanted = Vec2::ZERO;
        if enemy.is_awake() && spec.speed > 0.0 {
            let (room, away) = waters.rock.sample(at);
            let shying = away * smoothstep(radius + ROCK_CLEARANCE, radius, room) * 0.7;
            let course = ai.sighting.and_then(|it| courses.get(it.ship?).ok());
            wanted = (ai.desired_direction(at, course, waters, clock.now, &mut may_plot) + shying)
                * spec.speed;
            wanted = wanted.with_y(wanted.y.min((depth - radius * 1.5) * 2.0));
            let watching = ai.sighting.filter(|sighting| sighting.locked);
            let facing = watching.map_or(wanted, |sighting| sighting.at - at);
            heading.0 = turn_toward(heading.0, facing, TURN_RATE * DT);
        }
        let grip = if staggered.flung > 0.0 { FLUNG_GRIP_SHARE } else { 1.0 };
        let in_water =
            grip * (wanted + dive.sea().flow(at) * 0.5 - body.motion().velocity) * spec.response;
        let weight = Vec2::NEG_Y * session.tuning().swim.gravity;
        drive.accelerate(weight.lerp(in_water, smoothstep(-radius, radius, depth)));
    }
}
