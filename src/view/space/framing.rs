//! The camera in flight: it keeps the ship, its path and the body that matters in the picture.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_game::input::ActiveDevice;
use tidewell_game::storage::Settings;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_math::kepler::Motion;
use tidewell_sim::goals::DockingState;
use tidewell_sim::space::{
    ActiveFlyby, Ephemeris, Forecast, PathEnd, Planner, SpaceObjective, Stray, Target,
};
use tidewell_sim::{Clock, Primary, Progress, Session};

use super::PathChart;
use crate::distortions::Distortions;
use crate::scene::BuildScene;
use crate::{CameraView, DrawSystems, Interpolation, in_space};

/// The least height of the picture, in space units.
const MIN_HEIGHT: f32 = 110.0;
/// The greatest height that the player can zoom out to, in space units.
const MAX_HEIGHT: f32 = 80_000.0;
/// The picture is this many times as large as what it frames, to leave room for the HUD.
const MARGIN: f32 = 1.42;
/// On a touch screen, the ship and its path keep to this share of their usual room, clear of the thumbs.
const TOUCH_ROOM: f32 = 0.7;
/// There they are also drawn lower, under the HUD, by this share of the picture's height.
const TOUCH_DROP: f32 = 0.07;
/// The camera dives at the ship over this many seconds before a plunge.
const SWOOP_SECONDS: f32 = 1.7;
/// Seconds of path that are framed when it is not a closed orbit.
const FRAMED_SECONDS: f32 = 50.0;
/// In a compact system the path is framed as far as the target, or else for this many space units.
const MIN_FRAMED_DISTANCE: f32 = 620.0;
/// The target is kept in the picture within this many space units.
const TARGET_FRAMING_RANGE: f32 = 1700.0;
/// At a flyby's nearest point, the picture is this many times as high as the ship is above the
/// ground.
const FLYBY_HEIGHT_PER_ALTITUDE: f32 = 3.3;
/// At that point the ship is this share of the picture's size away from its middle.
const FLYBY_SHIP_OFFSET: f32 = 0.44;
/// A target within this many space units is being chased, and the picture closes in on it.
const CHASE_RANGE: f32 = 420.0;
/// In a chase the path is framed for at least this many space units.
const MIN_CHASE_FRAMED_DISTANCE: f32 = 160.0;
/// More room for a fight in orbit, in space units.
const FIGHTING_ROOM: f32 = 70.0;
/// Seconds between the ripples of a flyby.
const RIPPLE_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SpaceFraming>()
        .add_systems(BuildScene, reset_framing.run_if(in_space))
        .add_systems(
            Update,
            (follow_ship, close_on_flyby)
                .chain()
                .after(super::chart::plot)
                .in_set(DrawSystems::Frame)
                .run_if(in_space),
        );
}

/// Where the camera is looking in space.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct SpaceFraming {
    /// The picture's centre relative to the ship, in picture heights. Kept this way, the ship
    /// cannot leave the picture however fast time runs or the zoom changes.
    offset: Vec2,
    /// The height that the picture would have without a flyby, in space units.
    height: f32,
}

/// Each leg opens close on the ship and pulls back.
fn reset_framing(mut framing: ResMut<SpaceFraming>, mut view: ResMut<CameraView>) {
    framing.offset = Vec2::ZERO;
    framing.height = MIN_HEIGHT * 1.1;
    view.zoom = 0.0;
}

fn room_for(device: &ActiveDevice) -> f32 {
    if device.uses_touch { TOUCH_ROOM } else { 1.0 }
}

fn follow_ship(
    time: Res<Time>,
    session: Res<Session>,
    clock: Res<Clock>,
    progress: Res<Progress>,
    interpolation: Res<Interpolation>,
    (coasting, planner, target): (Primary<&Forecast>, Primary<&Planner>, Primary<&Target>),
    strays: Query<&Stray>,
    (ships, device): (Query<&DockingState>, Primary<&ActiveDevice>),
    (chart, ephemeris): (Res<PathChart>, Res<Ephemeris>),
    mut framing: ResMut<SpaceFraming>,
    mut view: ResMut<CameraView>,
) {
    let forecast = planner.outlook(&coasting);
    let (ship, body) = (interpolation.ship.position, &session.system()[forecast.frame]);
    view.height = framing.height;
    let sought = strays.iter().find(|it| target.objective == Some(SpaceObjective::Stray(it.id)));
    let target_position =
        sought.map_or(interpolation.sky[target.body].position, |it| it.motion.position);
    // A path that is only flung away would shrink every body to a dot.
    let is_all_framed = planner.draft().is_some();
    // The last of a chase, a throw or a duel is about the ship and its quarry, and nothing else.
    let is_closing = !is_all_framed
        && match target.objective {
            Some(SpaceObjective::Stray(_) | SpaceObjective::Net) => {
                target_position.distance(ship) < CHASE_RANGE
            }
            Some(SpaceObjective::Gun(_)) => target_position.distance(ship) < CHASE_RANGE * 1.6,
            _ => false,
        };
    let reach = if is_all_framed {
        f32::MAX
    } else if is_closing {
        target_position.distance(ship).max(MIN_CHASE_FRAMED_DISTANCE)
    } else {
        (target_position.distance(ship) * 1.2).max(MIN_FRAMED_DISTANCE)
    };
    let soon = chart.points.iter().take_while(|point| {
        point.tick.seconds_since(clock.now) < FRAMED_SECONDS
            && point.position.distance(ship) < reach
    });
    let mut bounds = soon.fold(Rect::from_center_size(ship, Vec2::ONE), |bounds, point| {
        bounds.union_point(point.position)
    });
    let centre = interpolation.sky[forecast.frame].position;
    if !is_closing && (forecast.orbit.is_some() || centre.distance(ship) < body.radius * 8.0) {
        bounds =
            bounds.union(Rect::from_center_half_size(centre, Vec2::splat(body.air_radius() * 1.3)));
    }
    if target_position.distance(ship) < TARGET_FRAMING_RANGE {
        bounds =
            bounds.union(Rect::from_center_half_size(target_position, Vec2::splat(FIGHTING_ROOM)));
    }
    if is_all_framed {
        // A voyage shows every world that is left until one is chosen, and then that one.
        let worlds = progress.voyage.worlds_to_visit(&session.mission).map(|stop| stop.planet.id);
        let has_chosen = worlds.clone().any(|it| it == target.body);
        for planet in worlds.filter(|it| !has_chosen || *it == target.body) {
            bounds = bounds.union_point(interpolation.sky[planet].position);
        }
    }
    // A throw is watched all the way.
    for (tick, at) in
        strays.iter().filter_map(|it| Some((it.due?, it.path()?.at(it.due?).position)))
    {
        bounds = bounds.union_point(chart.place(&ephemeris, tick, at));
    }
    if matches!(progress.task(&session.mission), Some(Task::Intercept(_))) {
        bounds = bounds.inflate(FIGHTING_ROOM);
    }
    let fitted = (bounds.height().max(bounds.width() / view.aspect) * MARGIN
        / room_for(&device).sqrt())
    .max(MIN_HEIGHT * 3.0);
    view.zoom =
        view.zoom.clamp(ops::ln(MIN_HEIGHT / fitted), ops::ln(MAX_HEIGHT / fitted).max(0.0));

    let until_plunge = match forecast.path.end() {
        Some(PathEnd::Entry(..)) if planner.draft().is_none() => {
            forecast.path.last().tick.seconds_since(clock.now)
        }
        _ => f32::MAX,
    };
    // It also closes in on the end of a mission.
    let swoop = if progress.outcome.is_some() {
        0.85
    } else {
        smoothstep(SWOOP_SECONDS, 0.0, until_plunge)
    };
    let height = (fitted * ops::exp(view.zoom)).lerp(MIN_HEIGHT, swoop);
    let rate =
        1.8 + 4.0 * swoop * f32::from(progress.outcome.is_none()) + view.zoom.abs().min(1.0) * 4.0;
    // While a burn is shaped it only ever pulls back, so that what is being aimed at keeps still.
    let is_choosing = session.mission.is_voyage() && planner.plan().is_some_and(|it| it.is_empty());
    let is_held = planner.draft().is_some() && view.zoom == 0.0 && !is_choosing;
    let height = if is_held { height.max(view.height) } else { height };
    view.ease_height(height, rate, time.delta_secs());
    framing.height = view.height;

    let limit = Vec2::new(view.aspect, 1.0) * 0.36 * room_for(&device);
    let below_hud = Vec2::Y * TOUCH_DROP * f32::from(device.uses_touch);
    let wanted = (((bounds.center() - ship) / height.max(view.height)).clamp(-limit, limit)
        + below_hud)
        * (1.0 - swoop);
    // Docked, the carrier stands beside the debrief.
    let home = session.system().carrier().filter(|_| {
        ships.iter().any(|it| *it == DockingState::Docked) && progress.outcome.is_some()
    });
    let wanted = home.map_or(wanted, |it| {
        (interpolation.sky[it].position - ship) / view.height - Vec2::X * view.aspect * 0.2
    });
    framing.offset =
        framing.offset.lerp(wanted, catch_up(3.0, interpolation.step.max(time.delta_secs())));
    view.centre = ship + framing.offset * view.height;
}

/// The body swells to fill the picture, which ripples round it.
fn close_on_flyby(
    (session, interpolation, settings): (Res<Session>, Res<Interpolation>, Res<Settings>),
    (passing, planner, device): (Primary<&ActiveFlyby>, Primary<&Planner>, Primary<&ActiveDevice>),
    time: Res<Time>,
    mut until_ripple: Local<f32>,
    mut view: ResMut<CameraView>,
    mut distortions: Distortions,
) {
    let Some(pass) = passing.0.filter(|_| planner.draft().is_none()) else { return };
    let (body, ship, radius) = (
        interpolation.sky[pass.body],
        interpolation.ship.position,
        session.system()[pass.body].radius,
    );
    let (toward, distance) = (body.position - ship).normalize_and_length();
    let drama = pass.drama(interpolation.seconds);
    let share = drama * settings.video.shake.min(1.0);

    let height = ((distance - radius) * FLYBY_HEIGHT_PER_ALTITUDE)
        .clamp(MIN_HEIGHT, view.height.max(MIN_HEIGHT));
    let offset = ((view.centre - ship) / view.height)
        .lerp(toward * Vec2::new(view.aspect, 1.0) * FLYBY_SHIP_OFFSET * room_for(&device), share);
    view.height *= ops::powf(height / view.height, share);
    view.centre = ship + offset * view.height;

    *until_ripple -= time.delta_secs();
    if *until_ripple < 0.0 && drama > 0.5 {
        *until_ripple = RIPPLE_SECONDS;
        distortions.ring(
            Motion { position: ship, ..body },
            view.height * 0.9,
            0.4,
            view.height * 0.012 * drama,
        );
    }
}
