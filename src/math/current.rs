//! Currents: straight streams of moving water in the sea.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::quick::{greater, lesser};

/// Water that runs from one point to another, fastest along its middle. In sea units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Current {
    /// The upstream end of the centre line, in sea units.
    pub from: Vec2,
    /// The downstream end of the centre line, in sea units.
    pub to: Vec2,
    /// The full width of the moving water, in sea units.
    pub width: f32,
    /// The water's speed on the centre line, in sea units a second.
    pub speed: f32,
}

impl Current {
    /// A rectangle outside which this current moves no water.
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(self.from, self.to).inflate(self.width / 2.0)
    }

    /// The water's velocity at `point`, in sea units a second.
    #[inline]
    pub fn flow(&self, point: Vec2) -> Vec2 {
        self.field()(point)
    }

    /// Returns [`Self::flow`] as a function, which is quicker for many points.
    #[inline(always)]
    pub fn field(self) -> impl Fn(Vec2) -> Vec2 {
        let (way, length) = (self.to - self.from).normalize_and_length();
        move |point| {
            let nearest =
                self.from + way * lesser(greater((point - self.from).dot(way), 0.0), length);
            let out = point.distance_squared(nearest) * 4.0 / (self.width * self.width);
            way * self.speed * greater(1.0 - out * out, 0.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(256))]

        #[test]
        fn it_runs_one_way_and_only_within_its_bounds(
            to in prop::array::uniform2(-500.0..500.0_f32),
            point in prop::array::uniform2(-700.0..700.0_f32),
        ) {
            let current = Current { from: Vec2::ZERO, to: to.into(), width: 200.0, speed: 90.0 };
            let flow = current.flow(point.into());
            prop_assert!(flow.length() <= 90.01 && flow.dot(current.to) >= 0.0);
            prop_assert!(flow == Vec2::ZERO || current.bounds().contains(point.into()));
            prop_assert!((current.flow(current.to / 2.0).length() - 90.0).abs() < 0.01);
        }
    }
}
