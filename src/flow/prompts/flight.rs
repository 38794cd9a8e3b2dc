//! Prompts in flight.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Prompt, prompt};
use crate::content::Task;
use crate::input::Action::{self, *};
use crate::sim::combat::Gun;
use crate::sim::space::{
    DockingState, Flight, FlightAssist, FlightWarning, Navigator, Ram, Swerve,
};
use crate::sim::*;

const TURN: &[Action] = &[TurnLeft, TurnRight, Point];
/// The nose counts as on the mark within this many radians.
const ON_MARK: f32 = 0.2;
/// A swerve needs less care.
const ASIDE: f32 = 0.6;
/// A wait longer than this many seconds is worth warping.
const LONG_WAIT: f32 = 9.0;
/// A burn shorter than this many seconds wants the fine thrusters.
const SHORT_BURN: f32 = 0.12;

#[derive(SystemParam)]
pub struct InFlight<'w, 's> {
    ship: Single<'w, 's, (&'static Flight, &'static Heading, &'static Ship)>,
    attackers: Query<'w, 's, AnyOf<(&'static Gun, &'static Ram)>>,
    navigator: Res<'w, Navigator>,
    flight_warning: Res<'w, FlightWarning>,
    swerve: Res<'w, Swerve>,
    docking: Res<'w, DockingState>,
    warp: Res<'w, Warp>,
    clock: Res<'w, Clock>,
    progress: Res<'w, Progress>,
    session: Res<'w, Session>,
}

impl InFlight<'_, '_> {
    fn enemies_hunt(&self) -> bool {
        matches!(self.progress.task(&self.session.mission), Some(Task::Intercept(_)))
    }

    fn is_under_attack(&self) -> bool {
        self.attackers
            .iter()
            .any(|(gun, ram)| gun.and_then(Gun::warning).or(ram.and_then(Ram::warning)).is_some())
    }

    pub fn prompt(&self) -> Option<Prompt> {
        let (flight, heading, ship) = *self.ship;
        let give_up = prompt(&[Retry], "No course found on this fuel. Hold to retry");
        let unwarped = self.warp.factor() == 1;
        match (*self.docking, self.navigator.advice) {
            _ if self.flight_warning.is_hopeless() => {
                prompt(&[Retry], "Hold to retry from the checkpoint")
            }
            _ if *self.flight_warning == FlightWarning::AsteroidAhead => {
                match heading.angle_to(self.swerve.0).abs() > ASIDE {
                    true => prompt(TURN, "Asteroid! Turn to the red mark"),
                    false => prompt(&[Thrust], "Burn to one side of the asteroid"),
                }
            }
            (DockingState::Ready, _) => prompt(&[Grab], "Dock"),
            _ if flight.assist == FlightAssist::Matching => prompt(&[], "Matching speed"),
            _ if self.is_under_attack() => prompt(&[Fire], "Turn on it and fire"),
            (DockingState::TooFast, _) => prompt(&[MatchVelocity], "Too fast to dock: match speed"),
            _ if let Some(arrival) = self.navigator.arrival => {
                match arrival.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "On course. Speed up time"),
                    false => prompt(&[], "On course. Coast"),
                }
            }
            _ if self.navigator.is_nearly_on_course() => match unwarped {
                true => prompt(&[WarpUp], "Nearly on course. Speed up time"),
                false => prompt(&[], "Nearly on course. Coast"),
            },
            (_, None) if self.navigator.is_plotting() => prompt(&[], "Plotting a course"),
            (_, Some(advice)) if !advice.arrives && ship.throttle == 0.0 => {
                match self.navigator.baffled {
                    true => give_up,
                    false => prompt(&[], "Plotting a course"),
                }
            }
            (_, Some(advice)) => {
                let wait = advice.burn.start.seconds_since(self.clock.now);
                if wait > LONG_WAIT && unwarped {
                    prompt(&[WarpUp], "Speed up time until the burn")
                } else if heading.angle_to(advice.burn.change).abs() > ON_MARK {
                    prompt(TURN, "Point the nose at the amber mark")
                } else if wait > 0.3 {
                    prompt(&[Thrust], "Get ready to burn")
                } else if advice.seconds < SHORT_BURN {
                    prompt(&[FineThrust], "Nudge with the fine thrusters")
                } else {
                    prompt(&[Thrust], "Burn, and watch the path bend")
                }
            }
            (_, None) if self.navigator.baffled => give_up,
            (_, None) => prompt(&[Fire], "Turn on it and fire").filter(|_| self.enemies_hunt()),
        }
    }
}
