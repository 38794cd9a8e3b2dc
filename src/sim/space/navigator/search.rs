//! Finding good burns: a sweep over all that might work, then climbing from the best few.

use std::f32::consts::TAU;

use bevy::math::FloatPow;
use bevy::prelude::*;
use tidewell_math::clock::{Tick, ticks};

use super::trial::{Burn, BurnTrials, TrialScore};

/// Seconds from now to the earliest window that a sweep proposes: time to read it and turn.
const LEAD_SECONDS: f32 = 3.0;
/// How many starting times round a lap, or directions round the ship, a sweep tries.
const SPOKES: u32 = 36;
/// How many sizes of burn a sweep tries for each of those.
const SIZES: u32 = 14;
/// How many of a sweep's cheapest burns are improved by climbing.
const FINALISTS: usize = 5;
/// How many neighbours each of those tries.
const CLIMB_STEPS: u32 = 160;
/// A climb's smallest step in velocity, in space units a second.
const SMALLEST_STEP: f32 = 0.01;
/// A climb's largest step in velocity, in space units a second.
const LARGEST_STEP: f32 = 2.0;
/// A step in time is this many ticks for each unit of the step in velocity.
const TICKS_PER_STEP: f32 = 20.0;
/// Successive steps turn by the golden angle, so that a narrow valley is soon followed.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A burn that is being improved by trying its neighbours.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct HillClimb {
    pub burn: Burn,
    pub score: TrialScore,
    /// How far away the next neighbour is, in space units a second.
    step: f32,
    /// How many neighbours have been tried.
    tries: u32,
}

impl HillClimb {
    fn from(burn: Burn, trials: &mut BurnTrials) -> Self {
        Self { burn, score: trials.judge(burn), step: 0.5, tries: 0 }
    }

    /// The same burn, relative to the ship's way, at another time.
    fn moved_to(&self, start: Tick, trials: &BurnTrials) -> Burn {
        let start = start.clamp(trials.ship.tick, trials.latest());
        let old = trials.prograde(self.burn.start.clamp(trials.ship.tick, trials.latest()));
        let turn = trials.prograde(start).rotate(Vec2::new(old.x, -old.y));
        Burn { start, change: turn.rotate(self.burn.change) }
    }

    /// Whether it gets there, and not even the smallest step has bettered it of late.
    pub fn is_at_peak(&self) -> bool {
        self.score.arrives && self.step <= SMALLEST_STEP
    }

    /// Allows for the time that has passed, in which the engine changed the velocity by `burned`.
    pub fn catch_up(&mut self, trials: &mut BurnTrials, burned: Vec2) {
        let start = if burned == Vec2::ZERO { self.burn.start } else { trials.ship.tick };
        self.burn = self.moved_to(start, trials);
        self.burn.change -= burned;
        self.score = trials.judge(self.burn);
    }

    /// Tries one neighbour: in velocity, or if `may_wait` every third time in time.
    pub fn step(&mut self, trials: &mut BurnTrials, may_wait: bool) {
        self.tries += 1;
        let waiting = self.burn.start - trials.ship.tick;
        // A window that is about to open stays put, so that its countdown can be trusted.
        let burn =
            if may_wait && waiting > ticks(LEAD_SECONDS / 2.0) && self.tries.is_multiple_of(3) {
                let shift = (self.step * TICKS_PER_STEP).ceil() as u32;
                let earliest = self.burn.start.min(trials.ship.tick + ticks(LEAD_SECONDS));
                let start = match self.tries % 2 {
                    0 => self.burn.start + shift,
                    _ => Tick(self.burn.start.0.saturating_sub(shift)).max(earliest),
                };
                self.moved_to(start, trials)
            } else {
                let nudge = Vec2::from_angle((self.tries % 1000) as f32 * GOLDEN_ANGLE) * self.step;
                Burn { change: self.burn.change + nudge, ..self.burn }
            };
        let score = trials.judge(burn);
        if score.cost < self.score.cost {
            self.burn = burn;
            self.score = score;
            self.step *= 1.6;
        } else {
            self.step *= 0.9;
        }
        self.step = self.step.clamp(SMALLEST_STEP, LARGEST_STEP);
    }
}

/// A search that tries burns of many times and sizes, and then improves the best few.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct BurnSweep {
    untried: Vec<Burn>,
    /// The cheapest so far, cheapest first.
    finalists: Vec<HillClimb>,
}

impl BurnSweep {
    pub fn new(trials: &BurnTrials) -> Self {
        let (now, available) = (trials.ship.tick, trials.available);
        let mut untried = Vec::new();
        for (spoke, size) in
            (0..SPOKES).flat_map(|spoke| (1..=SIZES).map(move |size| (spoke, size)))
        {
            let (round, share) = (spoke as f32 / SPOKES as f32, size as f32 / SIZES as f32);
            let window = |seconds| (now + ticks(LEAD_SECONDS + seconds)).min(trials.latest());
            let lap = trials.forecast.orbit.filter(|orbit| {
                trials.forecast.path.end().is_none()
                    && orbit.period < trials.horizon.seconds_since(now) / 1.5
            });
            if let Some(orbit) = lap {
                let start = window(orbit.period * round);
                let way = trials.prograde(start);
                // Nearly the whole orbital speed again takes a ship anywhere.
                let most = available.min(TAU * orbit.far / orbit.period);
                untried.push(Burn { start, change: way * most * share });
                untried
                    .extend((size % 3 == 1).then_some(Burn { start, change: -way * most * share }));
            }
            // With fuel to spare, cutting straight across may beat waiting for a window.
            if spoke % 2 == 0 && (lap.is_none() || !trials.is_thrifty) {
                let change = Vec2::from_angle(round * TAU) * available * share.cubed();
                untried.push(Burn {
                    start: window(if lap.is_some() { 0.0 } else { -LEAD_SECONDS / 2.0 }),
                    change,
                });
            }
        }
        Self { untried, finalists: Vec::new() }
    }

    /// Works until `trials` has spent `budget`. Returns the winner once there is one.
    pub fn work(&mut self, trials: &mut BurnTrials, budget: u32) -> Option<HillClimb> {
        let by_cost = |a: &HillClimb, b: &HillClimb| a.score.cost.total_cmp(&b.score.cost);
        let in_time = |burn: Burn, trials: &BurnTrials| Burn {
            start: burn.start.clamp(trials.ship.tick, trials.latest()),
            ..burn
        };
        while trials.spent < budget {
            if let Some(burn) = self.untried.pop() {
                self.finalists.push(HillClimb::from(in_time(burn, trials), trials));
                self.finalists.sort_by(by_cost);
                self.finalists.truncate(FINALISTS);
            } else if let Some(climb) =
                self.finalists.iter_mut().find(|climb| climb.tries < CLIMB_STEPS)
            {
                climb.burn = in_time(climb.burn, trials);
                climb.step(trials, true);
            } else {
                self.finalists.iter_mut().for_each(|climb| climb.catch_up(trials, Vec2::ZERO));
                return self.finalists.iter().copied().min_by(by_cost);
            }
        }
        None
    }
}
