//! Ways round rock.

use bevy::math::{IVec2, Rect, Vec2};
use pathfinding::directed::astar::astar;

use super::clock::Tick;
use super::field::DistanceField;

/// The spacing of waypoints, in sea units.
const STRIDE: f32 = 32.0;
/// Routes keep this far from rock where that costs little, in sea units.
const COMFORT: f32 = 90.0;
/// A course is plotted again when either end has strayed this many sea units from it.
const STRAYED: f32 = 130.0;
/// The fewest and the most ticks between plots of one course.
const REPLOT: (u32, u32) = (20, 180);
/// The sky that must be open over a place to surface at, in sea units.
const HEADROOM: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// Within `reach` of `place`, and in sight of it.
    Near { place: Vec2, reach: f32 },
    /// Water no deeper than this, with nothing but sky above it.
    Surface { depth: f32 },
}

/// The water that a swimmer of some size can use.
#[derive(Clone, Copy)]
pub struct Waters<'a> {
    pub rock: &'a DistanceField,
    /// Ends at the surface.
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

    pub fn has_arrived(&self, at: Vec2, to: Destination) -> bool {
        self.remaining(at, to) <= 0.0
            && match to {
                Destination::Near { place, .. } => self.rock.is_clear(at, place, 2.0),
                Destination::Surface { .. } => {
                    self.rock.is_clear(at, at.with_y(self.area.max.y + HEADROOM), self.clearance)
                }
            }
    }

    /// Waypoints, if there is a way.
    pub fn route(&self, from: Vec2, to: Destination) -> Option<Vec<Vec2>> {
        let place = |node: &IVec2| node.as_vec2() * STRIDE;
        let onward = |node: &IVec2| {
            let node = *node;
            (0..9).filter(|index| *index != 4).filter_map(move |index| {
                let step = IVec2::new(index % 3 - 1, index / 3 - 1);
                let point = place(&(node + step));
                let room = self.rock.distance(point);
                let cost = step.as_vec2().length() * STRIDE + (COMFORT - room).max(0.0);
                (room > self.clearance && self.area.contains(point))
                    .then_some((node + step, cost as u32))
            })
        };
        let start = self.rock.push_clear(from, self.clearance).clamp(self.area.min, self.area.max);
        let (nodes, _) = astar(
            &(start / STRIDE).round().as_ivec2(),
            onward,
            |node| self.remaining(place(node), to) as u32,
            |node| self.has_arrived(place(node), to),
        )?;
        Some(nodes.iter().map(place).collect())
    }
}

/// A route that is kept until it no longer serves.
#[derive(Default)]
pub struct Route {
    plotted: Option<(Tick, Destination)>,
    waypoints: Vec<Vec2>,
}

impl Route {
    pub fn is_stale(&self, now: Tick, from: Vec2, to: Destination) -> bool {
        use Destination::{Near, Surface};
        let Some((then, plotted)) = self.plotted else { return true };
        let moved = match (plotted, to) {
            (Near { place: old, .. }, Near { place, .. }) => old.distance(place) > STRAYED,
            (Surface { .. }, Surface { .. }) => false,
            _ => true,
        };
        let strayed = self.ahead(from).first().is_some_and(|next| next.distance(from) > STRAYED);
        now - then > if moved || strayed { REPLOT.0 } else { REPLOT.1 }
    }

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
