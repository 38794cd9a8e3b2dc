//! The instant between two ticks that this frame shows.

use bevy::prelude::*;

use super::DrawSystems;
use crate::math::kepler::Motion;
use crate::sim::*;

/// How fast the ship swings to its new heading after a plunge or a breach, per second.
const SWINGING: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Interpolation>().add_systems(Update, find.in_set(DrawSystems::Prepare));
}

#[derive(Resource, Default)]
pub struct Interpolation {
    /// How far through the latest step it is.
    share: f32,
    /// Game time.
    pub seconds: f64,
    /// The seconds that this frame moves animation on by: more under warp, none while paused.
    pub step: f32,
    pub sky: Sky,
    pub ship: Motion,
    pub heading: Vec2,
    /// The same, but swung round gently from where it pointed in the other view.
    pub drawn_heading: Vec2,
    pub throttle: f32,
}

impl Interpolation {
    /// The position and heading of something that moves.
    pub fn pose(
        &self,
        transform: &Transform,
        heading: &Heading,
        previous: &Previous,
    ) -> (Vec2, Vec2) {
        let position = previous.position.lerp(transform.translation.xy(), self.share);
        (position, previous.heading.lerp(**heading, self.share).normalize_or(**heading))
    }

    /// Game seconds from this moment to the latest tick.
    pub fn lag(&self, clock: &Clock) -> f32 {
        (clock.now.seconds() - self.seconds) as f32
    }
}

pub(super) fn find(
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
    session: Res<Session>,
    clock: Res<Clock>,
    paused: Res<Paused>,
    warp: Res<Warp>,
    progress: Res<Progress>,
    ship: Single<(&Ship, BodyMotion, &Transform, &Heading, &Previous)>,
    place: Res<Place>,
    mut swing: Local<(Option<Place>, f32)>,
    mut interpolation: ResMut<Interpolation>,
) {
    let (ship, body, transform, heading, previous) = ship.into_inner();
    interpolation.share = fixed.overstep_fraction();
    interpolation.seconds = clock.seconds_at(interpolation.share);
    interpolation.step = if paused.0 { 0.0 } else { time.delta_secs() * warp.factor() as f32 };
    interpolation.sky = Sky::at(session.system(), interpolation.seconds);
    let (position, heading) = interpolation.pose(transform, heading, previous);
    let over = progress.outcome.is_some();
    interpolation.ship =
        Motion { position, velocity: if over { Vec2::ZERO } else { body.motion().velocity } };
    let (last_place, swing) = &mut *swing;
    if last_place.replace(*place).is_some_and(|last| last != *place) {
        *swing = heading.angle_to(interpolation.drawn_heading);
    }
    swing.smooth_nudge(&0.0, SWINGING, time.delta_secs());
    interpolation.drawn_heading = Vec2::from_angle(*swing).rotate(heading);
    (interpolation.heading, interpolation.throttle) =
        (heading, if over { 0.0 } else { ship.throttle });
}
