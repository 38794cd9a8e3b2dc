//! Pathfinding round rock in the sea.

use bevy::math::{IVec2, Rect, Vec2};
use pathfinding::directed::astar::astar;

use super::clock::Tick;
use super::field::DistanceField;

/// The spacing of waypoints, in sea units.
const WAYPOINT_SPACING: f32 = 32.0;
/// Routes keep this far from rock where that costs little, in sea units.
const PREFERRED_CLEARANCE: f32 = 90.0;
/// A route is plotted again when either end has strayed this many sea units from it.
const STRAY_DISTANCE: f32 = 130.0;
/// The ticks before a route is plotted again, if either end has strayed.
const MIN_REPLOT_TICKS: u32 = 20;
/// The ticks before a route is plotted again in any case.
const MAX_REPLOT_TICKS: u32 = 180;
/// The sky that must be open over a place to surface at, in sea units.
const HEADROOM: f32 = 500.0;

/// Where a route should end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// Within `reach` of `place`, and in sight of it.
    Near {
        /// The point to swim to, in sea units.
        place: Vec2,
        /// How near to it counts as arriving, in sea units.
        reach: f32,
    },
    /// Water no deeper than this, with nothing but sky above it.
    Surface {
        /// The greatest depth that counts as arriving, in sea units.
        depth: f32,
    },
}

/// The water that a swimmer of some size can use.
#[derive(Clone, Copy)]
pub struct Waters<'a> {
    /// The distance to the rock that the swimmer must avoid.
    pub rock: &'a DistanceField,
    /// The rectangle that the swimmer must stay in, in sea units. Its top is the surface.
    pub area: Rect,
    /// The swimmer's radius, in sea units.
    pub clearance: f32,
}

impl Waters<'_> {
    fn remaining(&self, at: Vec2, to: Destination) -> f32 {
        match to {
            Destination::Near { place, reach } => at.distance(place) - reach,
            Destination::Surface { depth } => self.area.max.y - depth - at.y,
        }
    }

    /// Whether a swimmer at `at` has reached `to`, with no rock in the way.
    pub fn has_arrived(&self, at: Vec2, to: Destination) -> bool {
        self.remaining(at, to) <= 0.0
            && match to {
                Destination::Near { place, .. } => self.rock.is_clear(at, place, 2.0),
                Destination::Surface { .. } => {
                    self.rock.is_clear(at, at.with_y(self.area.max.y + HEADROOM), self.clearance)
                }
            }
    }

    /// Finds waypoints from `from` to `to` by A*. Returns `None` if there is no way.
    pub fn route(&self, from: Vec2, to: Destination) -> Option<Vec<Vec2>> {
        let place = |node: &IVec2| node.as_vec2() * WAYPOINT_SPACING;
        let onward = |node: &IVec2| {
            let node = *node;
            (0..9).filter(|index| *index != 4).filter_map(move |index| {
                let step = IVec2::new(index % 3 - 1, index / 3 - 1);
                let point = place(&(node + step));
                let room = self.rock.distance(point);
                let cost = step.as_vec2().length() * WAYPOINT_SPACING
                    + (PREFERRED_CLEARANCE - room).max(0.0);
                (room > self.clearance && self.area.contains(point))
                    .then_some((node + step, cost as u32))
            })
        };
        let start = self.rock.push_clear(from, self.clearance).clamp(self.area.min, self.area.max);
        let (nodes, _) = astar(
            &(start / WAYPOINT_SPACING).round().as_ivec2(),
            onward,
            |node| self.remaining(place(node), to) as u32,
            |node| self.has_arrived(place(node), to),
        )?;
        Some(nodes.iter().map(place).collect())
    }
}

/// A route that is kept until it no longer serves.
#[derive(Clone, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect), reflect(opaque))]
pub struct Route {
    plotted: Option<(Tick, Destination)>,
    waypoints: Vec<Vec2>,
}

impl Route {
    /// Whether the route should be plotted again, for a swimmer at `from` that is going to `to`.
    pub fn is_stale(&self, now: Tick, from: Vec2, to: Destination) -> bool {
        use Destination::{Near, Surface};
        let Some((then, plotted)) = self.plotted else { return true };
        let moved = match (plotted, to) {
            (Near { place: old, .. }, Near { place, .. }) => old.distance(place) > STRAY_DISTANCE,
            (Surface { .. }, Surface { .. }) => false,
            _ => true,
        };
        let strayed =
            self.ahead(from).first().is_some_and(|next| next.distance(from) > STRAY_DISTANCE);
        now - then > if moved || strayed { MIN_REPLOT_TICKS } else { MAX_REPLOT_TICKS }
    }

    /// Replaces the route with `waypoints`, which were found at the tick `now` and lead to `to`.
    pub fn plot(&mut self, now: Tick, to: Destination, waypoints: Vec<Vec2>) {
        *self = Self { plotted: Some((now, to)), waypoints };
    }

    /// What is left of it, from the waypoint nearest to `from`.
    pub fn ahead(&self, from: Vec2) -> &[Vec2] {
        let gap = |index: &usize| self.waypoints[*index].distance_squared(from);
        let nearest = (0..self.waypoints.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        &self.waypoints[nearest.unwrap_or(0)..]
    }

    /// The farthest of the next waypoints that can be swum to in a straight line.
    pub fn next(&self, waters: &Waters, from: Vec2) -> Option<Vec2> {
        let ahead = self.ahead(from);
        let in_line = |to: &&Vec2| waters.rock.is_clear(from, **to, waters.clearance);
        ahead.iter().skip(1).take(8).rfind(in_line).or(ahead.get(1)).or(ahead.first()).copied()
    }
}
