//! Where on screen the predicted path goes.
//!
//! It is drawn relative to the body that the ship is at, so that an orbit round a moving planet
//! closes. Where it leaves that body's sphere, it eases over to the next body up.

use std::ops::Range;

use bevy::prelude::*;
use tidewell_content::StarSystem;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::ease::smoothstep;
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{Ephemeris, Forecast, Path, Planner};
use tidewell_sim::{Clock, Primary, Session};

use crate::{DrawSystems, Interpolation, in_space};

/// Ticks between the points of the path that are tested for having left a body's sphere.
const SEARCH_STRIDE: usize = 16;
/// The easing to the next body up lasts as long as the stay in the sphere, and at least this many
/// seconds.
const MIN_EASING_SECONDS: f32 = 12.0;
/// Each piece of the curve turns about this many radians round the nearest body.
const RADIANS_PER_PIECE: f32 = 0.045;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PathChart>()
        .add_systems(Update, plot.in_set(DrawSystems::Frame).run_if(in_space));
}

/// One body of the chain from the ship's up to the star.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Anchor {
    body: BodyId,
    parent: Option<BodyId>,
    /// Its place relative to its parent at this moment.
    offset: Vec2,
    /// The ticks of the easing away from this body, if the path leaves its sphere.
    release: Option<Range<Tick>>,
}

/// One point of a path as it is drawn.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct ChartPoint {
    /// When the ship will be there.
    pub tick: Tick,
    /// Where the point is drawn, in space units.
    pub position: Vec2,
}

/// The predicted path as it is drawn, relative to the body that the ship is at.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PathChart {
    anchors: Vec<Anchor>,
    /// The points of the path from the ship onward.
    pub points: Vec<ChartPoint>,
    /// The path as it would be without the planned burn. It is empty when there is no plan.
    pub coasting: Vec<ChartPoint>,
}

impl PathChart {
    /// Where to draw what will be at `position` at `tick`.
    pub fn place(&self, ephemeris: &Ephemeris, tick: Tick, position: Vec2) -> Vec2 {
        let carried = self.anchors.iter().map(|anchor| {
            let parent =
                anchor.parent.map_or(Vec2::ZERO, |parent| ephemeris.position(parent, tick));
            let hold = anchor.release.as_ref().map_or(1.0, |release| {
                smoothstep(release.end.0 as f32, release.start.0 as f32, tick.0 as f32)
            });
            (ephemeris.position(anchor.body, tick) - parent - anchor.offset) * hold
        });
        position - carried.sum::<Vec2>()
    }

    fn trace(
        &self,
        system: &StarSystem,
        ephemeris: &Ephemeris,
        path: &Path,
        ship: Vec2,
    ) -> Vec<ChartPoint> {
        let (mut tick, last) = (path.start(), path.last().tick);
        let mut points = vec![ChartPoint { tick, position: ship }];
        while tick < last {
            let massive = system.iter().filter(|(_, body)| body.mass > 0.0);
            let nearest = massive
                .map(|(body, _)| path.at(tick).position.distance(ephemeris.position(body, tick)))
                .fold(f32::MAX, f32::min);
            tick = (tick + ticks(RADIANS_PER_PIECE * nearest / 55.0).clamp(2, 150)).min(last);
            let position = self.place(ephemeris, tick, path.at(tick).position);
            points.push(ChartPoint { tick, position });
        }
        points
    }
}

/// Rebuilds the chart's anchors and points from the primary player's predicted path. While a burn
/// is planned, it traces the coasting path too.
pub(super) fn plot(
    session: Res<Session>,
    clock: Res<Clock>,
    interpolation: Res<Interpolation>,
    (coasting, planner): (Primary<&Forecast>, Primary<&Planner>),
    ephemeris: Res<Ephemeris>,
    mut chart: ResMut<PathChart>,
) {
    let forecast = planner.outlook(&coasting);
    let (system, path) = (session.system(), &forecast.path);
    let (first, last) = (path.start(), path.last().tick);
    let distance = |body, tick| path.at(tick).position.distance(ephemeris.position(body, tick));
    let anchor = |body: BodyId| {
        let (parent, sphere) = (system.rails.parent(body), system.rails.hill_radius(body));
        let exit = parent.and(
            (first.0..last.0)
                .step_by(SEARCH_STRIDE)
                .map(Tick)
                .find(|tick| distance(body, *tick) > sphere),
        );
        let release = exit.map(|exit| {
            let easing = (exit - clock.now).max(ticks(MIN_EASING_SECONDS));
            let end = (exit + easing).min(last).max(exit + 1);
            Tick(exit.0.midpoint(first.0))..end
        });
        let origin = parent.map_or(Vec2::ZERO, |parent| interpolation.sky[parent].position);
        Anchor { body, parent, offset: interpolation.sky[body].position - origin, release }
    };
    chart.anchors = std::iter::successors(Some(forecast.frame), |body| system.rails.parent(*body))
        .map(anchor)
        .collect();

    let ship = interpolation.ship.position;
    chart.points = chart.trace(system, &ephemeris, path, ship);
    chart.coasting = match planner.plan() {
        Some(_) => chart.trace(system, &ephemeris, &coasting.path, ship),
        None => Vec::new(),
    };
}
