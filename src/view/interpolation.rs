//! The instant between two ticks that this frame shows.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_sim::{
    BodyMotion, BodyPositions, Clock, Heading, Paused, Place, PreviousPose, PrimaryShip, Progress,
    Session, Ship, Warp,
};

use super::DrawSystems;

/// How fast the ship swings to its new heading after a plunge or a breach, per second.
const SWING_RATE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Interpolation>()
        .add_systems(Update, interpolate.in_set(DrawSystems::Prepare));
}

/// The moment between two ticks that this frame shows, and where the ships and the bodies of the
/// star system are at that moment.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Interpolation {
    /// How far this moment is from the previous tick to the latest one, from 0 to 1.
    share: f32,
    /// The game time at this moment, in seconds.
    pub seconds: f64,
    /// The seconds that this frame moves animation on by: more under warp, none while paused.
    pub step: f32,
    /// The position and velocity of every body of the star system at this moment.
    pub sky: BodyPositions,
    /// The position and velocity of the ship that the picture follows.
    pub ship: Motion,
    /// The unit vector along which that ship points.
    pub heading: Vec2,
    /// How hard that ship's engine is running, from 0 to 1.
    pub throttle: f32,
    /// The second player's ship, in the sea.
    pub partner: Option<ShipPose>,
    /// Radians by which ships are still turned from where they pointed in the other view.
    swing: f32,
    /// Whether the mission has ended. Ships are then shown with no velocity and no throttle.
    is_over: bool,
}

/// A ship as this frame shows it.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct ShipPose {
    /// Its position and velocity.
    pub motion: Motion,
    /// The unit vector along which it points.
    pub heading: Vec2,
    /// The heading to draw. After a plunge or a breach it swings gently round from where the ship
    /// pointed in the other view.
    pub drawn_heading: Vec2,
    /// How hard its engine is running, from 0 to 1.
    pub throttle: f32,
}

/// The components of a ship that `Interpolation::ship_pose` needs.
#[derive(QueryData)]
pub struct ShipBody {
    ship: &'static Ship,
    body: BodyMotion,
    transform: &'static Transform,
    heading: &'static Heading,
    previous: &'static PreviousPose,
}

impl Interpolation {
    /// The position and heading of something that moves.
    pub fn pose(
        &self,
        transform: &Transform,
        heading: &Heading,
        previous: &PreviousPose,
    ) -> (Vec2, Vec2) {
        let position = previous.position.lerp(transform.translation.xy(), self.share);
        (position, previous.heading.lerp(**heading, self.share).normalize_or(**heading))
    }

    /// The pose of a ship at this moment.
    pub fn ship_pose(&self, it: &ShipBodyItem) -> ShipPose {
        let (position, heading) = self.pose(it.transform, it.heading, it.previous);
        let (velocity, throttle) =
            if self.is_over { default() } else { (it.body.motion().velocity, it.ship.throttle) };
        ShipPose {
            motion: Motion { position, velocity },
            heading,
            drawn_heading: Vec2::from_angle(self.swing).rotate(heading),
            throttle,
        }
    }

    /// Where each ship is, by seat.
    pub fn ships(&self) -> impl Iterator<Item = Vec2> + Clone + use<> {
        [self.ship.position].into_iter().chain(self.partner.map(|it| it.motion.position))
    }

    /// How far the nearer ship is from `point`.
    pub fn ship_distance(&self, point: Vec2) -> f32 {
        self.ships().map(|ship| ship.distance(point)).fold(f32::MAX, f32::min)
    }

    /// Keeps ships pointing the same way in a picture that has just rolled by `radians`.
    pub(super) fn swing_by(&mut self, radians: f32) {
        self.swing = Rot2::radians(self.swing + radians).as_radians();
    }

    /// Game seconds from this moment to the latest tick.
    pub fn lag(&self, clock: &Clock) -> f32 {
        (clock.now.seconds() - self.seconds) as f32
    }
}

/// Works out this frame's time between ticks, and where the bodies and ships are drawn at it. It
/// also eases the jump in heading when the place changes.
pub(super) fn interpolate(
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
    session: Res<Session>,
    clock: Res<Clock>,
    paused: Res<Paused>,
    warp: Res<Warp>,
    progress: Res<Progress>,
    ship: Single<ShipBody, With<PrimaryShip>>,
    partner: Option<Single<ShipBody, Without<PrimaryShip>>>,
    place: Res<Place>,
    mut last_place: Local<Option<Place>>,
    mut interpolation: ResMut<Interpolation>,
) {
    interpolation.share = clock.shown(fixed.overstep_fraction());
    interpolation.seconds = clock.seconds_at(fixed.overstep_fraction());
    interpolation.step = if paused.0 { 0.0 } else { time.delta_secs() * warp.pace() };
    interpolation.sky = BodyPositions::at(session.system(), interpolation.seconds);
    interpolation.is_over = progress.outcome.is_some();
    let ShipPose { motion, heading, throttle, .. } = interpolation.ship_pose(&ship);
    if last_place.replace(*place).is_some_and(|last| last != *place) {
        interpolation.swing += heading.angle_to(interpolation.heading);
    }
    interpolation.swing.smooth_nudge(&0.0, SWING_RATE, time.delta_secs());
    interpolation.ship = motion;
    interpolation.heading = heading;
    interpolation.throttle = throttle;
    interpolation.partner = partner.map(|it| interpolation.ship_pose(&it));
}
