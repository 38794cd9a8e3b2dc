//! Where in a sea something comes down, given where it met the planet's air.

use std::ops::RangeInclusive;

use bevy::math::Vec2;

use super::{Sea, Terrain};

/// Nothing comes down nearer an end of the sea, in sea units.
const EDGE_MARGIN: f32 = 400.0;
/// A splash needs this many sea units of clear water under it.
const SPLASH_DEPTH: f32 = 150.0;
/// A falling ship needs this many sea units of room round its path.
const FALL_CLEARANCE: f32 = 55.0;
/// The offset from the splash to a point on the flattest line that a ship comes in along.
const APPROACH: Vec2 = Vec2::new(-900.0, 330.0);
/// Open water is looked for in steps of this many sea units.
const SEARCH_STEP: f32 = 25.0;

impl Sea {
    /// Returns the range of `x` that an entry can aim at, in sea units.
    pub fn landing_ground(&self) -> RangeInclusive<f32> {
        let edge = self.width / 2.0 - EDGE_MARGIN;
        let (west, east) = self.landing.unwrap_or((-edge, edge));
        west.clamp(-edge, edge)..=east.clamp(-edge, edge)
    }

    /// Where `outward` from the planet's centre lies across the sea: from -1 in the west to 1 in
    /// the east. The sea is the planet's cross-section, seen with its `bearing` upward.
    pub fn across(&self, outward: Vec2) -> f32 {
        outward.normalize_or_zero().perp_dot(Vec2::from_angle(self.bearing.to_radians()))
    }

    /// The `x` at which something comes down that is aimed `across` the landing ground, or else at
    /// `entry`, with the sea at `level`. It is the open water that is nearest to that.
    pub fn touchdown(&self, across: Option<f32>, level: f32) -> f32 {
        let (ground, rock) = (self.landing_ground(), self.terrain().field());
        let is_open = |x: &f32| {
            let splash = Vec2::new(*x, level);
            [splash - Vec2::Y * SPLASH_DEPTH, splash.with_y(Terrain::HIGHEST), splash + APPROACH]
                .iter()
                .all(|end| rock.is_clear(splash, *end, FALL_CLEARANCE))
        };
        let nearest_open = |aimed: f32, within: RangeInclusive<f32>| {
            let offsets =
                (0..(self.width / SEARCH_STEP) as u32).map(|step| step as f32 * SEARCH_STEP);
            let near = offsets.flat_map(|offset| [aimed + offset, aimed - offset]);
            near.filter(|x| within.contains(x)).find(is_open)
        };
        let on_ground = across.and_then(|across| {
            let aimed = ground.start() + (ground.end() - ground.start()) * (across + 1.0) / 2.0;
            nearest_open(aimed, ground.clone())
        });
        // A sea that has been drained may have water left only somewhere else.
        let elsewhere = || {
            let edge = self.width / 2.0 - EDGE_MARGIN;
            let is_dry = rock.distance(Vec2::new(self.entry, level)) < 0.0;
            is_dry.then(|| nearest_open(self.entry, -edge..=edge)).flatten()
        };
        on_ground.or_else(elsewhere).unwrap_or(self.entry)
    }
}
