//! The lines that give schools their shapes.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use tidewell_content::SchoolPlan;
use tidewell_math::flock::{Lure, Temperament};
use tidewell_math::kepler::Motion;
use tidewell_math::quick::{direction, direction_and_sines};
use tidewell_math::route::Waters;

/// A calm school is this many times as long as it is thick.
const SLENDERNESS: f32 = 6.0;
/// Its head never comes nearer its tail than this many radians round its circuit.
const LONGEST_ARC: f32 = 3.6;
/// The share of its slack within which a calm fish is left to itself.
const EASE: f32 = 0.6;

/// A blast this many sea units from a fish is an attack on its school.
pub const SHAKEN: f32 = 260.0;
/// Seconds that a hunter takes to circle a bait ball and then cut across it.
const SIEGE_ROUND_SECONDS: f64 = 9.0;
/// The share of that time which it spends circling.
const SIEGE_CIRCLING_SHARE: f32 = 0.72;
/// How far it circles before it cuts across, in radians.
const SIEGE_ARC: f32 = 2.6;

/// The water that `count` fish take up, in square sea units.
fn area(count: usize, temperament: &Temperament) -> f32 {
    count.max(1) as f32 * temperament.room()
}

/// A school's endless round of its home.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct HomeLoop {
    home: Vec2,
    range: Vec2,
    /// Its angle round the loop at time zero, in radians.
    phase: f32,
    /// How fast it goes round, in radians a second. It is negative for clockwise.
    rate: f32,
}

impl HomeLoop {
    pub fn new(plan: &SchoolPlan, temperament: &Temperament, phase: f32, clockwise: bool) -> Self {
        let rate = temperament.cruise_speed / plan.range.max_element().max(100.0);
        Self {
            home: plan.home,
            range: plan.range,
            phase,
            rate: if clockwise { -rate } else { rate },
        }
    }

    /// Takes the phase and the direction of `other`, which were drawn at random.
    pub fn keep_pace_with(&mut self, other: &Self) {
        self.phase = other.phase;
        self.rate = self.rate.copysign(other.rate);
    }

    fn point(&self, angle: f32) -> Vec2 {
        // The second wave does not divide the first, so no two laps are alike.
        let (round, weave) = direction_and_sines(angle, [0.0, angle * 2.37 + self.phase]);
        self.home + self.range * (round + weave * 0.35)
    }

    /// A ribbon along the circuit.
    pub fn ribbon(
        &self,
        seconds: f64,
        count: usize,
        temperament: &Temperament,
        waters: &Waters,
    ) -> Lure {
        let area = area(count, temperament);
        let reach = self.range.max_element().max(100.0) * 0.75;
        let arc = ((area * SLENDERNESS).sqrt() / reach).min(LONGEST_ARC);
        let slack = (area / (arc * reach) * 0.7).max(temperament.spacing * 2.5);
        let head = self.phase + (seconds * f64::from(self.rate) % f64::from(TAU * 100.0)) as f32;
        let mut lure = Lure { slack, ease: EASE, ..default() };
        let step = arc * self.rate.signum() / lure.knots.len() as f32;
        for (index, knot) in lure.knots.iter_mut().enumerate() {
            let angle = head - step * index as f32;
            let point = self.point(angle);
            knot.position = in_open_water(point, slack, waters);
            knot.velocity = self.point(angle + self.rate) - point;
        }
        lure
    }
}

/// The nearest place to `point` with room for a school `slack` thick.
pub fn in_open_water(point: Vec2, slack: f32, waters: &Waters) -> Vec2 {
    let sunk = point.with_y(point.y.min(waters.area.max.y - slack * 0.7));
    waters.rock.push_clear(sunk, (slack * 0.6).min(120.0))
}

/// A spinning ball of `count` fish.
pub fn ball(centre: Vec2, count: usize, temperament: &Temperament) -> Lure {
    Lure {
        knots: std::array::from_fn(|_| Motion { position: centre, ..default() }),
        slack: (area(count, temperament) / PI).sqrt().max(temperament.spacing * 2.0),
        swirl: temperament.cruise_speed,
        ease: EASE / 2.0,
        zeal: 0.0,
    }
}

/// Each knot circles `ball` for a while and then cuts across it, in a turn of its own.
pub fn siege(ball: &Lure, hunter_length: f32, seconds: f64) -> Lure {
    let radius = ball.slack * 1.4 + hunter_length;
    let point = |knot: usize, seconds: f64| {
        let rounds = seconds / SIEGE_ROUND_SECONDS + knot as f64 * 0.382;
        let start =
            ((rounds.floor() * f64::from(SIEGE_ARC + PI) + knot as f64) % f64::from(TAU)) as f32;
        let share = rounds.fract() as f32;
        let rim = direction(start + SIEGE_ARC * (share / SIEGE_CIRCLING_SHARE).min(1.0));
        let across = ((share - SIEGE_CIRCLING_SHARE) / (1.0 - SIEGE_CIRCLING_SHARE)).max(0.0);
        ball.knots[0].position + rim * radius * (1.0 - 2.0 * across)
    };
    let knot = |index| {
        let position = point(index, seconds);
        Motion { position, velocity: (point(index, seconds + 0.4) - position) / 0.4 }
    };
    Lure {
        knots: std::array::from_fn(knot),
        slack: hunter_length * 0.4,
        swirl: 0.0,
        ease: EASE,
        zeal: 1.5,
    }
}
