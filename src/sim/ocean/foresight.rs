//! Where enemies expect a ship to go, and where its gun will point on the way.

use bevy::prelude::*;

use super::Dive;
use crate::math::clock::{DT, ticks};
use crate::math::ease::catch_up;
use crate::math::habit::Habit;
use crate::math::kepler::Motion;
use crate::sim::*;

/// How far ahead they look, in ticks.
const HORIZON: usize = 150;

/// A gun covers this many radians to either side, and is watched at these seconds to come.
const SIGHTS: f32 = 0.5;
const GLANCES: [f32; 4] = [0.0, 0.15, 0.3, 0.45];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, foresee.in_set(TickSystems::Foresee).run_if(in_sea));
}

/// On a ship in the sea.
#[derive(Component, Default)]
pub struct Foresight {
    habit: Habit,
    /// At this tick and each one to come, with the way that the gun would point.
    course: Vec<(Vec2, Vec2)>,
    pub is_firing: bool,
}

impl Foresight {
    fn moment(&self, seconds: f32) -> (Vec2, Vec2) {
        let moment = self.course.get(ticks(seconds) as usize).or(self.course.last());
        moment.copied().unwrap_or_default()
    }

    pub fn place_in(&self, seconds: f32) -> Vec2 {
        self.moment(seconds).0
    }

    /// Where something that leaves `from` after `delay` seconds, at `speed`, would meet the ship.
    pub fn meeting(&self, from: Vec2, delay: f32, speed: f32) -> Vec2 {
        let reaches = |(tick, (at, _)): &(usize, &(Vec2, Vec2))| {
            (*tick as f32 * DT - delay) * speed >= at.distance(from)
        };
        let met = self.course.iter().enumerate().find(reaches).map(|(_, moment)| moment);
        met.or(self.course.last()).map_or(from, |(at, _)| *at)
    }

    /// Whether `point` is under fire, or is about to be.
    pub fn covers(&self, point: Vec2) -> bool {
        let sweeps = |(at, gun): (Vec2, Vec2)| gun.angle_to(point - at).abs() < SIGHTS;
        self.is_firing && GLANCES.map(|seconds| self.moment(seconds)).into_iter().any(sweeps)
    }
}

fn foresee(
    (session, dive, assists): (Res<Session>, Res<Dive>, Res<Assists>),
    mut ships: OrderedQuery<(&FlownBy, &mut Foresight, &Heading, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
) -> Result {
    let (tuning, rock) = (&session.tuning().swim, dive.sea().terrain().field());
    let (response, glide) = (catch_up(tuning.response, DT), catch_up(tuning.glide, DT));
    let area = dive.sea().area();
    for (FlownBy(player), mut foresight, heading, body) in &mut ships {
        let (command, Foresight { habit, course, is_firing }) =
            (players.get(*player)?, &mut *foresight);
        let boost = command.swim.normalize_or(heading.0) * tuning.boost_speed / tuning.speed;
        habit.observe(if command.boosting { boost } else { command.swim });
        *is_firing = command.firing || assists.auto_fire;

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
            position = rock.push_clear(position + velocity * DT, tuning.radius);
            position.x = position.x.clamp(area.min.x, area.max.x);
            nose = stick.normalize_or(nose);
        }
    }
    Ok(())
}
