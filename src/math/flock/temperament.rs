//! What sets one species' schooling apart from another's.

use serde::Deserialize;

/// How a species swims. Lengths are in sea units and times in seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Temperament {
    /// The speed of a calm fish, in sea units a second.
    pub cruise_speed: f32,
    /// The speed of a terrified fish, in sea units a second.
    pub burst_speed: f32,
    /// Neighbours closer than this push a fish away.
    pub spacing: f32,
    /// Neighbours farther than this are not noticed.
    pub sight: f32,
    /// How fast a fish takes up its neighbours' velocity, per second.
    pub alignment: f32,
    /// The pull toward neighbours, per second squared.
    pub cohesion: f32,
    /// How strongly danger frightens it: 0 for a hunter, 1 for prey.
    pub timidity: f32,
}

impl Temperament {
    /// The water that one fish takes up in a school, in square sea units.
    pub fn room(&self) -> f32 {
        self.spacing * self.spacing * 0.7
    }
}

impl Default for Temperament {
    fn default() -> Self {
        Self {
            cruise_speed: 70.0,
            burst_speed: 270.0,
            spacing: 13.0,
            sight: 24.0,
            alignment: 4.0,
            cohesion: 2.0,
            timidity: 1.0,
        }
    }
}
