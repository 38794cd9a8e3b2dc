//! The one prompt that the player most needs just now.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::content::Task;
use crate::input::Action::{self, *};
use crate::sim::combat::{Enemy, Gun};
use crate::sim::ocean::{Dive, Pod, Stroke, Swimmer, climb_fuel};
use crate::sim::space::{Assist, Berth, Flight, Navigator, Plight, Ram};
use crate::sim::*;

const TURN: &[Action] = &[TurnLeft, TurnRight, Point];
const SWIM: &[Action] = &[SwimUp, SwimLeft, SwimDown, SwimRight];
/// The nose counts as on the mark within this many radians.
const ON_MARK: f32 = 0.2;
/// A wait longer than this many seconds is worth warping.
const LONG_WAIT: f32 = 9.0;
/// A burn shorter than this many seconds wants the fine thrusters.
const SHORT_BURN: f32 = 0.12;
/// An enemy this near is worth a word, in sea units.
const IN_VIEW: f32 = 800.0;
/// Seconds of use after which a control is taken to be learned.
const PRACTICE: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prompt {
    /// Shown as the keys or buttons that they are bound to.
    pub actions: &'static [Action],
    pub text: &'static str,
}

#[derive(Resource, Default, PartialEq)]
pub struct Coaching(pub Option<Prompt>);

/// Seconds for which the player has used each thing.
#[derive(Default)]
pub(super) struct Practice {
    swimming: f32,
    boosting: f32,
    firing: f32,
}

fn prompt(actions: &'static [Action], text: &'static str) -> Option<Prompt> {
    Some(Prompt { actions, text })
}

#[derive(SystemParam)]
pub(super) struct InFlight<'w, 's> {
    ship: Single<'w, 's, (&'static Flight, &'static Heading, &'static Ship)>,
    attackers: Query<'w, 's, AnyOf<(&'static Gun, &'static Ram)>>,
    navigator: Res<'w, Navigator>,
    plight: Res<'w, Plight>,
    berth: Res<'w, Berth>,
    warp: Res<'w, Warp>,
    clock: Res<'w, Clock>,
}

impl InFlight<'_, '_> {
    fn is_under_attack(&self) -> bool {
        self.attackers
            .iter()
            .any(|(gun, ram)| gun.and_then(Gun::warning).or(ram.and_then(Ram::warning)).is_some())
    }

    fn prompt(&self) -> Option<Prompt> {
        let (flight, heading, ship) = *self.ship;
        let give_up = prompt(&[Retry], "No course found on this fuel. Hold to retry");
        let unwarped = self.warp.factor() == 1;
        match (*self.berth, self.navigator.advice) {
            _ if self.plight.is_hopeless() => prompt(&[Retry], "Hold to retry from the checkpoint"),
            _ if *self.plight == Plight::AsteroidAhead => {
                prompt(&[Thrust], "Burn to one side of the asteroid")
            }
            (Berth::Ready, _) => prompt(&[Grab], "Dock"),
            _ if flight.assist == Assist::Matching => prompt(&[], "Matching speed"),
            _ if self.is_under_attack() => prompt(&[Fire], "Turn on it and fire"),
            (Berth::TooFast, _) => prompt(&[MatchVelocity], "Too fast to dock: match speed"),
            _ if let Some(arrival) = self.navigator.arrival => {
                match arrival.seconds_since(self.clock.now) > LONG_WAIT && unwarped {
                    true => prompt(&[WarpUp], "On course. Speed up time"),
                    false => prompt(&[], "On course. Coast"),
                }
            }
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
            (_, None) => None,
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Diving<'w, 's> {
    ship: Single<'w, 's, (&'static Swimmer, Kinetics)>,
    pods: Query<'w, 's, &'static Pod>,
    enemies: Query<'w, 's, Kinetics, With<Enemy>>,
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    progress: Res<'w, Progress>,
    vitals: Res<'w, Vitals>,
    tally: Res<'w, Tally>,
}

impl Diving<'_, '_> {
    fn prompt(&self, practice: &Practice) -> Option<Prompt> {
        let (swimmer, body) = &*self.ship;
        let task = self.progress.task(&self.session.mission)?;
        let enemy_near =
            self.enemies.iter().any(|enemy| enemy.position().distance(body.position()) < IN_VIEW);
        let leaving = self.progress.must_leave(&self.session.mission, self.dive.planet);
        if swimmer.stroke != Stroke::Swimming {
            None
        } else if self.pods.iter().any(|pod| pod.in_reach) {
            prompt(&[Grab], "Latch on to the pod")
        } else if self.pods.iter().any(|pod| pod.towed) {
            prompt(&[SwimUp], "Tow it to the surface")
        } else if practice.swimming < PRACTICE {
            prompt(SWIM, "Swim")
        } else if enemy_near && practice.firing < PRACTICE {
            prompt(&[SwimFire], "Fire, and keep out of its line of aim")
        } else if leaving && self.vitals.fuel >= climb_fuel(&self.progress, self.session.tuning()) {
            prompt(&[SwimUp, Boost], "Hold both through the surface and past the mark")
        } else if leaving || matches!(task, Task::Refuel) {
            prompt(&[WarpUp], "Rest in the water while the tank fills")
        } else if enemy_near {
            None
        } else if practice.boosting < PRACTICE / 2.0 {
            prompt(&[Boost], "Boost")
        } else if self.tally.pings == 0 {
            prompt(&[Sonar], "Ping, and nearby fish will follow you")
        } else {
            None
        }
    }
}

pub(super) fn coach(
    time: Res<Time>,
    command: Res<ShipCommand>,
    in_flight: Option<InFlight>,
    diving: Option<Diving>,
    playing: Res<super::Playing>,
    mut practice: Local<Practice>,
    mut coaching: ResMut<Coaching>,
) {
    let seconds = |used: bool| if used && playing.is_mission() { time.delta_secs() } else { 0.0 };
    practice.swimming += seconds(command.swim != Vec2::ZERO);
    practice.boosting += seconds(command.boosting);
    practice.firing += seconds(command.firing);
    let prompt = in_flight.and_then(|view| view.prompt()).or_else(|| diving?.prompt(&practice));
    coaching.set_if_neq(Coaching(prompt));
}
