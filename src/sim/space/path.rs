//! A stretch of predicted flight, and the places on it worth marking.

use std::collections::VecDeque;

use bevy::math::Vec2;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::kepler::Motion;
use tidewell_math::quick::length;
use tidewell_math::rails::BodyId;

use super::{Burn, CoastingShip, Ephemeris, PathEnd};

/// Searches look at every this many ticks first, then at each tick round the best.
const COARSE: u32 = 16;
/// Working out a new row of the ephemeris costs about as much as this many steps of flight.
const ROW_COST: u32 = 20;

/// A predicted flight, with a position and a velocity for each tick.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Path {
    start: Tick,
    /// The motion at each tick from `start`. It is never empty.
    points: VecDeque<Motion>,
    end: Option<PathEnd>,
}

/// The ship's distance from a body at some tick.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub tick: Tick,
    pub distance: f32,
}

impl Path {
    /// A path of one point, which is where `coast` is.
    pub fn from(coast: CoastingShip) -> Self {
        Self { start: coast.tick, points: [coast.motion].into(), end: None }
    }

    /// The tick of its first point.
    pub fn start(&self) -> Tick {
        self.start
    }

    /// The ship at its last point.
    pub fn last(&self) -> CoastingShip {
        let ticks = self.points.len() - 1;
        CoastingShip { tick: self.start + ticks as u32, motion: self.points[ticks] }
    }

    /// Its ticks from the start to the end, `stride` apart.
    pub fn ticks(&self, stride: usize) -> impl Iterator<Item = Tick> + use<> {
        (self.start.0..=self.last().tick.0).step_by(stride).map(Tick)
    }

    /// The path of a `ship` that makes `burn` with a steady `acceleration`, up to `horizon`.
    pub fn with_burn(
        ship: CoastingShip,
        burn: Burn,
        acceleration: f32,
        horizon: Tick,
        ephemeris: &mut Ephemeris,
    ) -> Self {
        let mut path = Self::from(ship);
        path.extend(ephemeris, burn.start, u32::MAX);
        let span = ticks(burn.change.length() / acceleration).max(1);
        (0..span).for_each(|_| path.push(ephemeris, burn.change / (span as f32 * DT)));
        path.extend(ephemeris, horizon, u32::MAX);
        path
    }

    /// What the path runs into, or `None` if it has only been predicted no farther.
    pub fn end(&self) -> Option<PathEnd> {
        self.end
    }

    /// The motion at `tick`, or at the nearer end.
    pub fn at(&self, tick: Tick) -> Motion {
        self.points[((tick - self.start) as usize).min(self.points.len() - 1)]
    }

    /// Discards the points before `tick` and moves the path's start to match. The last point is
    /// always kept.
    pub(super) fn drop_before(&mut self, tick: Tick) {
        let past = ((tick - self.start) as usize).min(self.points.len() - 1);
        self.points.drain(..past);
        self.start = self.start + past as u32;
    }

    /// Flies one more tick, with `thrust` added to its acceleration, unless it has ended.
    pub(super) fn push(&mut self, ephemeris: &mut Ephemeris, thrust: Vec2) {
        if self.end.is_none() {
            let mut coast = self.last();
            self.end = ephemeris.advance(&mut coast, thrust);
            self.points.push_back(coast.motion);
        }
    }

    /// Extends it toward `horizon` by about `budget` steps. Returns whether it is complete.
    pub fn extend(&mut self, ephemeris: &mut Ephemeris, horizon: Tick, mut budget: u32) -> bool {
        let (mut coast, known) = (self.last(), ephemeris.horizon());
        while self.end.is_none() && coast.tick < horizon {
            if budget == 0 {
                return false;
            }
            self.end = ephemeris.advance(&mut coast, Vec2::ZERO);
            self.points.push_back(coast.motion);
            budget = budget.saturating_sub(if coast.tick < known { 1 } else { ROW_COST });
        }
        true
    }

    /// Where the path is nearest to the centre of `body`.
    pub fn nearest(&self, ephemeris: &Ephemeris, body: BodyId) -> Approach {
        self.extreme(ephemeris, body, 1.0)
    }

    /// Where the path is farthest from the centre of `body`.
    pub fn farthest(&self, ephemeris: &Ephemeris, body: BodyId) -> Approach {
        self.extreme(ephemeris, body, -1.0)
    }

    /// Where `sign` times the distance from `body` is least.
    fn extreme(&self, ephemeris: &Ephemeris, body: BodyId, sign: f32) -> Approach {
        let last = self.last().tick;
        let best_of = |from: Tick, to: Tick, stride: u32| {
            let approach = |tick| Approach {
                tick,
                distance: length(self.at(tick).position - ephemeris.position(body, tick)),
            };
            let ticks = (from.0..to.0).step_by(stride as usize).map(Tick);
            ticks.map(approach).fold(approach(to), |best, next| {
                if next.distance * sign < best.distance * sign { next } else { best }
            })
        };
        let rough = best_of(self.start, last, COARSE).tick;
        best_of(Tick(rough.0.saturating_sub(COARSE)).max(self.start), (rough + COARSE).min(last), 1)
    }
}
