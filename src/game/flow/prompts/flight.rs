//! Prompts in flight.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::combat::Threats;
use tidewell_sim::goals::DockingState;
use tidewell_sim::space::{
    AdviceState, DodgeDirection, Flight, FlightAssist, FlightWarning, Forecast, Navigator, PathEnd,
    Planner, Target,
};
use tidewell_sim::{Clock, Flies, FlownBy, Heading, Progress, Session, Ship, Turret, Warp};

use super::dive::LessonProgress;
use super::{Prompt, prompt};
use crate::input::Action::{
    self, Advise, FineThrust, Fire, Grab, MatchVelocity, PlanBurn, Point, Retry, Thrust, TurnLeft,
    TurnRight, WarpUp,
};

/// The control that turns the nose the short way toward `wanted`.
fn turning(heading: Vec2, wanted: Vec2) -> &'static [Action] {
    if heading.angle_to(wanted) > 0.0 { &[TurnLeft, Point] } else { &[TurnRight, Point] }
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
            _ => prompt(&[PlanBurn], "Choose a world, and plan a burn. Time stands still for it"),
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

    /// Returns the most pressing prompt for `player`'s flight in space, if any. There is none while
    /// a burn is being drafted.
    pub fn prompt(&self, player: Entity) -> Option<Prompt> {
        let (flies, navigator, flight_warning, swerve, planner) = self.players.get(player).ok()?;
        let (flight, heading, ship, docking) = self.ships.get(**flies).ok()?;
        let give_up = prompt(&[Retry], "No course found on this fuel. Hold to retry");
        let unwarped = self.warp.factor() == 1;
        let is_alone = self.turrets.is_empty();
        match (*docking, navigator.advice) {
            // Planning has a panel of its own.
            _ if planner.draft().is_some() => None,
            _ if flight_warning.is_hopeless() => {
                prompt(&[Retry], "Hold to retry from the checkpoint")
            }
            _ if *flight_warning == FlightWarning::AsteroidAhead => {
                match heading.angle_to(swerve.0).abs() > SWERVE_TOLERANCE {
                    true => prompt(turning(**heading, swerve.0), "Asteroid! Turn to the red mark"),
                    false => prompt(&[Thrust], "Burn to one side of the asteroid"),
                }
            }
            (DockingState::Ready | DockingState::Docked, _) => prompt(&[Grab], "Dock"),
            _ if let Some(objective) =
                self.rope.prompt(player).filter(|it| is_alone || is_for_helm(it)) =>
            {
                Some(objective)
            }
            _ if flight.assist == FlightAssist::Matching => prompt(&[], "Matching speed"),
            _ if is_alone && self.is_under_attack() => prompt(&[Fire], "Turn on it and fire"),
            _ if let Some(plan) = planner.plan() => {
                match plan.burn.start.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "Burn planned. Speed up time"),
                    false => prompt(&[MatchVelocity], "Flying the plan. Press to cancel"),
                }
            }
            (DockingState::TooFast, _) => prompt(&[MatchVelocity], "Too fast to dock: match speed"),
            _ if let Some(arrival) = navigator.arrival => {
                match arrival.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "On course. Speed up time"),
                    false if self.has_salvage_to_collect() => {
                        prompt(&[PlanBurn], "On course. Coast, or plan a detour")
                    }
                    false => prompt(&[], "On course. Coast"),
                }
            }
            _ if let Some(choice) = self.choice_of_world(player) => Some(choice),
            _ if !self.advising.get(player).ok()?.is_on && !self.enemies_hunt() => {
                prompt(&[PlanBurn, Advise], "Plan a burn, or ask for a course")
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
                    prompt(&[Thrust], "Burn, and watch the path bend")
                }
            }
            (_, None) if navigator.has_given_up() => give_up,
            (_, None) => {
                prompt(&[Fire], "Turn on it and fire").filter(|_| is_alone && self.enemies_hunt())
            }
        }
    }
}
