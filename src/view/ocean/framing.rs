//! The camera in a dive: it leads the ship, and leans toward whatever the ship must deal with.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::flow::Playing;
use tidewell_game::input::ActiveDevice;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{Dive, Escort, Stance, SwimState, Swimmer};
use tidewell_sim::{Primary, PrimaryShip, Session};

use crate::scene::BuildScene;
use crate::{CameraView, DrawSystems, Interpolation, in_sea};

/// The usual height of the picture, in sea units.
const USUAL_HEIGHT: f32 = 860.0;
/// The farthest that the player can zoom in, as a power of e.
const MIN_ZOOM: f32 = -0.45;
/// The farthest that the player can zoom out, as a power of e.
const MAX_ZOOM: f32 = 0.5;
/// The camera looks toward where the ship will be in this many seconds.
const LEAD_SECONDS: f32 = 0.36;
/// The farthest that the ship's speed moves the camera ahead, in sea units.
const MAX_LEAD: f32 = 230.0;
/// An enemy within this many sea units pulls the camera toward it.
const ENEMY_PULL_RANGE: f32 = 1000.0;

/// The camera looks this many sea units down the line of a surge.
const SURGE_LEAD: f32 = 300.0;

/// On a touch screen, the ship stays within this share of the picture's height above its middle.
const HIGHEST_BY_TOUCH: f32 = 0.17;
/// Two ships always stay within this share of the picture's width and height.
const PAIR_MAX_SPREAD: Vec2 = Vec2::new(0.88, 0.74);
/// The camera eases out until two ships are within this share of the picture's width and height.
const PAIR_PREFERRED_SPREAD: Vec2 = Vec2::new(0.66, 0.5);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SeaFraming>()
        .init_resource::<SeaCameraOptions>()
        .add_systems(BuildScene, reset_framing.run_if(in_sea))
        .add_systems(Update, follow_ship.in_set(DrawSystems::Frame).run_if(in_sea));
}

/// Where the camera is looking during a dive.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct SeaFraming {
    /// The picture's centre relative to the ship, in sea units.
    offset: Vec2,
}

/// What a mode may change about the camera in a dive.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(crate) struct SeaCameraOptions {
    /// Replaces the usual limits of the player's zoom.
    pub whole_sea_zoom: Option<WholeSeaZoom>,
    /// How far the camera looks to the left of its usual place, in picture heights.
    pub left_shift: f32,
    /// Whether the camera stays level with the surface, however deep the ship is.
    pub looks_at_surface: bool,
}

/// Limits that let the player zoom out until the whole sea shows.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(crate) struct WholeSeaZoom {
    /// The farthest that the player can zoom in, as a power of e.
    pub min_zoom: f32,
    /// The most sky that the picture shows, in sea units.
    pub sky_height: f32,
}

fn reset_framing(
    playing: Res<Playing>,
    mut framing: ResMut<SeaFraming>,
    mut view: ResMut<CameraView>,
) {
    framing.offset = Vec2::ZERO;
    view.zoom = 0.0;
    view.height = if playing.is_mission() || playing.is_opening() {
        USUAL_HEIGHT * 0.75
    } else {
        USUAL_HEIGHT
    };
}

fn follow_ship(
    time: Res<Time>,
    (playing, device): (Res<Playing>, Primary<&ActiveDevice>),
    options: Res<SeaCameraOptions>,
    interpolation: Res<Interpolation>,
    dive: Res<Dive>,
    (swimmer, escort): (Single<&Swimmer, With<PrimaryShip>>, Primary<&Escort>),
    (session, camera_hold): (Res<Session>, Res<tidewell_sim::SceneCameraHold>),
    enemies: Query<(&Enemy, &Transform)>,
    mut framing: ResMut<SeaFraming>,
    mut view: ResMut<CameraView>,
) {
    if session.mission.rules.stays_submerged {
        // The carrier's doors cover the left of the picture.
        view.centre = Vec2::new(dive.sea().entry - 130.0, -470.0);
        return;
    }
    if !playing.is_mission() && !playing.is_opening() {
        view.centre = Vec2::new(
            dive.sea().entry + 60.0 * ops::sin(interpolation.seconds as f32 * 0.1),
            dive.level - 85.0,
        );
        return;
    }
    let (ship, seconds) = (interpolation.ship.position, time.delta_secs());
    let altitude = ship.y - dive.level;
    let mut lead = (interpolation.ship.velocity * LEAD_SECONDS).clamp_length_max(MAX_LEAD);
    // Every enemy pulls by its nearness, so that the pull never jumps from one to another.
    let pulls = enemies.iter().map(|(_, enemy)| enemy.translation.xy() - ship).map(|offset| {
        offset.extend(1.0) * smoothstep(ENEMY_PULL_RANGE, ENEMY_PULL_RANGE * 0.7, offset.length())
    });
    let pull: Vec3 = pulls.sum();
    let engaged = pull.z.min(1.0);
    lead = lead.lerp(pull.xy() / pull.z.max(1.0) * 0.4, engaged * 0.7);
    let surge = match &escort.stance {
        Stance::Following => None,
        Stance::Winding(windup) => Some(windup.direction),
        Stance::Surging(surge) => Some(surge.torrent.direction),
    };
    lead = surge.map_or(lead, |direction| lead.lerp(direction * SURGE_LEAD, 0.7));
    if swimmer.state == SwimState::Swimming {
        // Near the surface it settles on the waterline, so that a leap is seen with its reflection.
        lead.y = lead.y.lerp(-altitude * 0.6, smoothstep(520.0, 160.0, altitude.abs()));
    }
    // Near the floor it looks up, so that rock does not fill the picture.
    let field = dive.sea().terrain().field();
    let rock = |way: f32| {
        (1..=4)
            .filter(|step| field.distance(ship + Vec2::Y * way * *step as f32 * 90.0) < 0.0)
            .count() as f32
    };
    lead.y += (rock(-1.0) - rock(1.0)) * 38.0;
    let apart = interpolation.partner.map_or(Vec2::ZERO, |it| it.motion.position - ship);
    if interpolation.partner.is_some() {
        // Neither player's own motion should swing the other's picture.
        lead = apart / 2.0 + lead * 0.5 * smoothstep(900.0, 300.0, apart.length());
    }
    if let SwimState::Climbing(left) = swimmer.state {
        // The other view opens with the ship in the middle.
        lead *= smoothstep(0.6, 1.5, left);
    }
    if device.uses_touch {
        // The HUD is along the top, so the ship must not get far above the middle.
        lead.y = lead.y.max(-view.height * HIGHEST_BY_TOUCH + apart.y.min(0.0));
    }
    lead.x -= view.height * options.left_shift;
    if options.looks_at_surface {
        lead.y = -altitude;
    }
    framing.offset = framing.offset.lerp(lead, catch_up(3.2, seconds));

    let near = enemies.iter().filter(|(_, at)| {
        interpolation.ship_distance(at.translation.xy()) < ENEMY_PULL_RANGE * 1.4
    });
    let boss = near.map(|(enemy, _)| &session.catalog[enemy.kind]).find(|it| it.boss.is_some());
    let wide = if camera_hold.focus().is_some() {
        1.25
    } else if let Some(boss) = boss {
        (boss.width / 420.0).clamp(1.45, 1.85)
    } else if matches!(swimmer.state, SwimState::Falling { .. }) {
        1.3
    } else {
        1.0 + 0.16 * engaged.max(f32::from(surge.is_some())) + 0.06 * f32::from(swimmer.boosting)
    };
    view.zoom = match options.whole_sea_zoom {
        Some(WholeSeaZoom { min_zoom, sky_height }) => {
            let whole = (dive.sea().width / view.aspect).max(dive.sea().depth + sky_height);
            view.zoom.clamp(min_zoom, ops::ln(whole / USUAL_HEIGHT / wide).max(0.0))
        }
        None => view.zoom.clamp(MIN_ZOOM, MAX_ZOOM),
    };
    let height = USUAL_HEIGHT * wide * ops::exp(view.zoom);
    let aspect = Vec2::new(view.aspect, 1.0);
    let to_hold_both = |share: Vec2| (apart.abs() / share / aspect).max_element();
    view.ease_height(height.max(to_hold_both(PAIR_PREFERRED_SPREAD)), 2.2, seconds);
    view.height = view.height.max(to_hold_both(PAIR_MAX_SPREAD));
    if interpolation.partner.is_some() {
        let slack = (view.size() * PAIR_MAX_SPREAD - apart.abs()).max(Vec2::ZERO) / 2.0;
        framing.offset = framing.offset.clamp(apart / 2.0 - slack, apart / 2.0 + slack);
    }

    let sea = dive.sea().area().inflate(120.0);
    let half = (view.size() / 2.0).min(Vec2::new(sea.max.x, f32::MAX));
    let highest = options.whole_sea_zoom.map_or(f32::MAX, |it| it.sky_height - half.y);
    let bounded =
        (ship + framing.offset).min(Vec2::new(sea.max.x - half.x, highest)).max(sea.min + half);
    // High up the sea has no ends to hide, and the ship must be where the other view has it.
    view.centre = bounded.lerp(ship + framing.offset, smoothstep(700.0, 1300.0, altitude));
}
