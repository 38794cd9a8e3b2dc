//! A planned burn: the path that it leaves, the stretch under thrust, and the arrow that is
//! dragged.

use bevy::prelude::*;
use tidewell_math::clock::Tick;
use tidewell_sim::Progress;
use tidewell_sim::space::{Draft, Ephemeris, Forecast, Planner};

use super::PathChart;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::{AMBER, CameraView, EMBER, IVORY, Primary, ink, light};

/// The radius of the ring round a burn, in pixels at 1080p. The arrow starts there.
const RING_PIXELS: f32 = 13.0;

/// Draws the planned burn, the dashed path that it leaves and, while it is a draft, its arrow. A
/// burn that needs too much fuel is drawn in `EMBER`.
pub(super) fn paint(
    (coasting, planner): (Primary<&Forecast>, Primary<&Planner>),
    (ephemeris, progress): (Res<Ephemeris>, Res<Progress>),
    (chart, view): (Res<PathChart>, Res<CameraView>),
    mut shapes: ResMut<ShapeBatch>,
) {
    let Some(plan) = planner.plan().filter(|_| progress.outcome.is_none()) else { return };
    let (path, pixel) = (&planner.outlook(&coasting).path, view.pixel());
    let colour = if plan.is_affordable { AMBER } else { EMBER };
    let start = plan.burn.start.clamp(path.start(), path.last().tick);
    let on_path = |tick| chart.place(&ephemeris, tick, path.at(tick).position);

    let left_behind = chart.coasting.iter().filter(|point| point.tick >= start);
    let dashed = |piece: usize| ink(IVORY, if piece % 4 < 2 { 0.3 } else { 0.0 });
    shapes.back.curve(left_behind.map(|point| point.position), pixel * 1.5, dashed);
    let under_thrust = (start.0..=plan.cutoff.0).step_by(2).map(Tick).map(on_path);
    shapes.back.curve(under_thrust, pixel * 5.0, |_| ink(colour, 1.0));

    let (node, size) = (on_path(start), plan.burn.change.length());
    shapes.back.dial(node, RING_PIXELS * pixel, 1.0, pixel * 1.2, ink(colour, 1.0));
    let Some(draft) = planner.draft() else { return };
    let along = |pixels: f32| node + draft.direction * pixels * pixel;
    let tip = along(RING_PIXELS * 4.0 + size * Draft::PIXELS_PER_SPEED);
    let barb = |side: f32| tip + Vec2::new(-13.0, 8.0 * side).rotate(draft.direction) * pixel;
    shapes.back.spot(Shape::Glow, tip, pixel * 30.0, light(colour, 0.5));
    for line in [&[along(RING_PIXELS), tip][..], &[barb(1.0), tip, barb(-1.0)]] {
        shapes.back.curve(line.iter().copied(), pixel * 3.4, |_| ink(colour, 1.0));
    }
}
