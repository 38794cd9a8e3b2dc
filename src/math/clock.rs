//! Game time, counted in fixed ticks.

use std::ops::{Add, Sub};

/// The number of simulation ticks in one second of game time.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick, in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A moment in a mission: the number of ticks since its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Tick(pub u32);

impl Tick {
    /// The game time since the start of the mission, in seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }

    /// Seconds from `earlier` to this moment, or zero if it is not earlier.
    #[inline]
    pub fn seconds_since(self, earlier: Tick) -> f32 {
        (self - earlier) as f32 * DT
    }
}

impl Add<u32> for Tick {
    type Output = Tick;

    fn add(self, ticks: u32) -> Tick {
        Tick(self.0.saturating_add(ticks))
    }
}

impl Sub for Tick {
    type Output = u32;

    fn sub(self, earlier: Tick) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

/// The whole number of ticks nearest to `seconds`.
#[inline]
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
