//! Orbit lines and the predicted path.

use std::f64::consts::TAU;

use bevy::prelude::*;
use tidewell_math::clock::ticks;
use tidewell_sim::space::{Forecast, PathEnd, Planner};
use tidewell_sim::{EntryKind, Progress, Session};

use super::PathChart;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::{
    AMBER, AQUA, CameraView, DrawSystems, EMBER, Interpolation, Primary, in_space, ink, light,
};

/// The number of straight pieces that an orbit is drawn with.
const ORBIT_PIECES: usize = 200;
/// The last this many seconds of a path take the colour of how it ends.
const ENDING_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_belts, paint_orbits, paint_path, super::plan::paint)
            .chain()
            .in_set(DrawSystems::Actors)
            .run_if(in_space),
    );
}

fn paint_orbits(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let rails = &session.system().rails;
    for (id, _) in session.system().iter() {
        let (Some(parent), Some(ellipse)) = (rails.parent(id), rails.ellipse(id)) else { continue };
        let (centre, own) = (interpolation.sky[parent].position, interpolation.sky[id].position);
        // Much wider than the picture, an orbit is only a straight line through its planet.
        let opacity = 0.13 * (1.0 - ellipse.semi_major as f32 / (view.height * 6.0));
        if opacity > 0.0 {
            let points: Vec<Vec2> = (0..=ORBIT_PIECES)
                .map(|piece| {
                    centre + ellipse.point(piece as f64 / ORBIT_PIECES as f64 * TAU).as_vec2()
                })
                .collect();
            let clear_of_body = |piece: usize| {
                (points[piece].distance(own) / (session.system()[id].radius * 2.0 + 40.0) - 0.5)
                    .clamp(0.0, 1.0)
            };
            let colour = |piece| ink(Color::srgb(0.6, 0.75, 1.0), opacity * clear_of_body(piece));
            shapes.back.curve(points.iter().copied(), view.pixel() * 1.4, colour);
        }
    }
}

fn paint_path(
    session: Res<Session>,
    (coasting, planner): (Primary<&Forecast>, Primary<&Planner>),
    progress: Res<Progress>,
    chart: Res<PathChart>,
    view: Res<CameraView>,
    mut shapes: ResMut<ShapeBatch>,
) {
    if progress.outcome.is_some() {
        return;
    }
    let forecast = planner.outlook(&coasting);
    let (end, last) = (forecast.path.end(), forecast.path.last().tick);
    let ending = match end {
        Some(PathEnd::Entry(_, entry)) if entry.kind(&session) != EntryKind::Burn => AMBER,
        Some(_) => EMBER,
        None => AQUA,
    };
    let colour = |piece: usize| {
        let ticks_left = last - chart.points[piece].tick;
        let near_end = 1.0 - (ticks_left as f32 / ticks(ENDING_SECONDS) as f32).min(1.0);
        let faded =
            if end.is_some() { 0.0 } else { (piece as f32 / chart.points.len() as f32).powi(2) };
        ink(AQUA.mix(&ending, near_end), 0.9 - 0.8 * faded)
    };
    let points = || chart.points.iter().map(|point| point.position);
    shapes.back.curve(points(), view.pixel() * 8.0, |piece| (colour(piece) * 0.05).with_w(0.0));
    shapes.back.curve(points(), view.pixel() * 2.2, colour);
    if let Some(point) = chart.points.last().filter(|_| end.is_some()) {
        shapes.back.spot(Shape::Glow, point.position, view.pixel() * 34.0, light(ending, 1.5));
    }
}

/// A faint band of dust, by which a belt can be seen when its asteroids are too small to be.
fn paint_belts(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for belt in &session.mission.belts {
        let (centre, outer) = (
            interpolation.sky[belt.around.id].position,
            belt.distance + belt.width / 2.0 + belt.size,
        );
        let rim = (belt.width + belt.size * 2.0) * 1.6 / outer;
        shapes.back.spot(
            Shape::Band(rim),
            centre,
            outer * (1.0 + rim * 0.2),
            light(Color::srgb(0.8, 0.68, 0.55), 0.028),
        );
    }
}
