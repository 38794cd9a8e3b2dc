//! The figures of a run that a retry does not wind back.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The figures of a run. They keep counting through retries.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
#[serde(default)]
pub struct RunStats {
    /// How many times the players have fired.
    pub shots_fired: u32,
    /// How many sonar pings have been sent.
    pub pings: u32,
    /// How many times an escort has been let go as a surge.
    pub surges: u32,
    /// How many of those surges were counters.
    pub counters: u32,
    /// How many times a ship has slammed into the water.
    pub slams: u32,
    /// How many retries have been used.
    pub retries: u32,
    /// What has happened that costs points.
    pub losses: Losses,
    /// The player's time, in sixtieths of a second.
    #[serde(rename = "beats")]
    pub steps: u32,
    /// How many of those steps were spent in space.
    pub steps_in_space: u32,
    /// The harm that hits have done to the ships, in hulls.
    pub damage: f32,
    /// The run began at a later checkpoint, or its mission has changed since, so it sets no record.
    pub partial: bool,
    /// Two have played some of it, so its records are kept apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_pair: bool,
    /// The pilot, or an assist that is easier than its default, has helped. Its records are kept
    /// apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_assisted: bool,
    /// How many steps have passed since a ship was last steered or fired.
    idle: u32,
    /// The most steps in a row in which no ship was steered or fired.
    pub longest_idle: u32,
}

/// What costs points in this mission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[serde(default)]
pub struct Losses {
    /// The hull that has been lost to any cause, in hulls.
    pub hull: f32,
    /// How many returns to a checkpoint there have been, by a retry or by Continue.
    pub setbacks: u32,
}

impl RunStats {
    /// Whether nothing has been counted.
    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Counts one step of the run, and one in space if it is there. The idle streak grows unless
    /// `busy`, and the longest is kept.
    pub(crate) fn count_step(&mut self, busy: bool, place: super::Place) {
        self.steps_in_space =
            self.steps_in_space.saturating_add(u32::from(place == super::Place::Space));
        self.steps = self.steps.saturating_add(1);
        self.idle = if busy { 0 } else { self.idle.saturating_add(1) };
        self.longest_idle = self.longest_idle.max(self.idle);
    }
}
