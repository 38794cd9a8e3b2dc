//! The lights that show the player where things are and where to go.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::flow::Playing;
use tidewell_math::ease::smoothstep;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{Dive, Guide, GuideTarget, RaidStage, Raids, Sonar, SwimState, Swimmer};
use tidewell_sim::{Players, Progress, Session};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::{
    AMBER, AQUA, DrawSystems, HOSTILE, Interpolation, LIME, PrimaryShip, in_sea, ink, light,
};

/// The most points of the route that the trail shows.
const TRAIL_POINTS: usize = 22;
/// Each point of the trail is the average of this many waypoints.
const SMOOTHING_WAYPOINTS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_sonar, paint_trail, paint_arrivals, paint_breach_line, paint_spot)
            .in_set(DrawSystems::Actors)
            .run_if(in_sea),
    );
}

/// Paints the sonar's ring, and the echo of each enemy that it has passed.
fn paint_sonar(
    session: Res<Session>,
    sonars: Query<&Sonar>,
    enemies: Query<(&Enemy, &Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (centre, radius) in sonars.iter().filter_map(|sonar| sonar.ring) {
        let strength = 1.0 - radius / session.tuning().sonar.reach;
        let rim = (70.0 / (radius + 1.0)).min(1.0);
        shapes.front.spot(Shape::Ring(rim), centre, radius, light(AQUA, 0.55 * strength.powi(2)));
        for (enemy, transform) in &enemies {
            let (at, size) =
                (transform.translation.xy(), session.catalog[enemy.kind].radius * 1.5 + 14.0);
            if at.distance(centre) < radius {
                let outline = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X]
                    .map(|way| at + way * size);
                shapes.front.curve(outline, 3.0, |_| light(HOSTILE, 3.0 * strength.sqrt()));
            }
        }
    }
}

/// Paints a trail of lights that leads round the rock, when the goal cannot be seen.
fn paint_trail(
    dive: Res<Dive>,
    (players, guides): (Res<Players>, Query<(&Guide, &Sonar)>),
    interpolation: Res<Interpolation>,
    playing: Res<Playing>,
    mut shown: Local<[f32; 2]>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let rock = dive.sea().terrain().field();
    let seats = interpolation.ships().zip(guides.iter_many(players.iter())).zip([AMBER, LIME]);
    for (((ship, (guide, sonar)), colour), shown) in seats.zip(&mut *shown) {
        let blocked = guide.goal.is_some_and(|(_, goal)| !rock.is_clear(ship, goal, 0.0));
        let is_lit = match guide.goal {
            Some((GuideTarget::Echo, _)) => sonar.echoing > Sonar::ECHO / 2.0,
            _ => blocked || guide.is_racing,
        };
        let wanted = is_lit && !guide.arrived && dive.depth(ship) > 0.0 && playing.is_mission();
        shown.smooth_nudge(&f32::from(wanted), 2.5, interpolation.step);
        let way = guide.route.ahead(ship);
        for (step, stretch) in way.windows(SMOOTHING_WAYPOINTS).take(TRAIL_POINTS).enumerate() {
            let at = stretch.iter().sum::<Vec2>() / SMOOTHING_WAYPOINTS as f32;
            let pulse =
                ops::sin((way.len() - step) as f32 * 0.55 + interpolation.seconds as f32 * 4.0)
                    .max(0.0);
            let strength = smoothstep(70.0, 160.0, at.distance(ship))
                * (1.0 - step as f32 / TRAIL_POINTS as f32);
            shapes.back.spot(
                Shape::Glow,
                at,
                7.0 + 7.0 * pulse,
                light(colour, 2.6 * strength * *shown),
            );
        }
    }
}

/// Teeth close on each place where a wave will come.
fn paint_arrivals(dive: Res<Dive>, raids: Res<Raids>, mut shapes: ResMut<ShapeBatch>) {
    for (stage, plan) in raids.iter().zip(&dive.sea().raids) {
        let RaidStage::Coming { wave, progress } = *stage else { continue };
        for squad in &plan.waves[wave] {
            shapes.back.spot(Shape::Glow, squad.at, 190.0, light(HOSTILE, 0.8 * progress));
            for tooth in 0..6 {
                let way = Vec2::from_angle((tooth as f32 * 60.0 + 50.0 * progress).to_radians());
                let tip = squad.at + way * (150.0 - 110.0 * progress);
                shapes.front.stroke(
                    Shape::Dart,
                    tip + way * 46.0,
                    tip,
                    17.0,
                    ink(HOSTILE, (progress * 5.0).min(1.0)),
                );
            }
        }
    }
}

/// Paints a dashed line at the height that a breach must pass.
fn paint_breach_line(
    session: Res<Session>,
    dive: Res<Dive>,
    interpolation: Res<Interpolation>,
    progress: Res<Progress>,
    (swimmer, playing): (Single<&Swimmer, With<PrimaryShip>>, Res<Playing>),
    mut shapes: ResMut<ShapeBatch>,
) {
    let ship = interpolation.ships().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    // With a goal still to do here, it shows only to a ship that is leaping toward it.
    let shown = match progress.must_leave(&session.mission, dive.planet) {
        true => 1.0,
        false => {
            smoothstep(60.0, 220.0, ship.y - dive.level)
                * f32::from(session.mission.rules.can_leave_sea)
        }
    };
    if shown == 0.0 || !playing.is_mission() || matches!(swimmer.state, SwimState::Falling { .. }) {
        return;
    }
    let height = dive.level + session.tuning().breach.height;
    for dash in -12..12 {
        let x = ((ship.x / 60.0).round() + dash as f32) * 60.0;
        let opacity = shown * smoothstep(760.0, 380.0, (x - ship.x).abs());
        let (start, end) = (Vec2::new(x, height), Vec2::new(x + 28.0, height));
        // Amber alone is lost against a bright sky.
        shapes.back.stroke(Shape::Drop, start, end, 5.5, ink(dive.ocean().palette.depths, opacity));
        shapes.back.stroke(Shape::Drop, start, end, 3.2, ink(AMBER, opacity));
    }
}

/// Lights wheel round a place that is the goal, and rings come back from one that is sought.
fn paint_spot(
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    (players, guides): (Res<Players>, Query<(&Guide, &Sonar)>),
    mut shapes: ResMut<ShapeBatch>,
) {
    for (seat, (ship, (guide, sonar))) in
        interpolation.ships().zip(guides.iter_many(players.iter())).enumerate()
    {
        match guide.goal {
            Some((GuideTarget::Spot(index), at))
                if seat == 0
                    && let Some(spot) = dive.sea().spots.get(index) =>
            {
                for lamp in 0..14 {
                    let angle = (interpolation.seconds * 0.4 % std::f64::consts::TAU) as f32
                        + lamp as f32 / 14.0 * std::f32::consts::TAU;
                    let place = at + Vec2::from_angle(angle) * spot.radius;
                    if dive.sea().terrain().field().distance(place) > 0.0 {
                        shapes.back.spot(Shape::Glow, place, 15.0, light(AMBER, 2.6));
                    }
                }
            }
            Some((GuideTarget::Echo, at)) if sonar.echoing > 0.0 => {
                let (toward, distance) = (at - ship).normalize_and_length();
                // The nearer it is, the more arcs come back.
                let arcs = (7.0 - distance / 450.0).clamp(2.0, 7.0) as u32;
                for arc in 0..arcs {
                    let share = (1.0 - sonar.echoing / Sonar::ECHO) * 1.9 - 0.1 - arc as f32 * 0.11;
                    let reach = distance.min(560.0).lerp(70.0, share.clamp(0.0, 1.0));
                    let point = |step: i32| {
                        ship + Vec2::from_angle(step as f32 * 0.045).rotate(toward) * reach
                    };
                    let strength = smoothstep(0.0, 0.1, share) * smoothstep(1.0, 0.8, share);
                    shapes
                        .front
                        .curve((-6..=6).map(point), 7.0, |_| ink(Color::BLACK, 0.4 * strength));
                    shapes.front.curve((-6..=6).map(point), 4.0, |_| {
                        ink(AMBER, strength) + light(AMBER, strength)
                    });
                }
            }
            _ => {}
        }
    }
}
