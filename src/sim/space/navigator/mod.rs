//! Advice on the next burn toward the target. The HUD shows it and the pilot flies it.
//!
//! One plan is kept and improved every tick against the ship's real motion, so during a burn it
//! counts down and corrects for a late start or a crooked nose. A search for a better plan, such
//! as the next lap's window, runs beside it.

mod search;
mod trial;

use bevy::prelude::*;

use self::search::{BurnSweep, HillClimb};
pub use self::trial::Burn;
use self::trial::Trials;
use super::{Coast, Ephemeris, Forecast, Path, PathEnd, Target};
use crate::content::BodyKind;
use crate::math::clock::{DT, Tick};
use crate::math::rails::BodyId;
use crate::sim::*;

/// Evaluations of one body's pull that a step may spend.
const BUDGET: u32 = 36_000;
/// Rows of the ephemeris that a tick may work out.
const ROWS: u32 = 250;
/// A new plan must cost less than this share of the old, so that the advice does not flicker.
const BETTER: f32 = 0.85;
/// A smaller burn than this is not worth mentioning, in space units a second.
const SLIGHT: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, advise.in_set(TickSystems::Navigator).run_if(in_space));
}

#[derive(Component, Default)]
pub struct Navigator {
    /// When coasting on gets the ship to its target, if it does.
    pub arrival: Option<Tick>,
    pub advice: Option<Advice>,
    /// Whether a whole search since the last burn has found no way there.
    pub baffled: bool,
    target: BodyId,
    plan: Option<HillClimb>,
    sweep: Option<BurnSweep>,
}

impl Navigator {
    /// Whether its first search is still going on.
    pub fn is_plotting(&self) -> bool {
        self.sweep.is_some() && self.plan.is_none()
    }

    /// The path misses, but by less than the search can tell. Flybys magnify its error, so the
    /// correction comes once they are nearer.
    pub fn is_nearly_on_course(&self) -> bool {
        self.arrival.is_none()
            && self.advice.is_none()
            && self.plan.is_some_and(|it| it.verdict.arrives)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub burn: Burn,
    /// How long it takes at full thrust.
    pub seconds: f32,
    /// False if it only brings the ship nearer.
    pub arrives: bool,
}

/// When `path` gets the ship to `target`, if it does.
pub fn arrival(
    session: &Session,
    path: &Path,
    ephemeris: &Ephemeris,
    target: BodyId,
) -> Option<Tick> {
    if session.system()[target].kind == BodyKind::Carrier {
        let nearest = path.nearest(ephemeris, target);
        return (nearest.distance < session.tuning().flight.dock_range * 0.9)
            .then_some(nearest.tick);
    }
    matches!(path.end(), Some(PathEnd::Entry(planet, _)) if planet == target)
        .then(|| path.last().tick)
}

pub(super) fn advise(
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<Sky>),
    (warp, progress): (Res<Warp>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Heading, BodyMotion)>,
    mut players: OrderedQuery<(&Target, &Forecast, &Vitals, &mut Navigator)>,
    mut ephemeris: ResMut<Ephemeris>,
) -> Result {
    for (flown_by, ship, heading, body) in &ships {
        let (target, forecast, vitals, mut navigator) = players.get_mut(flown_by.0)?;
        let (tuning, now) = (&session.tuning().flight, clock.now);
        let goal = &session.system()[target.body];
        let burning = ship.throttle > 0.0;
        let arrival = arrival(&session, &forecast.path, &ephemeris, target.body);
        let fighting =
            progress.task(&session.mission).is_some_and(|it| it.rules().is_fight_in_space());
        let unreachable = fighting || (goal.sea.is_none() && goal.kind != BodyKind::Carrier);
        if navigator.target != target.body
            || unreachable
            || (arrival.is_some() && !burning && forecast.is_settled())
        {
            *navigator = Navigator { arrival, target: target.body, ..default() };
            continue;
        }
        navigator.arrival = arrival;

        let horizon: Tick =
            now + trial::patience(session.system(), &sky, forecast, body.position(), target.body);
        let known = ephemeris.horizon();
        ephemeris.reach(horizon.min(known + ROWS));
        if ephemeris.horizon() <= horizon {
            continue;
        }

        let thrust = tuning.thrust / vitals.mass(&progress, session.tuning());
        let mut trials = Trials {
            session: &session,
            ephemeris: &ephemeris,
            forecast,
            ship: Coast { tick: now, motion: body.motion() },
            target: target.body,
            thrust,
            available: thrust * vitals.fuel * tuning.tank_seconds,
            horizon,
            spent: 0,
        };
        let budget = BUDGET / warp.factor();
        let Navigator { plan, sweep, advice, baffled, .. } = &mut *navigator;
        if let Some(plan) = plan {
            plan.keep_up(&mut trials, heading.0 * thrust * ship.throttle * DT);
            while trials.spent < if burning { budget } else { budget / 3 } {
                plan.step(&mut trials, !burning);
            }
        }
        if burning || !forecast.is_settled() {
            (*sweep, *baffled) = (None, false);
        } else if let Some(found) =
            sweep.get_or_insert_with(|| BurnSweep::new(&trials)).work(&mut trials, budget)
        {
            (*sweep, *baffled) = (None, !found.verdict.arrives);
            if plan.as_ref().is_none_or(|plan| found.verdict.cost < plan.verdict.cost * BETTER) {
                *plan = Some(found);
            }
        }
        *advice =
            plan.as_ref().filter(|plan| plan.burn.change.length() > SLIGHT).map(|plan| Advice {
                burn: plan.burn,
                seconds: plan.burn.change.length() / thrust,
                arrives: plan.verdict.arrives,
            });
    }
    Ok(())
}
