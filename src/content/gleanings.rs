//! What the ship gathers by flying through it: rings of ice, and trails of salvage.

use std::f64::consts::TAU;

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::kepler::Ellipse;
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::{Named, Orbit, SystemDraft};

const MOST_RINGS: usize = 16;
const MOST_PIECES: u64 = 200;

/// A ring's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct RingId(pub usize);

/// A trail's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct TrailId(pub usize);

/// A ring of ice round a body. The ship gathers water by flying through it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    /// What goals and saves call it.
    pub name: String,
    /// The body that it circles.
    pub around: Named<BodyId>,
    /// The distance from the body's centre to the middle of the ring, in space units.
    pub distance: f32,
    /// The distance from its inner edge to its outer edge, in space units.
    pub width: f32,
    /// All the water that it holds, in tanks.
    pub water: f32,
}

/// Salvage spread evenly round an orbit. A ship that flies that orbit the other way meets it all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    /// What goals and saves call it.
    pub name: String,
    /// The orbit that all its pieces share.
    pub orbit: Orbit,
    /// The number of pieces.
    pub count: u32,
}

impl Ring {
    /// How far outside it something `distance` from its planet is. Negative inside.
    pub fn gap(&self, distance: f32) -> f32 {
        (distance - self.distance).abs() - self.width / 2.0
    }
}

impl Trail {
    /// The two pieces that `point` is between at `seconds`, if it is on their line.
    pub fn either_side(&self, point: Vec2, mu: f32, seconds: f64) -> [u32; 2] {
        let behind =
            (self.orbit.ellipse().lead(point, mu.into(), seconds) * f64::from(self.count)) as u32;
        [behind, behind + 1].map(|piece| piece % self.count)
    }

    /// Returns the orbit of one piece, counted from 0.
    pub fn ellipse_of(&self, piece: u32) -> Ellipse {
        let first = self.orbit.ellipse();
        Ellipse { phase: first.phase + TAU * f64::from(piece) / f64::from(self.count), ..first }
    }
}

/// Checks the rings' number, names, water, widths and clearance, and resolves the body that each
/// goes round.
pub(super) fn check_rings(rings: &mut [Ring], system: &SystemDraft, checker: &mut Checker) {
    checker.limit("rings", "number of rings", rings.len(), 0..=MOST_RINGS);
    let mut names = Vec::new();
    checker.each("rings", rings, |checker, ring| {
        checker.claim("name", &ring.name, &mut names);
        checker.about(&ring.name);
        checker.within("water", ring.water, 0.01..=10.0);
        let mut middle = Orbit::circle(ring.around.clone(), ring.distance, 0.0);
        if checker.within("width", ring.width, 10.0..=2000.0)
            && system.check_clearance(&mut middle, ring.width / 2.0, checker)
        {
            ring.around = middle.around;
        }
    });
}

/// Checks the total amount of salvage, and each trail's name, count and clearance.
pub(super) fn check_trails(trails: &mut [Trail], system: &SystemDraft, checker: &mut Checker) {
    let pieces = trails.iter().map(|trail| u64::from(trail.count.max(1))).sum();
    checker.limit("salvage", "count of salvage", pieces, 0..=MOST_PIECES);
    let mut names = Vec::new();
    checker.each("salvage", trails, |checker, Trail { name, orbit, count }| {
        checker.claim("name", name, &mut names);
        checker.about(name);
        checker.within("count", *count, 1..=u32::MAX);
        checker.field("orbit", |checker| system.check_clearance(orbit, 0.0, checker));
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(256))]

        #[test]
        fn a_piece_is_to_one_side_of_its_own_place(
            (count, piece) in (1..40_u32).prop_flat_map(|count| (Just(count), 0..count)),
            eccentricity in 0.0..0.8_f32,
            tilt in 0.0..360.0_f32,
            clockwise: bool,
            seconds in 0.0..3000.0,
        ) {
            let orbit = Orbit { eccentricity, tilt, clockwise, ..Orbit::circle(Named::new("Hub"), 400.0, 70.0) };
            let trail = Trail { name: String::new(), orbit, count };
            let place = trail.ellipse_of(piece).motion(4e5, seconds).position;
            prop_assert!(trail.either_side(place, 4e5, seconds).contains(&piece));
        }
    }
}
