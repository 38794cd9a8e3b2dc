//! Where a burn leads and what it costs, flown tick by tick as the ship will fly it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick, ticks};

use super::throttle_for;
use crate::space::navigator::Burn;
use crate::space::{CoastingShip, Ephemeris, Forecast, LONGEST_PATH_SECONDS, Path};
use crate::{Clock, Modifiers, Primary, Progress, Session, Vitals};

/// Steps of flight that a plan's path grows by at once. Time crawls, so a step can afford many.
const BUDGET: u32 = 12_000;
/// A smaller burn than this is none, in space units a second.
const SMALLEST_BURN: f32 = 1e-3;

/// A planned burn, with what it costs and the path that it leads to.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Plan {
    /// What is left of the burn.
    pub burn: Burn,
    /// When the engine stops.
    pub cutoff: Tick,
    /// The share of a tank that it needs.
    pub fuel: f32,
    /// Whether the tank holds that much. If not, the path is that of a ship that runs dry.
    pub is_affordable: bool,
    pub(super) forecast: Forecast,
    /// The tick that the path grows to.
    horizon: Tick,
}

impl Plan {
    /// Returns whether the burn changes the velocity by less than `SMALLEST_BURN`.
    pub fn is_empty(&self) -> bool {
        self.burn.change.length() < SMALLEST_BURN
    }
}

/// Flies a burn ahead of time, to make its [`Plan`].
#[derive(SystemParam)]
pub(super) struct BurnPredictor<'w, 's> {
    session: Res<'w, Session>,
    modifiers: Primary<'w, 's, &'static Modifiers>,
    clock: Res<'w, Clock>,
    progress: Res<'w, Progress>,
    ephemeris: ResMut<'w, Ephemeris>,
}

impl BurnPredictor<'_, '_> {
    /// Returns the current tick of the game's clock.
    pub fn now(&self) -> Tick {
        self.clock.now
    }

    /// Returns the table of the bodies' positions that predictions use.
    pub fn ephemeris(&self) -> &Ephemeris {
        &self.ephemeris
    }

    /// Simulates `burn` and returns its cutoff, the fuel that it needs and the path that follows.
    /// It may extend the ephemeris.
    pub fn plan(
        &mut self,
        ship: CoastingShip,
        burn: Burn,
        vitals: &Vitals,
        coasting: &Forecast,
    ) -> Plan {
        let (tuning, mut path) = (&self.modifiers.tuning, Path::from(ship));
        path.extend(&mut self.ephemeris, burn.start, u32::MAX);

        let (full_flow, direction) =
            (DT / tuning.flight.tank_seconds, burn.change.normalize_or_zero());
        let (mut left, mut tank, mut fuel) = (burn, *vitals, 0.0_f32);
        for _ in 0..ticks(LONGEST_PATH_SECONDS) {
            // Rounding leaves a little of a long burn to one side, which no thrust ahead takes
            // away.
            if left.change.dot(direction) < SMALLEST_BURN {
                break;
            }
            let acceleration = tuning.flight.thrust / tank.mass(&self.progress, tuning);
            let throttle = throttle_for(left, acceleration);
            let burned = (throttle * full_flow).min(tank.fuel);
            if burned > 0.0 {
                path.push(&mut self.ephemeris, direction * acceleration * burned / full_flow);
            }
            left.change -= direction * acceleration * throttle * DT;
            tank.fuel -= burned;
            fuel += throttle * full_flow;
        }

        let cutoff = path.last().tick;
        let (forecast, horizon) = Forecast::after_burn(&self.session, coasting, path);
        let mut plan =
            Plan { burn, cutoff, fuel, is_affordable: fuel <= vitals.fuel, forecast, horizon };
        plan.forecast.path.extend(&mut self.ephemeris, horizon, BUDGET);
        plan
    }

    /// Grows the path of `plan`, or flies it afresh if the ship has been knocked off that.
    pub fn refresh(
        &mut self,
        plan: &mut Plan,
        ship: CoastingShip,
        vitals: &Vitals,
        coasting: &Forecast,
    ) {
        if plan.forecast.holds(ship) {
            plan.forecast.frame = coasting.frame;
            plan.forecast.path.drop_before(ship.tick);
            plan.forecast.path.extend(&mut self.ephemeris, plan.horizon, BUDGET / 4);
        } else {
            *plan = self.plan(ship, plan.burn, vitals, coasting);
        }
    }
}
