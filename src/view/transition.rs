//! A plunge or a breach as one move: the picture rolls until the planet is below, and its limb
//! becomes the sea's horizon.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::storage::Settings;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_math::kepler::Motion;
use tidewell_math::noise::unit;
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::{Forecast, PathEnd, Planner};
use tidewell_sim::{
    CheckpointKind, Clock, LegBegan, Place, Primary, Session, SimEvent, SimEventKind,
};

use super::shape_batch::{Shape, ShapeBatch};
use super::{CameraView, DrawSystems, Interpolation, ink, light};

/// Seconds before a plunge at which the picture begins to roll.
const ROLL_LEAD_SECONDS: f32 = 2.2;
/// Seconds before a plunge at which the air begins to burn.
const FIRE_LEAD_SECONDS: f32 = 1.1;
/// Seconds before a plunge at which the sea's own sky begins to show.
const SKY_LEAD_SECONDS: f32 = 0.5;
/// Seconds after the change of view in which the horizon settles, and that sky fades.
const SETTLE_SECONDS: f32 = 0.7;
/// How fast the picture rolls toward a plunge, per second.
const ROLL_IN_RATE: f32 = 6.0;
/// How fast it rolls back upright, per second.
const ROLL_BACK_RATE: f32 = 1.7;
/// The altitude at which the air begins to thin, in sea units.
const THINNING_START_ALTITUDE: f32 = 420.0;
/// The altitude at which the air has thinned to space, in sea units.
const THINNING_END_ALTITUDE: f32 = 1500.0;
/// The height of the picture as a fall begins, in sea units.
const FALL_START_HEIGHT: f32 = 645.0;
/// The horizon follows the waterline until that is this many picture heights below the middle.
const HORIZON_FOLLOW_DROP: f32 = 0.17;
/// The horizon never sinks more than this many picture heights below the middle.
const HORIZON_MAX_DROP: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ViewTransition>().add_systems(
        Update,
        (begin_transition, roll_camera, find_horizon)
            .chain()
            .after(DrawSystems::Frame)
            .before(DrawSystems::Scenery),
    );
}

/// Where sea meets sky. Lengths are in picture heights, from the picture's middle.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct Horizon {
    /// The highest point of the horizon's arc.
    pub top: Vec2,
    /// The unit vector from that point toward the sky.
    pub up: Vec2,
    /// One over the arc's radius. It is 0 for a flat horizon.
    pub curvature: f32,
    /// How thin the air is, from 0 at the sea to 1 at the edge of space.
    pub thinness: f32,
    /// The sea units in a picture height.
    pub scale: f32,
}

/// The state of a plunge or a breach, which carries the horizon from one view to the other.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct ViewTransition {
    /// The horizon that this frame shows.
    pub horizon: Horizon,
    /// In space, the world whose sky is showing, and that sky's opacity from 0 to 1.
    pub sky: Option<(BodyId, f32)>,
    /// The last horizon of the other view, and the seconds since.
    carried: Option<(Horizon, f32)>,
    /// The world that was last left.
    left: Option<BodyId>,
    /// The world that the path enters, and in how many seconds.
    ahead: Option<(BodyId, f32)>,
}

impl Horizon {
    fn blend_toward(self, other: Self, share: f32) -> Self {
        Self {
            top: self.top.lerp(other.top, share),
            up: self.up.rotate_towards(other.up, self.up.angle_to(other.up).abs() * share),
            curvature: self.curvature.lerp(other.curvature, share),
            thinness: self.thinness.lerp(other.thinness, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    fn over_sea(altitude: f32, picture_height: f32) -> Self {
        let (drop, thinness) = (
            altitude / picture_height,
            smoothstep(THINNING_START_ALTITUDE, THINNING_END_ALTITUDE, altitude),
        );
        let (beyond, slack) =
            ((drop - HORIZON_FOLLOW_DROP).max(0.0), HORIZON_MAX_DROP - HORIZON_FOLLOW_DROP);
        let top = Vec2::NEG_Y * (drop - beyond + slack * ops::tanh(beyond / slack));
        Self { top, up: Vec2::Y, curvature: thinness * thinness, thinness, scale: picture_height }
    }

    fn of_globe(centre: Vec2, radius: f32) -> Self {
        let up = -centre.normalize_or(Vec2::NEG_Y);
        Self {
            top: centre + up * radius,
            up,
            curvature: radius.recip(),
            thinness: 1.0,
            scale: FALL_START_HEIGHT,
        }
    }
}

/// The roll that would put `planet` straight below the ship. The `shake` setting scales it.
fn upright_roll(planet: BodyId, interpolation: &Interpolation, settings: &Settings) -> f32 {
    let up = interpolation.ship.position - interpolation.sky[planet].position;
    Vec2::Y.angle_to(up) * settings.video.shake.min(1.0)
}

fn begin_transition(
    (leg, settings): (Res<LegBegan>, Res<Settings>),
    mut events: MessageReader<SimEvent>,
    (mut transition, mut view, mut interpolation): (
        ResMut<ViewTransition>,
        ResMut<CameraView>,
        ResMut<Interpolation>,
    ),
) {
    let arrivals = events.read().filter_map(|event| match event.kind {
        SimEventKind::Arrived(arrival) => Some(arrival),
        _ => None,
    });
    let arrival = arrivals.last();
    if !leg.is_changed() {
        return;
    }
    // A retry begins at a plunge or a breach too, but not from the edge of space.
    let was_aloft = transition.horizon.thinness > 0.5;
    transition.left = match arrival {
        Some(CheckpointKind::Breach(planet)) if was_aloft && transition.sky.is_none() => {
            Some(planet)
        }
        _ => None,
    };
    let is_plunge = matches!(arrival, Some(CheckpointKind::Plunge(..))) && transition.sky.is_some();
    transition.carried =
        (is_plunge || transition.left.is_some()).then_some((transition.horizon, 0.0));
    let roll =
        transition.left.map_or(0.0, |planet| upright_roll(planet, &interpolation, &settings));
    interpolation.swing_by(roll - std::mem::replace(&mut view.roll, roll));
}

fn roll_camera(
    (time, clock, place, settings): (Res<Time>, Res<Clock>, Res<Place>, Res<Settings>),
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    flight: Option<(Primary<&Forecast>, Primary<&Planner>)>,
    (mut transition, mut view, mut shapes): (
        ResMut<ViewTransition>,
        ResMut<CameraView>,
        ResMut<ShapeBatch>,
    ),
) {
    transition.ahead = None;
    let Some((forecast, planner)) = flight.filter(|_| *place == Place::Space) else { return };
    if let (Some(PathEnd::Entry(planet, ..)), None) = (forecast.path.end(), planner.draft()) {
        let until = forecast.path.last().tick.seconds_since(clock.now);
        let Motion { position, velocity } = interpolation.ship;
        let velocity = velocity - interpolation.sky[planet].velocity;
        let (length, heat) =
            (session.tuning().flight.length, smoothstep(FIRE_LEAD_SECONDS, 0.0, until));
        paint_entry_fire(&mut shapes, position, velocity, length, heat);
        transition.ahead = Some((planet, until));
    }
    let (wanted, rate) = match (transition.ahead, transition.carried) {
        (Some((planet, until)), _) if until < ROLL_LEAD_SECONDS => (
            upright_roll(planet, &interpolation, &settings),
            ROLL_IN_RATE * (1.0 - until / ROLL_LEAD_SECONDS).powi(2),
        ),
        (_, Some((_, age))) => (0.0, ROLL_BACK_RATE * (age / SETTLE_SECONDS).powi(2)),
        _ => (0.0, ROLL_BACK_RATE),
    };
    let share = catch_up(rate, time.delta_secs());
    view.roll = Rot2::radians(view.roll).slerp(Rot2::radians(wanted), share).as_radians();
}

fn find_horizon(
    (time, session, view, interpolation): (
        Res<Time>,
        Res<Session>,
        Res<CameraView>,
        Res<Interpolation>,
    ),
    dive: Option<Res<Dive>>,
    mut transition: ResMut<ViewTransition>,
) {
    let aged = |(horizon, age)| (horizon, age + time.delta_secs());
    transition.carried = transition.carried.map(aged).filter(|(_, age)| *age < SETTLE_SECONDS);
    let lingering = transition.carried.map_or(0.0, |(_, age)| smoothstep(SETTLE_SECONDS, 0.0, age));
    let dawning =
        transition.ahead.map(|(planet, until)| (planet, smoothstep(SKY_LEAD_SECONDS, 0.03, until)));
    transition.sky = [dawning, transition.left.map(|planet| (planet, lingering))]
        .into_iter()
        .flatten()
        .find(|(_, strength)| *strength > 0.0 && dive.is_none());
    let found = match (dive, transition.sky) {
        (Some(dive), _) => Horizon::over_sea(view.centre.y - dive.level, view.height),
        (None, Some((planet, _))) => Horizon::of_globe(
            view.in_picture(interpolation.sky[planet].position),
            session.system()[planet].radius / view.height,
        ),
        (None, None) => Horizon::default(),
    };
    transition.horizon = transition
        .carried
        .map_or(found, |(carried, _)| found.blend_toward(carried, lingering * lingering));
}

/// Paints the fire round a ship that is entering the air. Both views use it, so it looks the same
/// on both sides of the cut.
pub(super) fn paint_entry_fire(
    shapes: &mut ShapeBatch,
    at: Vec2,
    velocity: Vec2,
    length: f32,
    heat: f32,
) {
    let (ahead, fire) = (velocity.normalize_or_zero(), Color::srgb(1.0, 0.55, 0.2));
    let bow = at + ahead * length * 0.6;
    if heat <= 0.0 {
        return;
    }
    let flicker = |tongue: i32| 0.75 + 0.5 * unit(tongue as u32, at.x.to_bits() ^ at.y.to_bits());
    shapes.back.stroke(
        Shape::Beam,
        bow,
        bow - ahead * length * 4.5,
        length * 1.3,
        light(fire, 0.7 * heat.min(1.5)),
    );
    // Tongues peel off a curved front, the outer ones shorter and wider apart.
    for tongue in (-4..=4).filter(|it| *it != 0) {
        let out = tongue as f32 / 4.0;
        let from = bow + (ahead.perp() * out * 0.36 - ahead * out * out * 0.42) * length;
        let back = (ahead.perp() * (0.16 * out + 0.2 * out.signum()) - ahead)
            * length
            * (2.3 - out.abs())
            * flicker(tongue)
            * heat.min(1.0);
        let colour = fire.mix(&Color::srgb(1.0, 0.25, 0.1), out.abs());
        shapes.front.stroke(
            Shape::Flame,
            from,
            from + back,
            length * 0.1,
            ink(colour, 0.55 * heat.min(1.0)) + light(colour, heat * 0.25),
        );
    }
    shapes.front.spot(Shape::Glow, bow, length * 0.6, ink(fire, heat.min(1.0)) + light(fire, heat));
}
