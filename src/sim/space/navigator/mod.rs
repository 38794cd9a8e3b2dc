//! Advice on the next burn toward the target. The HUD shows it and the pilot flies it.
//!
//! One plan is kept and improved against the ship's real motion, so during a burn it counts down
//! and corrects for a late start or a crooked nose. A search for a better plan, such as the next
//! lap's window, runs beside it. Both slow down once there is nothing left to find.

mod search;
mod trial;

use bevy::prelude::*;
use tidewell_content::{BodyKind, FlightTuning};
use tidewell_math::clock::{DT, Tick};
use tidewell_math::rails::BodyId;

use self::search::{BurnSweep, HillClimb};
use self::trial::BurnTrials;
pub use self::trial::{Burn, BurnPrices};
use super::{
    CentreOfMass, CoastingShip, Ephemeris, Forecast, ObjectiveScorer, Path, PathEnd,
    SpaceObjective, Stray, Target,
};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyPositions, Clock, FlownBy, Heading, Modifiers, OrderedQuery, Progress, Session, Ship,
    Vitals, Warp,
};

/// Evaluations of one body's pull that a step may spend.
const BUDGET: u32 = 36_000;
/// With nothing left to find, it looks again only once in this many ticks.
const RESTING_TICKS: u32 = 4;
/// Rows of the ephemeris that a step may work out.
const ROWS: u32 = 250;
/// A new plan must cost less than this share of the old, so that the advice does not flicker.
const BETTER_COST_SHARE: f32 = 0.85;
/// A smaller burn than this is not worth mentioning, in space units a second.
const SMALLEST_ADVISED_BURN: f32 = 0.04;
/// If coasting takes more than this many seconds to reach an objective, a burn is looked for.
const LONGEST_COAST: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, advise.in_set(SpaceSystems::AdviseBurn));
}

/// A player's search for the burn that reaches their target, and what it has found.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Navigator {
    /// When coasting on gets the ship to its target, if it does.
    pub arrival: Option<Tick>,
    /// The best burn that is known, unless it is too small to mention.
    pub advice: Option<Advice>,
    /// How many whole searches in a row, since the last burn, have found no way there.
    failures: u32,
    /// The latest whole search found nothing better than the plan.
    is_confirmed: bool,
    /// The body and the objective that the search is for. It starts again when they change.
    target: (BodyId, Option<SpaceObjective>),
    /// The best burn so far, which goes on being improved.
    plan: Option<HillClimb>,
    /// The search for a better burn that is under way.
    sweep: Option<BurnSweep>,
}

impl Navigator {
    /// Whether coasting or its plan gets there, and there is nothing better to look for.
    fn has_nothing_to_find(&self, now: Tick) -> bool {
        // A burn that is overdue gets worse by the tick, so another must be sought at full speed.
        let is_overdue = self.advice.is_some_and(|it| it.burn.start <= now + RESTING_TICKS);
        let is_sure = self.is_confirmed && self.plan.is_some_and(|it| it.score.arrives);
        self.arrival.is_some() || (is_sure && !is_overdue)
    }

    /// Whether it knows of no way there. One search may fail by chance, so that takes a few.
    pub fn has_given_up(&self) -> bool {
        self.failures >= 3
            && self.arrival.is_none()
            && !self.plan.is_some_and(|it| it.score.arrives)
    }

    /// Whether its first search is still going on.
    pub fn is_plotting(&self) -> bool {
        self.sweep.is_some() && self.plan.is_none()
    }

    /// The path misses, but by less than the search can tell. Flybys magnify its error, so the
    /// correction comes once they are nearer.
    pub fn is_nearly_on_course(&self) -> bool {
        self.arrival.is_none()
            && self.advice.is_none()
            && self.plan.is_some_and(|it| it.score.arrives)
    }
}

/// The burn that the navigator recommends.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Advice {
    /// When to burn, and by how much.
    pub burn: Burn,
    /// How many seconds it takes at full thrust.
    pub seconds: f32,
    /// Whether it gets to the target. If not, it only brings the ship nearer.
    pub arrives: bool,
    /// About when it gets there.
    pub when: Tick,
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

/// A ship in flight, as a [`Navigator`] needs to know it.
pub struct FlightState<'a> {
    /// What is being played.
    pub session: &'a Session,
    /// What has been done in it.
    pub progress: &'a Progress,
    /// Where the bodies are now.
    pub sky: &'a BodyPositions,
    /// Where the ship will go if it coasts.
    pub forecast: &'a Forecast,
    /// Where it is now.
    pub ship: CoastingShip,
    /// The body that it is flying to.
    pub target: BodyId,
    /// The scorer of what is wanted at that body, if not the body itself.
    pub scorer: Option<ObjectiveScorer<'a>>,
    /// Its hull and its fuel.
    pub vitals: &'a Vitals,
    /// Its engine's numbers.
    pub tuning: &'a FlightTuning,
    /// The unit vector that it faces.
    pub heading: Vec2,
    /// How hard its engine is running, from 0 to 1.
    pub throttle: f32,
}

impl Navigator {
    /// Updates the arrival time and the advised burn, and searches for a better burn within a budget.
    /// It extends the ephemeris as the search needs. It looks once in each step of the `warp`.
    pub fn update(
        &mut self,
        flight: &FlightState,
        prices: BurnPrices,
        warp: &Warp,
        ephemeris: &mut Ephemeris,
    ) {
        let &FlightState { session, progress, forecast, ship, scorer, .. } = flight;
        let (now, burning) = (ship.tick, flight.throttle > 0.0);
        let target = (flight.target, scorer.map(|it| it.objective));
        let may_rest = forecast.is_settled() && self.has_nothing_to_find(now);
        let interval = warp.factor().max(if may_rest { RESTING_TICKS } else { 1 });
        if !burning && self.target == target && !now.0.is_multiple_of(interval) {
            return;
        }

        let arrival = match scorer {
            Some(scorer) => scorer.sure_arrival(&forecast.path, ephemeris, now),
            None => arrival(session, &forecast.path, ephemeris, flight.target),
        };
        // Coasting is no answer to an objective if it takes too long, or ends in a crash.
        let crash = forecast.path.end().map(|_| forecast.path.last().tick);
        let is_sound = |tick: &Tick| {
            tick.seconds_since(now) < LONGEST_COAST
                && crash.is_none_or(|it| it.seconds_since(*tick) > trial::CRASH_SECONDS / 2.0)
        };
        let arrival = arrival.filter(|tick| scorer.is_none() || is_sound(tick));
        let goal = &session.system()[flight.target];
        let unreachable = progress.is_fight_in_space(&session.mission)
            || (scorer.is_none() && goal.sea.is_none() && goal.kind != BodyKind::Carrier);
        if self.target != target
            || unreachable
            || (arrival.is_some() && !burning && forecast.is_settled())
        {
            *self = Self { arrival, target, ..default() };
            return;
        }
        self.arrival = arrival;

        let horizon = now
            + trial::search_ticks(
                &session.mission,
                flight.sky,
                forecast,
                ship.motion.position,
                flight.target,
            );
        ephemeris.reach(horizon.min(ephemeris.horizon() + ROWS));
        if ephemeris.horizon() <= horizon {
            return;
        }
        let thrust = flight.tuning.thrust / flight.vitals.mass(progress, session.tuning());
        let mut trials = BurnTrials {
            session,
            ephemeris,
            forecast,
            ship,
            target: flight.target,
            thrust,
            scorer,
            available: thrust * flight.vitals.fuel * flight.tuning.tank_seconds,
            horizon,
            is_thrifty: progress.has_brine_ahead(&session.mission),
            prices,
            spent: 0,
        };
        self.search(&mut trials, flight.heading * thrust * flight.throttle * DT, burning);
    }

    /// Improves the plan, allowing for the change of velocity that has just been `burned`.
    fn search(&mut self, trials: &mut BurnTrials, burned: Vec2, burning: bool) {
        let Self { plan, sweep, advice, failures, is_confirmed, .. } = self;
        if let Some(plan) = plan {
            plan.catch_up(trials, burned);
            while trials.spent < if burning && !plan.is_at_peak() { BUDGET } else { BUDGET / 3 } {
                plan.step(trials, !burning);
            }
        }
        if burning || !trials.forecast.is_settled() {
            *sweep = None;
            *failures = 0;
            *is_confirmed = false;
        } else if let Some(found) =
            sweep.get_or_insert_with(|| BurnSweep::new(trials)).work(trials, BUDGET)
        {
            *sweep = None;
            *failures = if found.score.arrives { 0 } else { *failures + 1 };
            let is_better = plan.as_ref().is_none_or(|plan| {
                found.score.cost < plan.score.cost * BETTER_COST_SHARE
                    || !trials.is_thrifty && found.score.arrives && !plan.score.arrives
            });
            *is_confirmed = !is_better;
            if is_better {
                *plan = Some(found);
            }
        }
        *advice = plan
            .as_ref()
            .filter(|plan| plan.burn.change.length() > SMALLEST_ADVISED_BURN)
            .map(|plan| Advice {
                burn: plan.burn,
                seconds: plan.burn.change.length() / trials.thrust,
                arrives: plan.score.arrives,
                when: plan.score.when,
            });
    }
}

/// Updates each player's navigator for their target.
pub(super) fn advise(
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    (warp, progress): (Res<Warp>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Heading, CentreOfMass)>,
    strays: OrderedQuery<&Stray>,
    mut players: OrderedQuery<(&Target, &Forecast, &Vitals, &Modifiers, &mut Navigator)>,
    mut ephemeris: ResMut<Ephemeris>,
) -> Result {
    for (flown_by, ship, heading, body) in &ships {
        let (target, forecast, vitals, modifiers, mut navigator) = players.get_mut(flown_by.0)?;
        let flight = FlightState {
            session: &session,
            progress: &progress,
            sky: &sky,
            forecast,
            ship: CoastingShip { tick: clock.now, motion: body.motion() },
            target: target.body,
            scorer: target
                .objective
                .map(|it| ObjectiveScorer::new(it, &session, &progress, &strays)),
            vitals,
            tuning: &modifiers.tuning.flight,
            heading: heading.0,
            throttle: ship.throttle,
        };
        navigator.update(&flight, BurnPrices::of_advice(&session.mission), &warp, &mut ephemeris);
    }
    Ok(())
}
