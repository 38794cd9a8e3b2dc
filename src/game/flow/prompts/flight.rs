//! Prompts in flight.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::combat::Threats;
use tidewell_sim::goals::DockingState;
use tidewell_sim::space::{
    AdviceState, DodgeDirection, Flight, FlightAssist, FlightWarning, Forecast, Navigator, PathEnd,
    Plan, Planner, Target,
};
use tidewell_sim::{Clock, Flies, FlownBy, Heading, Progress, Session, Ship, Turret, Warp};

use super::dive::LessonProgress;
use super::{Prompt, prompt, prompt_or_gesture};
use crate::input::Action::{
    self, Advise, FineThrust, Fire, Grab, HoldHeading, MatchVelocity, NextTarget, PlanBurn, Point,
    Retry, Thrust, TurnLeft, TurnRight, WarpUp,
};
use crate::input::{FingerRole, Fingers};

/// The control that turns the nose the short way toward `wanted`.
fn turning(heading: Vec2, wanted: Vec2) -> &'static [Action] {
    if heading.angle_to(wanted) > 0.0 { &[TurnLeft, Point] } else { &[TurnRight, Point] }
}

/// Whether a burn of these `seconds` that is due after `wait` seconds can well be dragged by hand.
fn fingers_can_match(wait: f32, seconds: f32) -> bool {
    wait < LONGEST_WAIT_FOR_DRAG && seconds >= SHORT_BURN
}

fn is_for_helm(objective: &Prompt) -> bool {
    objective.actions == [MatchVelocity]
}

/// The nose counts as on the mark within this many radians.
const BURN_TOLERANCE: f32 = 0.2;
/// The same for a swerve round an asteroid, which needs less care, in radians.
const SWERVE_TOLERANCE: f32 = 0.6;
/// A wait longer than this many seconds is worth warping.
const LONG_WAIT: f32 = 9.0;
/// A drag plans a burn that starts almost at once, so it suits advice that is due within this many seconds.
const LONGEST_WAIT_FOR_DRAG: f32 = 2.5;
/// A burn shorter than this many seconds wants the fine thrusters.
const SHORT_BURN: f32 = 0.12;

/// Chooses the prompt for a player who is in space.
#[derive(SystemParam)]
pub struct FlightPrompts<'w, 's> {
    players: Query<
        'w,
        's,
        (
            &'static Flies,
            &'static Navigator,
            &'static FlightWarning,
            &'static DodgeDirection,
            &'static Planner,
        ),
    >,
    ships: Query<'w, 's, (&'static Flight, &'static Heading, &'static Ship, &'static DockingState)>,
    enemies: Query<'w, 's, &'static Threats>,
    turrets: Query<'w, 's, (&'static FlownBy, &'static Turret)>,
    rope: super::rope::RopePrompts<'w, 's>,
    advising: Query<'w, 's, &'static AdviceState>,
    courses: Query<'w, 's, (&'static Target, &'static Forecast)>,
    fingers: Res<'w, Fingers>,
    warp: Res<'w, Warp>,
    clock: Res<'w, Clock>,
    progress: Res<'w, Progress>,
    session: Res<'w, Session>,
}

impl FlightPrompts<'_, '_> {
    fn enemies_hunt(&self) -> bool {
        self.progress.is_fight_in_space(&self.session.mission)
    }

    fn has_salvage_to_collect(&self) -> bool {
        let mission = &self.session.mission;
        !mission.salvage.is_empty()
            && self.progress.task(mission).is_some_and(|it| it.dive_site().is_some())
    }

    /// What to say in a voyage while the path leads to a sea, or no world has been chosen.
    fn choice_of_world(&self, player: Entity) -> Option<Prompt> {
        let ((target, forecast), mission) = (self.courses.get(player).ok()?, &self.session.mission);
        match forecast.path.end() {
            _ if !mission.is_voyage() || mission.stop_at(target.body).is_some() => None,
            Some(PathEnd::Entry(..)) => prompt(&[WarpUp], "On course for a sea. Speed up time"),
            _ => prompt_or_gesture(
                &[PlanBurn],
                "Choose a world, and plan a burn. Time stands still for it",
                "Tap a world, then Plan. Time stands still for it",
            ),
        }
    }

    fn how_to_finish_draft(&self, plan: &Plan, target: &Target) -> Option<Prompt> {
        let mission = &self.session.mission;
        if !plan.is_affordable {
            prompt(&[], "Too much for the tank. Drag it back")
        } else if self.fingers.with_role(FingerRole::Drag).is_some() {
            prompt(&[], "Watch the path bend, and let go when it gets there")
        } else if mission.is_voyage() && mission.stop_at(target.body).is_none() {
            prompt(&[NextTarget], "Tap a world to choose it, and to read about it")
        } else if plan.is_empty() {
            prompt(&[HoldHeading], "Drag to shape the burn, or tap Suggest")
        } else {
            prompt(&[PlanBurn], "Drag to change the burn, or fly it")
        }
    }

    fn is_under_attack(&self) -> bool {
        self.enemies.iter().any(|threats| threats.is_attacking)
    }

    /// The prompt for the second player, who has the gun and the rope.
    pub fn for_gunner(
        &self,
        player: Entity,
        practice: &mut LessonProgress,
        seconds: f32,
    ) -> Option<Prompt> {
        let (flier, _) = self.turrets.iter().find(|(_, it)| it.gunner == player)?;
        let lessons = [
            prompt(
                &[TurnLeft, TurnRight, Point],
                "Swing the turret. The gun and the rope are yours",
            ),
            prompt(&[Grab], "Rope a stray when the ship is flown near it")
                .filter(|_| !self.session.mission.strays.is_empty()),
        ];
        (self.rope.prompt(flier.0).filter(|it| !is_for_helm(it)))
            .or(prompt(&[Fire], "Swing the turret on to it and fire")
                .filter(|_| self.is_under_attack() || self.enemies_hunt()))
            .or_else(|| practice.show_next(lessons.into_iter().flatten(), seconds))
    }

    /// Returns the most pressing prompt for `player`'s flight in space, if any. While a burn is
    /// drafted, there is one only for a player who `uses_touch`.
    pub fn prompt(&self, player: Entity, uses_touch: bool) -> Option<Prompt> {
        let (flies, navigator, flight_warning, swerve, planner) = self.players.get(player).ok()?;
        let (flight, heading, ship, docking) = self.ships.get(**flies).ok()?;
        let give_up = prompt(&[Retry], "No course found on this fuel. Hold to retry");
        let unwarped = self.warp.factor() == 1;
        let is_alone = self.turrets.is_empty();
        // Whoever has a thumb on the stick is flying by hand, and is not told to drag.
        let drags = uses_touch && self.fingers.stick().is_none();
        // On a touch screen a prompt lights its button, so it names none that is only an option.
        let optional = |actions| if uses_touch { &[][..] } else { actions };
        match (*docking, navigator.advice) {
            _ if uses_touch
                && let Some(plan) = planner.plan().filter(|_| planner.draft().is_some()) =>
            {
                self.how_to_finish_draft(plan, self.courses.get(player).ok()?.0)
            }
            // Planning has a panel of its own.
            _ if planner.draft().is_some() => None,
            _ if flight_warning.is_hopeless() => {
                prompt(&[Retry], "Hold to retry from the checkpoint")
            }
            _ if *flight_warning == FlightWarning::AsteroidAhead => {
                match heading.angle_to(swerve.0).abs() > SWERVE_TOLERANCE {
                    true => prompt_or_gesture(
                        turning(**heading, swerve.0),
                        "Asteroid! Turn to the red mark",
                        "Asteroid! Push the stick toward the red mark",
                    ),
                    false => prompt_or_gesture(
                        &[Thrust],
                        "Burn to one side of the asteroid",
                        "Push on to the rim, to burn clear of the asteroid",
                    ),
                }
            }
            (DockingState::Ready | DockingState::Docked, _) => prompt(&[Grab], "Dock"),
            _ if let Some(objective) =
                self.rope.prompt(player).filter(|it| is_alone || is_for_helm(it)) =>
            {
                Some(objective)
            }
            _ if flight.assist == FlightAssist::Matching => prompt(&[], "Matching speed"),
            _ if is_alone && self.is_under_attack() => prompt_or_gesture(
                &[Fire],
                "Turn on it and fire",
                "Point at it with the stick, and hold Fire",
            ),
            _ if let Some(plan) = planner.plan() => {
                match plan.burn.start.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "Burn planned. Speed up time"),
                    false => prompt_or_gesture(
                        optional(&[MatchVelocity]),
                        "Flying the plan. Press to cancel",
                        "Flying the plan",
                    ),
                }
            }
            (DockingState::TooFast, _) => prompt(&[MatchVelocity], "Too fast to dock: match speed"),
            _ if let Some(arrival) = navigator.arrival => {
                match arrival.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "On course. Speed up time"),
                    false if self.has_salvage_to_collect() => prompt_or_gesture(
                        optional(&[PlanBurn]),
                        "On course. Coast, or plan a detour",
                        "On course. Coast, or drag to plan a detour",
                    ),
                    false => prompt(&[], "On course. Coast"),
                }
            }
            _ if let Some(choice) = self.choice_of_world(player) => Some(choice),
            _ if !self.advising.get(player).ok()?.is_on && !self.enemies_hunt() => {
                prompt_or_gesture(
                    &[PlanBurn, Advise],
                    "Plan a burn, or ask for a course",
                    "Drag from the ship to plan a burn, or ask for advice",
                )
            }
            _ if navigator.is_nearly_on_course() => match unwarped {
                true => prompt(&[WarpUp], "Nearly on course. Speed up time"),
                false => prompt(&[], "Nearly on course. Coast"),
            },
            (_, None) if navigator.is_plotting() => prompt(&[], "Plotting a course"),
            (_, Some(advice)) if !advice.arrives && ship.throttle == 0.0 => {
                match navigator.has_given_up() {
                    true => give_up,
                    false => prompt(&[], "Plotting a course"),
                }
            }
            (_, Some(advice)) => {
                let wait = advice.burn.start.seconds_since(self.clock.now);
                if wait > LONG_WAIT && unwarped {
                    prompt(&[WarpUp], "Speed up time until the burn")
                } else if drags && fingers_can_match(wait, advice.seconds) {
                    prompt(
                        &[],
                        "Drag across the sky, the way that the amber arrow points, and let go",
                    )
                } else if drags || uses_touch && advice.seconds < SHORT_BURN {
                    prompt(&[PlanBurn], "Tap Plan, and then Suggest")
                } else if heading.angle_to(advice.burn.change).abs() > BURN_TOLERANCE {
                    prompt(
                        turning(**heading, advice.burn.change),
                        "Point the nose at the amber mark",
                    )
                } else if wait > 0.3 {
                    prompt(&[Thrust], "Get ready to burn")
                } else if advice.seconds < SHORT_BURN {
                    prompt(&[FineThrust], "Nudge with the fine thrusters")
                } else {
                    prompt_or_gesture(
                        &[Thrust],
                        "Burn, and watch the path bend",
                        "Push on to the rim to burn, and watch the path bend",
                    )
                }
            }
            (_, None) if navigator.has_given_up() => give_up,
            (_, None) => prompt_or_gesture(
                &[Fire],
                "Turn on it and fire",
                "Point at it with the stick, and hold Fire",
            )
            .filter(|_| is_alone && self.enemies_hunt()),
        }
    }
}
