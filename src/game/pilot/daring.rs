//! The daring way across: a detour for salvage, water and close flybys, where that pays for its fuel
//! and its time. The pilot finds one as a player does, by trying burns and reading what each collects.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::noise::unit;
use tidewell_sim::space::{
    Burn, CoastingShip, Ephemeris, FlownMass, Navigator, Path, PathRewards, Rope, SpaceObjective,
};
use tidewell_sim::{
    Clock, Controller, FlownBy, Heading, LegBegan, OrderedQuery, Player, Progress, Session, Ship,
    Vitals, WriteCommands, in_space,
};

use super::{PilotSystems, Style};

/// Burns that it tries: in a tick, at random in all, and then near the best of those.
const TRIES: (u32, u32, u32) = (10, 450, 200);
/// A burn starts between these many seconds from the first thought of it.
const STARTS: (f32, f32) = (1.8, 5.0);
/// It looks this many seconds ahead, and wants this many in hand before the path turns dangerous.
const FORESIGHT: (f32, f32) = (32.0, 8.0);
/// It spends at most this share of its fuel on one, and none of the last so many tanks.
const STAKE: (f32, f32) = (0.3, 0.2);
const BRINE_RESERVE: f32 = 0.88;
/// Having found none, it looks again after this many seconds, if it is coasting with that long to spare.
const SECOND_THOUGHTS: f32 = 8.0;
/// In points: a second, a space unit a second of burn, and the least gain that it goes out of its way for.
const PRICES: (f32, f32, f32) = (15.0, 6.0, 120.0);
/// In one crossing.
const MOST_DETOURS: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, DetourPlanner>()
        .add_systems(WriteCommands, dare.in_set(PilotSystems::Dare).run_if(in_space));
}

#[derive(Component, Default)]
pub(super) struct DetourPlanner {
    pub stage: DetourState,
    detours: u32,
    /// When it last found none.
    thought: Option<Tick>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum DetourState {
    #[default]
    Idle,
    Thinking {
        since: Tick,
        tried: u32,
        best: Option<Detour>,
    },
    /// With what is left of the burn.
    Flying(Detour),
}

#[derive(Clone, Copy)]
pub(super) struct Detour {
    pub burn: Burn,
    gain: f32,
    until: Tick,
}

fn dare(
    (session, clock, progress, leg): (Res<Session>, Res<Clock>, Res<Progress>, Res<LegBegan>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Heading, &Rope, FlownMass)>,
    mut players: OrderedQuery<(&Controller, &Style, &Vitals, &Navigator, &mut DetourPlanner)>,
    mut ephemeris: ResMut<Ephemeris>,
) {
    let (mission, tuning, now) = (&session.mission, session.tuning(), clock.now);
    for (FlownBy(player), ship, heading, rope, flown) in &ships {
        let Ok((Controller::Pilot, Style::Full, vitals, navigator, mut daring)) =
            players.get_mut(*player)
        else {
            continue;
        };
        if leg.is_changed() {
            *daring = default();
        }
        let acceleration = tuning.flight.thrust / vitals.mass(&progress, tuning);
        let reserve = if progress.has_brine_ahead(mission) { BRINE_RESERVE } else { STAKE.1 };
        let stake = (vitals.fuel * STAKE.0).min(vitals.fuel - reserve)
            * tuning.flight.tank_seconds
            * acceleration;
        let is_free = progress.task(mission).is_some_and(|it| it.dive_site().is_some())
            || matches!(progress.errand(mission), Some(SpaceObjective::Trail(_)));
        let has_leisure = daring.thought.is_none_or(|last| {
            now.seconds_since(last) > SECOND_THOUGHTS
                && ship.throttle == 0.0
                && navigator.arrival.is_some_and(|it| it.seconds_since(now) > SECOND_THOUGHTS)
        });
        let may_dare = is_free
            && has_leisure
            && !rope.is_loaded()
            && stake > 0.0
            && daring.detours < MOST_DETOURS;

        let mut judge = |burn: Burn| {
            let start = CoastingShip { tick: now, motion: flown.motion() };
            let path = Path::with_burn(
                start,
                burn,
                acceleration,
                now + ticks(FORESIGHT.0),
                &mut ephemeris,
            );
            let danger = path.first_danger(&ephemeris).unwrap_or(path.last().tick);
            let until = Tick(danger.0.saturating_sub(ticks(FORESIGHT.1)));
            let path_rewards = PathRewards::along(&session, &progress, &path, &ephemeris, until);
            let cost =
                path_rewards.last.seconds_since(now) * PRICES.0 + burn.change.length() * PRICES.1;
            Detour {
                burn,
                gain: path_rewards.points(&session) as f32 - cost,
                until: path_rewards.last + ticks(0.3),
            }
        };
        daring.stage = match daring.stage {
            DetourState::Idle if may_dare => {
                DetourState::Thinking { since: now, tried: 0, best: None }
            }
            DetourState::Thinking { since, tried, mut best } if tried < TRIES.1 + TRIES.2 => {
                for attempt in tried..tried + TRIES.0 {
                    let near = best.filter(|_| attempt >= TRIES.1).map(|it| it.burn);
                    let detour = judge(guess(attempt, since, near, stake.max(0.0)));
                    best = best.filter(|it| it.gain >= detour.gain).or(Some(detour));
                }
                DetourState::Thinking { since, tried: tried + TRIES.0, best }
            }
            DetourState::Thinking { best, .. } => {
                let worthwhile = best.filter(|it| it.gain > PRICES.2);
                daring.detours += u32::from(worthwhile.is_some());
                daring.thought = worthwhile.is_none().then_some(now);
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

/// A burn of at most `stake`: any at all, or one `near` another.
fn guess(attempt: u32, since: Tick, near: Option<Burn>, stake: f32) -> Burn {
    let (way, size, wait) =
        (Vec2::from_angle(unit(attempt, 1) * TAU), unit(attempt, 2), unit(attempt, 3));
    match near {
        Some(burn) => {
            Burn { change: (burn.change + way * size * size * 3.0).clamp_length_max(stake), ..burn }
        }
        None => {
            Burn { start: since + ticks(STARTS.0.lerp(STARTS.1, wait)), change: way * size * stake }
        }
    }
}
