//! Planning a burn while time crawls, and having the ship fly it.

mod draft;
mod outlook;

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};

pub use self::draft::Draft;
pub use self::outlook::Plan;
use self::outlook::Planning;
use super::navigator::Burn;
use super::{CoastingShip, FlownMass, Forecast, Navigator, advising, navigator, target};
use crate::events::TickEvents;
use crate::space::schedule::SpaceSystems;
use crate::tick::{PlanStep, SimTick};
use crate::{
    Controller, FlownBy, OrderedQuery, Place, ShipCommand, SimEventKind, Vitals, Warp, in_space,
};

/// Seconds before a planned burn at which the ship turns to it.
const READYING: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    let thinking = (target::choose, navigator::advise).chain().run_if(is_drafting);
    app.add_systems(
        PlanStep,
        ((advising::decide, thinking, obey).chain().run_if(in_space), keep_pace).chain(),
    )
    .add_systems(SimTick, keep_true.in_set(SpaceSystems::UpdatePlan));
}

#[derive(Component, Default)]
pub struct Planner {
    stage: PlannerState,
    /// A menu has asked for what `plan_burn` does.
    is_asked: bool,
}

#[derive(Default)]
enum PlannerState {
    #[default]
    Idle,
    Drafting(Draft, Plan),
    Committed {
        plan: Plan,
        /// The thrust controls, which also size a draft, have not been let go since.
        is_still_held: bool,
    },
}

/// What has become of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanNews {
    Opened,
    Committed,
    Refused,
    Dropped,
}

impl Planner {
    pub fn ask(&mut self) {
        self.is_asked = true;
    }

    pub fn plan(&self) -> Option<&Plan> {
        match &self.stage {
            PlannerState::Idle => None,
            PlannerState::Drafting(_, plan) | PlannerState::Committed { plan, .. } => Some(plan),
        }
    }

    pub fn draft(&self) -> Option<&Draft> {
        if let PlannerState::Drafting(draft, _) = &self.stage { Some(draft) } else { None }
    }

    /// The path to show: the plan's, or else the one that the ship is `coasting` on.
    pub fn outlook<'a>(&'a self, coasting: &'a Forecast) -> &'a Forecast {
        self.plan().map_or(coasting, |plan| &plan.forecast)
    }

    /// What is left of a committed burn, once it is time to turn to it.
    pub(super) fn due(&mut self, now: Tick) -> Option<&mut Burn> {
        let PlannerState::Committed { plan, .. } = &mut self.stage else { return None };
        (plan.burn.start.seconds_since(now) < READYING).then_some(&mut plan.burn)
    }
}

/// The share of the engine's `acceleration` that makes what is left of a burn, and no more.
pub(super) fn throttle_for(burn: Burn, acceleration: f32) -> f32 {
    (burn.change.length() / (acceleration * DT)).min(1.0)
}

fn is_drafting(planners: OrderedQuery<&Planner>) -> bool {
    planners.iter().any(|it| it.draft().is_some())
}

fn keep_pace(place: Res<Place>, planners: OrderedQuery<&Planner>, mut warp: ResMut<Warp>) {
    warp.crawl(*place == Place::Space && is_drafting(planners));
}

/// It takes from a command whatever it uses, so that the ship does not obey that too.
fn obey(
    mut planning: Planning,
    ships: OrderedQuery<(&FlownBy, FlownMass)>,
    mut players: OrderedQuery<(
        (&Controller, &Forecast, &Navigator, &Vitals),
        (&mut Planner, &mut ShipCommand),
    )>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (&FlownBy(player), body) in &ships {
        let ((controller, coasting, navigator, vitals), (mut planner, mut command)) =
            players.get_mut(player)?;
        let ship = CoastingShip { tick: planning.now(), motion: body.motion() };
        let is_pressed = std::mem::take(&mut planner.is_asked) || command.plan_burn;
        let is_thrusting = command.thrust > 0.0 || command.fine_thrust > 0.0;
        let mut open = |draft: Draft| {
            let plan = planning.plan(ship, draft.burn(), vitals, coasting);
            (PlannerState::Drafting(draft, plan), Some(PlanNews::Opened))
        };
        let (stage, news) = match std::mem::take(&mut planner.stage) {
            PlannerState::Idle if is_pressed => open(Draft::new(ship, coasting)),
            PlannerState::Idle => continue,
            _ if *controller == Controller::Pilot => continue,
            _ if command.match_velocity => (PlannerState::Idle, Some(PlanNews::Dropped)),
            PlannerState::Committed { plan, .. } if is_pressed => open(Draft::of(plan.burn)),
            PlannerState::Committed { is_still_held: false, .. } if is_thrusting => {
                events.write(SimEventKind::Planned(PlanNews::Dropped).at(ship.motion));
                continue;
            }
            PlannerState::Committed { plan, is_still_held } => {
                let is_still_held = is_still_held && is_thrusting;
                (command.thrust, command.fine_thrust) = (0.0, 0.0);
                planner.stage = PlannerState::Committed { plan, is_still_held };
                continue;
            }
            PlannerState::Drafting(mut draft, mut plan) => {
                let advice = navigator.advice.map(|it| it.burn);
                draft.edit(&command, advice, ship.tick, coasting, planning.ephemeris());
                if draft.burn() != plan.burn {
                    plan = planning.plan(ship, draft.burn(), vitals, coasting);
                }
                planning.keep_true(&mut plan, ship, vitals, coasting);
                match is_pressed {
                    false => (PlannerState::Drafting(draft, plan), None),
                    true if plan.is_empty() => (PlannerState::Idle, Some(PlanNews::Dropped)),
                    true if !plan.is_affordable => {
                        (PlannerState::Drafting(draft, plan), Some(PlanNews::Refused))
                    }
                    true => (
                        PlannerState::Committed { plan, is_still_held: true },
                        Some(PlanNews::Committed),
                    ),
                }
            }
        };
        events.write_batch(news.map(|it| SimEventKind::Planned(it).at(ship.motion)));
        (planner.stage, *command) = (stage, ShipCommand::default());
    }
    Ok(())
}

fn keep_true(
    mut planning: Planning,
    ships: OrderedQuery<(&FlownBy, FlownMass)>,
    mut players: OrderedQuery<(&Vitals, &mut Forecast, &mut Planner)>,
) -> Result {
    for (flown_by, body) in &ships {
        let (vitals, mut coasting, mut planner) = players.get_mut(flown_by.0)?;
        let ship = CoastingShip { tick: planning.now(), motion: body.motion() };
        planner.stage = match std::mem::take(&mut planner.stage) {
            // The plan's path is whole already, where the ship's own would have to grow again.
            PlannerState::Committed { plan, .. } if plan.is_empty() || vitals.fuel <= 0.0 => {
                *coasting = plan.forecast;
                PlannerState::Idle
            }
            PlannerState::Committed { mut plan, is_still_held } => {
                planning.keep_true(&mut plan, ship, vitals, &coasting);
                PlannerState::Committed { plan, is_still_held }
            }
            other => other,
        };
    }
    Ok(())
}
