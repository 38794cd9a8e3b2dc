//! Flies an imagined burn through the ephemeris, in long strides, and prices the result.

use crate::space::forecast::longest_path_seconds;
use std::f32::consts::TAU;
use tidewell_content::Mission;

use bevy::math::FloatPow;
use bevy::prelude::*;
use tidewell_content::BodyKind;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::kepler::{Motion, near_point};
use tidewell_math::quick::length;
use tidewell_math::rails::BodyId;

use crate::space::forecast::LONGEST_PATH_SECONDS;
use crate::space::{CoastingShip, Ephemeris, Forecast, ObjectiveScorer};
use crate::{BodyPositions, Session};

// Costs are in space units a second: the change of velocity that is worth spending to avoid them.
const COST_OF_MISS: f32 = 1.0;
const COST_OF_SECOND: f32 = 0.04;
/// A miss of one space unit is worth at least this many seconds, or near enough would do.
const SECONDS_OF_MISS: f32 = 4.0;
/// A crash soon after an objective costs as much as missing it by this many space units.
pub const CRASH_AS_MISS: f32 = 25.0;
/// Meeting air or ground within this many seconds after an objective counts as such a crash.
pub const CRASH_SECONDS: f32 = 15.0;
/// The extra cost of each unit of speed beyond the cheap share of the fuel.
const COST_OF_RESERVE: f32 = 4.0;
/// A plan aims within this share of an objective's reach.
const OBJECTIVE_AIM_SHARE: f32 = 0.5;
/// For each unit of speed beyond what the tank holds.
const COST_OF_SHORTFALL: f32 = 400.0;

/// A plan aims this deep into the air, as a share of its radius, for a clean dive with room to err.
const AIR_AIM_SHARE: f32 = 0.6;
/// Within this many radii of the air, the rest of the fall is taken to be a conic.
const FINAL_APPROACH: f32 = 2.2;
/// The longest stride while the engine runs, in ticks.
const BURN_STRIDE: u32 = 8;

/// One firing of the engine, given by when it starts and what it does to the velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Burn {
    /// The tick at which the engine is lit.
    pub start: Tick,
    /// The change of velocity, in space units a second.
    pub change: Vec2,
}

/// What a search thinks that time, fuel and heat are worth.
#[derive(Clone, Copy, Debug)]
pub struct BurnPrices {
    /// The share of the fuel that a second is worth. In a compact system a wait is worse than a burn.
    pub share_of_second: f32,
    /// A burn beyond this share of the fuel that is left costs extra, since a player may overdo it.
    pub cheap_fuel_share: f32,
    /// The cost of each unit of speed by which an entry is too fast.
    pub cost_of_heat: f32,
    /// Whether the ship will brake before such an entry, so that fuel must be kept for that.
    pub brakes: bool,
}

impl BurnPrices {
    /// The prices of the advice in `mission`.
    pub fn of_advice(mission: &Mission) -> Self {
        // A voyage's hull has to last, so its advice arrives slowly enough to keep it whole.
        let cost_of_heat = if mission.is_voyage() { 5.0 } else { 0.5 };
        Self { share_of_second: 0.006, cheap_fuel_share: 0.7, cost_of_heat, brakes: false }
    }
}

/// How good a burn is.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct TrialScore {
    /// The miss, the fuel and the wait together, in space units a second. Less is better.
    pub cost: f32,
    /// Whether it gets to the target with the fuel that there is.
    pub arrives: bool,
    /// When it gets there, or else comes nearest.
    pub when: Tick,
}

/// All that is needed to try burns from the ship's present state, and a count of the work done.
pub struct BurnTrials<'a> {
    pub session: &'a Session,
    pub ephemeris: &'a Ephemeris,
    pub forecast: &'a Forecast,
    pub ship: CoastingShip,
    pub target: BodyId,
    pub scorer: Option<ObjectiveScorer<'a>>,
    /// The engine's acceleration.
    pub thrust: f32,
    /// The change of velocity left in the tank.
    pub available: f32,
    /// The tick at which a trial stops.
    pub horizon: Tick,
    /// Whether fuel is to be saved before time.
    pub is_thrifty: bool,
    pub prices: BurnPrices,
    /// Evaluations of one body's pull so far.
    pub spent: u32,
}

/// How many ticks ahead to look: a lap to wait, and a lap of the wider orbit to get there.
pub fn search_ticks(
    mission: &Mission,
    sky: &BodyPositions,
    forecast: &Forecast,
    ship: Vec2,
    target: BodyId,
) -> u32 {
    let system = &mission.system;
    let lineage = |body| std::iter::successors(Some(body), |body| system.rails.parent(*body));
    let hub = lineage(forecast.frame).find(|body| lineage(target).any(|other| other == *body));
    let crossing = hub.map_or(LONGEST_PATH_SECONDS, |hub| {
        let radius =
            sky[hub].position.distance(ship).max(sky[hub].position.distance(sky[target].position));
        TAU * (radius.cubed() / system.mu(hub)).sqrt()
    });
    ticks(
        (forecast.orbit.map_or(0.0, |orbit| orbit.period) + crossing)
            .clamp(20.0, longest_path_seconds(mission)),
    )
}

impl BurnTrials<'_> {
    /// The last tick at which a burn can begin.
    pub fn latest(&self) -> Tick {
        self.forecast.path.last().tick.min(Tick(self.horizon.0 - 2)).max(self.ship.tick)
    }

    fn coasting_at(&self, tick: Tick) -> Motion {
        if tick <= self.ship.tick { self.ship.motion } else { self.forecast.path.at(tick) }
    }

    /// The way that the ship will be going at `tick`, relative to the body that it is at now.
    pub fn prograde(&self, tick: Tick) -> Vec2 {
        let frame = self.ephemeris.motion(self.forecast.frame, tick);
        (self.coasting_at(tick) - frame).velocity.normalize_or(Vec2::X)
    }

    /// Flies `burn`, and scores it at the best moment of the coast that follows.
    pub fn judge(&mut self, burn: Burn) -> TrialScore {
        let (direction, size) = burn.change.normalize_and_length();
        let cutoff = burn.start + (size / self.thrust / DT).ceil() as u32;
        let thrust = direction * size / cutoff.seconds_since(burn.start).max(DT);
        let bodies = self.session.system().bodies.len() as u32;

        let (mut tick, mut motion) = (burn.start, self.coasting_at(burn.start));
        let mut field = self.ephemeris.sample_field(tick, motion.position);
        let mut best = TrialScore { cost: f32::MAX, arrives: false, when: tick };
        let cost_of_second = if self.is_thrifty {
            COST_OF_SECOND
        } else {
            COST_OF_SECOND.max(self.available * self.prices.share_of_second)
        };
        let cost_of_miss = COST_OF_MISS.max(cost_of_second * SECONDS_OF_MISS);
        self.spent += bodies;
        while tick + 1 < self.horizon && !field.blocked {
            let mut stride = field.stride.min(self.horizon - tick - 1);
            let push = if tick < cutoff {
                stride = stride.min(BURN_STRIDE).min(cutoff - tick);
                thrust
            } else {
                let (miss, braking, last) = self.miss_and_braking(tick, motion, stride as f32 * DT);
                let needed = if self.prices.brakes {
                    size + braking / self.prices.cost_of_heat
                } else {
                    size
                };
                let shortfall = (needed - self.available).max(0.0);
                let cost = miss * cost_of_miss
                    + (size + braking)
                    + shortfall * COST_OF_SHORTFALL
                    + if self.is_thrifty {
                        0.0
                    } else {
                        (needed - self.available * self.prices.cheap_fuel_share).max(0.0)
                            * COST_OF_RESERVE
                    }
                    + tick.seconds_since(self.ship.tick) * cost_of_second;
                if cost < best.cost {
                    best = TrialScore { cost, arrives: miss < 5.0 && shortfall < 0.1, when: tick };
                }
                if last
                    || self.scorer.is_some()
                        && best.arrives
                        && tick.seconds_since(best.when) > CRASH_SECONDS
                {
                    break;
                }
                Vec2::ZERO
            };
            // Velocity Verlet, which keeps orbits closed at long strides.
            let half = stride as f32 * DT / 2.0;
            motion.velocity += (field.gravity + push) * half;
            motion.position += motion.velocity * half * 2.0;
            tick = tick + stride;
            field = self.ephemeris.sample_field(tick, motion.position);
            motion.velocity += (field.gravity + push) * half;
            self.spent += bodies;
        }
        if self.scorer.is_some() && field.blocked && tick.seconds_since(best.when) < CRASH_SECONDS {
            best.cost += CRASH_AS_MISS * cost_of_miss;
        }
        best
    }

    /// Over the next `seconds` of coasting: by how far the ship misses, what it would cost to
    /// brake, and whether the trial can stop here.
    fn miss_and_braking(&self, tick: Tick, motion: Motion, seconds: f32) -> (f32, f32, bool) {
        if let Some(scorer) = &self.scorer {
            let miss = scorer.miss(self.ephemeris, tick, motion, seconds, OBJECTIVE_AIM_SHARE);
            return (miss.unwrap_or(1e9), 0.0, miss.is_none());
        }
        let (system, tuning) = (self.session.system(), self.session.tuning());
        let relative = motion - self.ephemeris.motion(self.target, tick);
        let (distance, speed) = (length(relative.position), length(relative.velocity));
        let closing = -relative.position.dot(relative.velocity);
        let nearest = relative.position
            + relative.velocity * (closing / (speed * speed + 1e-6)).clamp(0.0, seconds);
        if system[self.target].kind == BodyKind::Carrier {
            let miss = (length(nearest) - tuning.flight.dock_range * 0.5).max(0.0);
            return (miss, (speed - tuning.flight.dock_speed * 0.6).max(0.0), false);
        }

        let (air, mu) = (system[self.target].air_radius(), system.mu(self.target));
        let energy = speed * speed / 2.0 - mu / distance;
        let comes_round =
            closing > 0.0 || -mu / energy < air * FINAL_APPROACH * 2.0 && energy < 0.0;
        if distance > air * FINAL_APPROACH || !comes_round {
            return (length(nearest) - air * AIR_AIM_SHARE, 0.0, false);
        }
        let entry_speed = (2.0 * (energy + mu / air)).max(0.0).sqrt();
        let braking =
            (entry_speed - tuning.entry.burn.harmless).max(0.0) * self.prices.cost_of_heat;
        ((near_point(relative, mu) - air * AIR_AIM_SHARE).max(0.0), braking, true)
    }
}
