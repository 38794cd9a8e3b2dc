//! The daring way across: a detour for salvage, water and close flybys, where that pays for its
//! fuel and its time. The pilot finds one as a player does, by trying burns and reading what each
//! collects.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::noise::unit;
use tidewell_sim::space::{
    Burn, CentreOfMass, CoastingShip, Navigator, Path, PathRewards, Rope, SpaceObjective,
};
use tidewell_sim::{
    Clock, Controller, FlownBy, Heading, LegBegan, Modifiers, OrderedQuery, Player, Progress,
    Session, Ship, Vitals, WriteCommands, in_space,
};

use super::ephemeris::PilotEphemeris;
use super::{PilotSystems, Style};

/// The number of burns that it tries in one tick.
const TRIES_PER_TICK: u32 = 10;
/// The number of random burns that a search begins with.
const RANDOM_TRIES: u32 = 450;
/// The number of burns that it then tries near the best so far.
const REFINING_TRIES: u32 = 200;
/// A burn starts at least this many seconds after the search began.
const EARLIEST_START: f32 = 1.8;
/// A burn starts at most this many seconds after the search began.
const LATEST_START: f32 = 5.0;
/// It follows the path of each burn for this many seconds.
const LOOKAHEAD_SECONDS: f32 = 32.0;
/// It counts no reward in this many seconds before the path turns dangerous or ends.
const SAFETY_SECONDS: f32 = 8.0;
/// It spends at most this share of its fuel on one detour.
const MAX_FUEL_SHARE: f32 = 0.3;
/// The fuel that it never spends on a detour, in tanks.
const FUEL_RESERVE: f32 = 0.2;
/// The fuel that it keeps back when a sea of brine lies ahead, in tanks.
const BRINE_RESERVE: f32 = 0.88;
/// Having found none, it looks again after this many seconds, if it is coasting with that long to
/// spare.
const SEARCH_AGAIN_SECONDS: f32 = 8.0;
/// The price of each second that a detour takes, in points.
const POINTS_PER_SECOND: f32 = 15.0;
/// The price of a burn, in points for each space unit a second that it changes the velocity by.
const POINTS_PER_DELTA_V: f32 = 6.0;
/// It goes out of its way only for a gain of more than this many points.
const MIN_GAIN: f32 = 120.0;
/// The most detours in one crossing.
const MOST_DETOURS: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, DetourPlanner>()
        .add_systems(WriteCommands, plan_detours.in_set(PilotSystems::PlanDetour).run_if(in_space));
}

/// A pilot's search for detours in the current crossing.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct DetourPlanner {
    pub state: DetourState,
    /// The number of detours that it has taken.
    detours: u32,
    /// When its latest search ended, if that found no detour.
    last_failed_search: Option<Tick>,
}

/// What a pilot is doing about detours.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) enum DetourState {
    #[default]
    Idle,
    Searching {
        since: Tick,
        tried: u32,
        best: Option<Detour>,
    },
    /// It is flying this detour, whose burn holds what is still to be burned.
    Flying(Detour),
}

/// A burn that takes the ship out of its way to collect something.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct Detour {
    pub burn: Burn,
    /// The points that it collects, less the price of its time and its burn.
    gain: f32,
    /// When the detour is over.
    until: Tick,
}

fn plan_detours(
    (session, clock, progress, leg): (Res<Session>, Res<Clock>, Res<Progress>, Res<LegBegan>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Heading, &Rope, CentreOfMass)>,
    mut players: OrderedQuery<(
        &Controller,
        &Style,
        &Vitals,
        &Modifiers,
        &Navigator,
        &mut DetourPlanner,
    )>,
    mut ephemeris: If<ResMut<PilotEphemeris>>,
) {
    let (mission, tuning, now) = (&session.mission, session.tuning(), clock.now);
    for (FlownBy(player), ship, heading, rope, flown) in &ships {
        let Ok((Controller::Pilot, Style::Full, vitals, modifiers, navigator, mut detour_planner)) =
            players.get_mut(*player)
        else {
            continue;
        };
        if leg.is_changed() {
            *detour_planner = default();
        }
        let acceleration = tuning.flight.thrust / vitals.mass(&progress, tuning);
        let reserve = if progress.has_brine_ahead(mission) { BRINE_RESERVE } else { FUEL_RESERVE };
        let stake = (vitals.fuel * MAX_FUEL_SHARE).min(vitals.fuel - reserve)
            * modifiers.tuning.flight.tank_seconds
            * acceleration;
        let is_free = progress.task(mission).is_some_and(|it| it.dive_site().is_some())
            || matches!(progress.objective(mission), Some(SpaceObjective::Trail(_)));
        let has_leisure = detour_planner.last_failed_search.is_none_or(|last| {
            now.seconds_since(last) > SEARCH_AGAIN_SECONDS
                && ship.throttle == 0.0
                && navigator.arrival.is_some_and(|it| it.seconds_since(now) > SEARCH_AGAIN_SECONDS)
        });
        let may_search = is_free
            && has_leisure
            && !rope.is_loaded()
            && stake > 0.0
            && detour_planner.detours < MOST_DETOURS;

        let mut judge = |burn: Burn| {
            let start = CoastingShip { tick: now, motion: flown.motion() };
            let path = Path::with_burn(
                start,
                burn,
                acceleration,
                now + ticks(LOOKAHEAD_SECONDS),
                &mut ephemeris,
            );
            let danger = path.first_danger(&ephemeris).unwrap_or(path.last().tick);
            let until = Tick(danger.0.saturating_sub(ticks(SAFETY_SECONDS)));
            let path_rewards = PathRewards::along(&session, &progress, &path, &ephemeris, until);
            let cost = path_rewards.last.seconds_since(now) * POINTS_PER_SECOND
                + burn.change.length() * POINTS_PER_DELTA_V;
            Detour {
                burn,
                gain: path_rewards.points(&session) as f32 - cost,
                until: path_rewards.last + ticks(0.3),
            }
        };
        detour_planner.state = match detour_planner.state {
            DetourState::Idle if may_search => {
                DetourState::Searching { since: now, tried: 0, best: None }
            }
            DetourState::Searching { since, tried, mut best }
                if tried < RANDOM_TRIES + REFINING_TRIES =>
            {
                for attempt in tried..tried + TRIES_PER_TICK {
                    let near = best.filter(|_| attempt >= RANDOM_TRIES).map(|it| it.burn);
                    let detour = judge(random_burn(attempt, since, near, stake.max(0.0)));
                    best = best.filter(|it| it.gain >= detour.gain).or(Some(detour));
                }
                DetourState::Searching { since, tried: tried + TRIES_PER_TICK, best }
            }
            DetourState::Searching { best, .. } => {
                let worthwhile = best.filter(|it| it.gain > MIN_GAIN);
                detour_planner.detours += u32::from(worthwhile.is_some());
                detour_planner.last_failed_search = worthwhile.is_none().then_some(now);
                worthwhile.map_or(DetourState::Idle, DetourState::Flying)
            }
            DetourState::Flying(mut detour) if now < detour.until => {
                if now >= detour.burn.start {
                    detour.burn.change -= **heading * acceleration * ship.throttle * DT;
                }
                DetourState::Flying(detour)
            }
            DetourState::Idle | DetourState::Flying(_) => DetourState::Idle,
        };
    }
}

/// A random burn of at most `stake` space units a second: any at all, or one `near` another.
fn random_burn(attempt: u32, since: Tick, near: Option<Burn>, stake: f32) -> Burn {
    let (way, size, wait) =
        (Vec2::from_angle(unit(attempt, 1) * TAU), unit(attempt, 2), unit(attempt, 3));
    match near {
        Some(burn) => {
            Burn { change: (burn.change + way * size * size * 3.0).clamp_length_max(stake), ..burn }
        }
        None => Burn {
            start: since + ticks(EARLIEST_START.lerp(LATEST_START, wait)),
            change: way * size * stake,
        },
    }
}
