//! Planning a burn while time crawls, and having the ship fly it.

mod draft;
mod outlook;

use crate::Session;
use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};

pub use self::draft::Draft;
use self::outlook::BurnPredictor;
pub use self::outlook::Plan;
use super::navigator::Burn;
use super::{CentreOfMass, CoastingShip, Forecast, Navigator, advising, navigator, target};
pub use crate::core::PlanEvent;
use crate::events::TickEvents;
use crate::space::schedule::SpaceSystems;
use crate::tick::{PlanStep, SimTick};
use crate::{
    Controller, FlownBy, OrderedQuery, Place, ShipCommand, SimEventKind, Vitals, Warp, in_space,
};

/// Seconds before a planned burn at which the ship turns to it.
const TURNING_SECONDS: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    let advising_draft = (target::choose_target, navigator::advise).chain().run_if(is_drafting);
    app.add_systems(
        PlanStep,
        (
            (advising::toggle_advice, advising_draft, apply_plan_commands).chain().run_if(in_space),
            slow_time_while_drafting,
        )
            .chain(),
    )
    .add_systems(SimTick, update_committed_plan.in_set(SpaceSystems::UpdatePlan));
}

/// A player's planned burn, from its draft until the ship has flown it.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Planner {
    state: PlannerState,
    /// A menu has asked for what `plan_burn` does.
    is_asked: bool,
}

/// How far a planned burn has come.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum PlannerState {
    /// There is no plan.
    #[default]
    Idle,
    /// The player is shaping a burn while time crawls.
    Drafting(Draft, Plan),
    /// The ship will fly the burn, or is flying it.
    Committed {
        plan: Plan,
        /// The thrust controls, which also size a draft, have not been let go since.
        is_still_held: bool,
    },
}

impl Planner {
    /// Opens or commits a draft in the next step, as the `plan_burn` command does.
    pub fn ask(&mut self) {
        self.is_asked = true;
    }

    /// Where the burn leads and what it costs, whether it is a draft or committed.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.state {
            PlannerState::Idle => None,
            PlannerState::Drafting(_, plan) | PlannerState::Committed { plan, .. } => Some(plan),
        }
    }

    /// The burn that the player is shaping, if a draft is open.
    pub fn draft(&self) -> Option<&Draft> {
        if let PlannerState::Drafting(draft, _) = &self.state { Some(draft) } else { None }
    }

    /// The path to show: the plan's, or else the one that the ship is `coasting` on.
    pub fn outlook<'a>(&'a self, coasting: &'a Forecast) -> &'a Forecast {
        self.plan().map_or(coasting, |plan| &plan.forecast)
    }

    /// What is left of a committed burn, once it is time to turn to it.
    pub(super) fn due(&mut self, now: Tick) -> Option<&mut Burn> {
        let PlannerState::Committed { plan, .. } = &mut self.state else { return None };
        (plan.burn.start.seconds_since(now) < TURNING_SECONDS).then_some(&mut plan.burn)
    }
}

/// The share of the engine's `acceleration` that makes what is left of a burn, and no more.
pub(super) fn throttle_for(burn: Burn, acceleration: f32) -> f32 {
    (burn.change.length() / (acceleration * DT)).min(1.0)
}

fn is_drafting(planners: OrderedQuery<&Planner>) -> bool {
    planners.iter().any(|it| it.draft().is_some())
}

fn slow_time_while_drafting(
    (session, place): (Res<Session>, Res<Place>),
    planners: OrderedQuery<&Planner>,
    forecasts: OrderedQuery<&Forecast>,
    mut warp: ResMut<Warp>,
) {
    // Planning gives a fleet no time. A forecast only grows in a tick, so it must be whole first.
    let is_stopped = session.mission.is_voyage() && forecasts.iter().all(Forecast::is_settled);
    warp.crawl(*place == Place::Space && is_drafting(planners), is_stopped);
}

/// Opens, edits, commits or drops each plan. It clears from a command whatever it uses, so that the
/// ship does not obey that too.
fn apply_plan_commands(
    session: Res<Session>,
    mut predictor: BurnPredictor,
    ships: OrderedQuery<(&FlownBy, CentreOfMass)>,
    mut players: OrderedQuery<(
        (&Controller, &Forecast, &Navigator, &Vitals),
        (&mut Planner, &mut ShipCommand),
    )>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (&FlownBy(player), body) in &ships {
        let ((controller, coasting, navigator, vitals), (mut planner, mut command)) =
            players.get_mut(player)?;
        let ship = CoastingShip { tick: predictor.now(), motion: body.motion() };
        let is_pressed = std::mem::take(&mut planner.is_asked) || command.plan_burn;
        let is_thrusting = command.thrust > 0.0 || command.fine_thrust > 0.0;
        let mut open = |draft: Draft| {
            let plan = predictor.plan(ship, draft.burn(), vitals, coasting);
            (PlannerState::Drafting(draft, plan), Some(PlanEvent::Opened))
        };
        let (state, news) = match std::mem::take(&mut planner.state) {
            PlannerState::Idle if is_pressed => open(Draft::new(ship, coasting)),
            PlannerState::Idle => continue,
            _ if *controller == Controller::Pilot => continue,
            _ if command.match_velocity => (PlannerState::Idle, Some(PlanEvent::Dropped)),
            PlannerState::Committed { plan, .. } if is_pressed => open(Draft::of(plan.burn)),
            PlannerState::Committed { is_still_held: false, .. } if is_thrusting => {
                events.write(SimEventKind::Planned(PlanEvent::Dropped).at(ship.motion));
                continue;
            }
            PlannerState::Committed { plan, is_still_held } => {
                let is_still_held = is_still_held && is_thrusting;
                command.thrust = 0.0;
                command.fine_thrust = 0.0;
                planner.state = PlannerState::Committed { plan, is_still_held };
                continue;
            }
            PlannerState::Drafting(mut draft, mut plan) => {
                let advice = navigator.advice.map(|it| it.burn);
                draft.edit(&command, advice, ship.tick, coasting, predictor.ephemeris());
                // Where time crawls on, the advice never settles enough to be followed.
                if session.mission.is_voyage() {
                    draft.follow(advice);
                }
                if draft.burn() != plan.burn {
                    plan = predictor.plan(ship, draft.burn(), vitals, coasting);
                }
                predictor.refresh(&mut plan, ship, vitals, coasting);
                match is_pressed {
                    false => (PlannerState::Drafting(draft, plan), None),
                    true if plan.is_empty() => (PlannerState::Idle, Some(PlanEvent::Dropped)),
                    true if !plan.is_affordable => {
                        (PlannerState::Drafting(draft, plan), Some(PlanEvent::Refused))
                    }
                    true => (
                        PlannerState::Committed { plan, is_still_held: true },
                        Some(PlanEvent::Committed),
                    ),
                }
            }
        };
        events.write_batch(news.map(|it| SimEventKind::Planned(it).at(ship.motion)));
        planner.state = state;
        *command = ShipCommand::default();
    }
    Ok(())
}

/// Keeps a committed plan's path true, and ends the plan when its burn or the fuel is spent.
fn update_committed_plan(
    mut predictor: BurnPredictor,
    ships: OrderedQuery<(&FlownBy, CentreOfMass)>,
    mut players: OrderedQuery<(&Vitals, &mut Forecast, &mut Planner)>,
) -> Result {
    for (flown_by, body) in &ships {
        let (vitals, mut coasting, mut planner) = players.get_mut(flown_by.0)?;
        let ship = CoastingShip { tick: predictor.now(), motion: body.motion() };
        planner.state = match std::mem::take(&mut planner.state) {
            // The plan's path is whole already, where the ship's own would have to grow again.
            PlannerState::Committed { plan, .. } if plan.is_empty() || vitals.fuel <= 0.0 => {
                *coasting = plan.forecast;
                PlannerState::Idle
            }
            PlannerState::Committed { mut plan, is_still_held } => {
                predictor.refresh(&mut plan, ship, vitals, &coasting);
                PlannerState::Committed { plan, is_still_held }
            }
            other => other,
        };
    }
    Ok(())
}
