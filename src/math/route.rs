//! Ways round rock.

use bevy::math::{IVec2, Rect, Vec2};
use pathfinding::directed::astar::astar;

use super::field::DistanceField;

/// The spacing of waypoints, in sea units.
const STRIDE: f32 = 32.0;
/// Routes keep this far from rock where that costs little, in sea units.
const COMFORT: f32 = 90.0;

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
    /// Waypoints from `from` to the first place that `arrived` accepts. `remaining` estimates the
    /// distance still to go from a place.
    pub fn route(
        &self,
        from: Vec2,
        remaining: impl Fn(Vec2) -> f32,
        arrived: impl Fn(Vec2) -> bool,
    ) -> Option<Vec<Vec2>> {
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
        let start = (from.clamp(self.area.min, self.area.max) / STRIDE).round().as_ivec2();
        let (nodes, _) = astar(
            &start,
            onward,
            |node| remaining(place(node)) as u32,
            |node| arrived(place(node)),
        )?;
        Some(nodes.iter().map(place).collect())
    }

    /// The farthest of a route's next waypoints that can be swum to in a straight line.
    pub fn next_waypoint(&self, from: Vec2, route: &[Vec2]) -> Option<Vec2> {
        let gap = |index: &usize| route[*index].distance_squared(from);
        let nearest = (0..route.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let ahead = &route[(nearest + 1).min(route.len() - 1)..];
        let visible =
            ahead.iter().take(8).rfind(|to| self.rock.is_clear(from, **to, self.clearance));
        visible.or(ahead.first()).copied()
    }
}
