//! The figures of a run that a retry does not wind back.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Keeps counting through retries.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunStats {
    pub shots_fired: u32,
    pub pings: u32,
    pub surges: u32,
    pub slams: u32,
    pub retries: u32,
    pub losses: Losses,
    /// The player's time, in sixtieths of a second.
    #[serde(rename = "beats")]
    pub steps: u32,
    /// The part of that which was spent in space.
    pub steps_in_space: u32,
    /// In whole hulls.
    pub damage: f32,
    /// It began at a later checkpoint, so it sets no record.
    pub partial: bool,
    /// Two have played some of it, so its records are kept apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_pair: bool,
    /// The pilot, or an assist that is easier than its default, has helped. Its records are kept apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_assisted: bool,
    /// Steps since the ship was last steered or fired, and the most that there have been.
    idle: u32,
    pub longest_idle: u32,
}

/// What costs points in this mission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Losses {
    /// To any cause, in whole hulls.
    pub hull: f32,
    /// Returns to a checkpoint, by a retry or by Continue.
    pub setbacks: u32,
}

impl RunStats {
    /// Whether nothing has been counted.
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn count_step(&mut self, busy: bool, place: super::Place) {
        self.steps_in_space =
            self.steps_in_space.saturating_add(u32::from(place == super::Place::Space));
        self.steps = self.steps.saturating_add(1);
        self.idle = if busy { 0 } else { self.idle.saturating_add(1) };
        self.longest_idle = self.longest_idle.max(self.idle);
    }
}
