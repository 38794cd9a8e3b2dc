//! Where enemies expect a ship to go, and where its gun will point on the way.

use bevy::prelude::*;
use tidewell_math::clock::{DT, ticks};
use tidewell_math::ease::{catch_up, turn_toward};
use tidewell_math::habit::SteeringHistory;
use tidewell_math::kepler::Motion;

use super::{Dive, TraitState};
use crate::combat::lead;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Heading, Modifiers, OrderedQuery, Session, ShipCommand};

/// How far ahead enemies look, in ticks.
const HORIZON_TICKS: usize = 270;
/// A gun is predictable once `Foresight::held_fire` is above this many seconds.
const PREDICTABLE_FIRE_SECONDS: f32 = 0.7;

/// The speed that enemies take a player's shot to have, in sea units a second.
const ASSUMED_SHOT_SPEED: f32 = 1000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, predict_ships.in_set(OceanSystems::PredictShips));
}

/// What enemies expect a ship to do in the next few seconds. Each ship in a sea has one.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Foresight {
    habit: SteeringHistory,
    /// The ship as it is expected to be in this tick, and in each one to come.
    course: Vec<PredictedShip>,
    /// Seconds for which fire has been held, up to a limit. It runs down while the gun rests.
    pub held_fire: f32,
    /// It holds fire or swims in a loop, so that enemies know what it will do before it does.
    pub is_predictable: bool,
    /// It swims in a loop, or has kept one way for some seconds.
    pub is_looping: bool,
}

/// A ship as it is expected to be in one tick.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct PredictedShip {
    /// Where it is, in sea units.
    position: Vec2,
    /// The direction in which its gun points.
    aim: Vec2,
}

impl Foresight {
    fn moment(&self, seconds: f32) -> PredictedShip {
        let moment = self.course.get(ticks(seconds) as usize).or(self.course.last());
        moment.copied().unwrap_or_default()
    }

    /// Where the ship is expected to be after `seconds`, or at the end of the forecast if that is
    /// sooner.
    pub fn place_in(&self, seconds: f32) -> Vec2 {
        self.moment(seconds).position
    }

    /// The seconds until something that leaves `from` after `delay` seconds, at `speed`, could meet
    /// the ship.
    pub fn seconds_to_meet(&self, from: Vec2, delay: f32, speed: f32) -> f32 {
        let reaches = |(tick, moment): (usize, &PredictedShip)| {
            (tick as f32 * DT - delay) * speed >= moment.position.distance(from)
        };
        self.course.iter().enumerate().position(reaches).unwrap_or(HORIZON_TICKS) as f32 * DT
    }

    /// Where something that leaves `from` after `delay` seconds, at `speed`, could meet the ship.
    pub fn meeting(&self, from: Vec2, delay: f32, speed: f32) -> Vec2 {
        self.place_in(self.seconds_to_meet(from, delay, speed))
    }

    /// Whether a gun that is firing will point within `angle` of where it would aim at `target`,
    /// which gives a motion for each moment of the next `seconds`.
    pub fn will_sight(&self, seconds: f32, angle: f32, target: impl Fn(f32) -> Motion) -> bool {
        let moments = (0..ticks(seconds)).step_by(3).map(|tick| tick as f32 * DT);
        let sights = |seconds: f32| {
            let PredictedShip { position: at, aim: gun } = self.moment(seconds);
            let target = target(seconds);
            gun.angle_to(lead(
                Motion { position: target.position - at, ..target },
                ASSUMED_SHOT_SPEED,
            ))
            .abs()
                < angle
        };
        self.held_fire > 0.0 && moments.into_iter().any(sights)
    }
}

fn predict_ships(
    (session, dive): (Res<Session>, Res<Dive>),
    mut ships: OrderedQuery<(&FlownBy, &mut Foresight, &Heading, BodyMotion)>,
    players: OrderedQuery<(&ShipCommand, &Modifiers, &TraitState)>,
) -> Result {
    let (tuning, rock) = (&session.tuning().swim, dive.sea().terrain().field());
    let (response, glide) = (catch_up(tuning.response, DT), catch_up(tuning.glide, DT));
    let area = dive.sea().area();
    for (FlownBy(player), mut foresight, heading, body) in &mut ships {
        let (
            (command, modifiers, traits),
            Foresight { habit, course, held_fire, is_predictable, is_looping },
        ) = (players.get(*player)?, &mut *foresight);
        let boost_speed = modifiers.tuning.swim.boost_speed;
        let boost = command.swim.normalize_or(heading.0) * boost_speed / tuning.speed;
        habit.observe(if command.boosting { boost } else { command.swim });
        *held_fire = (*held_fire + if command.firing { DT } else { -DT * 1.5 })
            .clamp(0.0, PREDICTABLE_FIRE_SECONDS * 1.5);
        *is_looping = habit.is_loop();
        *is_predictable = *held_fire > PREDICTABLE_FIRE_SECONDS || *is_looping;

        let (Motion { mut position, mut velocity }, mut nose) = (body.motion(), heading.0);
        course.clear();
        if let Some(decoy) = traits.decoy {
            course.resize(HORIZON_TICKS, PredictedShip { position: decoy.at, aim: nose });
            continue;
        }
        for stick in habit.expected().take(HORIZON_TICKS) {
            course.push(PredictedShip { position, aim: command.aim.normalize_or(nose) });

            if position.y > dive.level {
                velocity.y -= tuning.gravity * DT;
            } else {
                velocity = velocity
                    .lerp(stick * tuning.speed, if stick == Vec2::ZERO { glide } else { response });
            }
            position += velocity * DT;
            if rock.rough_distance(position) < tuning.radius * 3.0 {
                position = rock.push_clear(position, tuning.radius);
            }
            position.x = position.x.clamp(area.min.x, area.max.x);
            nose = turn_toward(nose, stick, tuning.turn_rate * DT);
        }
    }
    Ok(())
}
