//! Where enemies expect a ship to go, and where its gun will point on the way.

use bevy::prelude::*;
use tidewell_math::clock::{DT, ticks};
use tidewell_math::ease::{catch_up, turn_toward};
use tidewell_math::habit::SteeringHistory;
use tidewell_math::kepler::Motion;

use super::Dive;
use crate::combat::lead;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Heading, OrderedQuery, Session, ShipCommand};

/// How far ahead they look, in ticks.
const HORIZON: usize = 270;
/// They have the beat of a gun that has been held for this many seconds more than it has rested.
const HELD: f32 = 0.7;

/// The speed that they take a shot to have, in sea units a second.
const USUAL_SHOT: f32 = 1000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, foresee.in_set(OceanSystems::PredictShips));
}

/// On a ship in the sea.
#[derive(Component, Default)]
pub struct Foresight {
    habit: SteeringHistory,
    /// At this tick and each one to come, with the way that the gun would point.
    course: Vec<(Vec2, Vec2)>,
    /// Seconds for which fire has been held, less those of rest.
    pub held_fire: f32,
    /// It holds fire or swims in a loop, so that enemies know what it will do before it does.
    pub is_predictable: bool,
    /// It swims in a loop, or has kept one way for some seconds.
    pub is_looping: bool,
}

impl Foresight {
    fn moment(&self, seconds: f32) -> (Vec2, Vec2) {
        let moment = self.course.get(ticks(seconds) as usize).or(self.course.last());
        moment.copied().unwrap_or_default()
    }

    pub fn place_in(&self, seconds: f32) -> Vec2 {
        self.moment(seconds).0
    }

    /// Until something that leaves `from` after `delay` seconds, at `speed`, could meet the ship.
    pub fn seconds_to_meet(&self, from: Vec2, delay: f32, speed: f32) -> f32 {
        let reaches = |(tick, (at, _)): (usize, &(Vec2, Vec2))| {
            (tick as f32 * DT - delay) * speed >= at.distance(from)
        };
        self.course.iter().enumerate().position(reaches).unwrap_or(HORIZON) as f32 * DT
    }

    /// Where that would be.
    pub fn meeting(&self, from: Vec2, delay: f32, speed: f32) -> Vec2 {
        self.place_in(self.seconds_to_meet(from, delay, speed))
    }

    /// Whether a gun that is firing will point within `angle` of where it would aim at `target`, which
    /// gives a motion for each moment of the next `seconds`.
    pub fn will_sight(&self, seconds: f32, angle: f32, target: impl Fn(f32) -> Motion) -> bool {
        let moments = (0..ticks(seconds)).step_by(3).map(|tick| tick as f32 * DT);
        let sights = |seconds: f32| {
            let ((at, gun), target) = (self.moment(seconds), target(seconds));
            gun.angle_to(lead(Motion { position: target.position - at, ..target }, USUAL_SHOT))
                .abs()
                < angle
        };
        self.held_fire > 0.0 && moments.into_iter().any(sights)
    }
}

fn foresee(
    (session, dive): (Res<Session>, Res<Dive>),
    mut ships: OrderedQuery<(&FlownBy, &mut Foresight, &Heading, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
) -> Result {
    let (tuning, rock) = (&session.tuning().swim, dive.sea().terrain().field());
    let (response, glide) = (catch_up(tuning.response, DT), catch_up(tuning.glide, DT));
    let area = dive.sea().area();
    for (FlownBy(player), mut foresight, heading, body) in &mut ships {
        let (command, Foresight { habit, course, held_fire, is_predictable, is_looping }) =
            (players.get(*player)?, &mut *foresight);
        let boost = command.swim.normalize_or(heading.0) * tuning.boost_speed / tuning.speed;
        habit.observe(if command.boosting { boost } else { command.swim });
        *held_fire =
            (*held_fire + if command.firing { DT } else { -DT * 1.5 }).clamp(0.0, HELD * 1.5);
        *is_looping = habit.is_loop();
        *is_predictable = *held_fire > HELD || *is_looping;

        let (Motion { mut position, mut velocity }, mut nose) = (body.motion(), heading.0);
        course.clear();
        for stick in habit.expected().take(HORIZON) {
            course.push((position, command.aim.normalize_or(nose)));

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
