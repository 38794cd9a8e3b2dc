//! Where the ship was through a run. These are places, not commands, so they outlive any tuning.

use serde::{Deserialize, Serialize};
use tidewell_content::StableId;

use super::packing;

/// The recorded path of the first player's ship.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Track {
    /// The player's time at the first pose, in sixtieths of a second.
    pub first_step: u32,
    /// Sixtieths of a second between poses.
    pub interval: u32,
    /// The ship's poses, in order of time.
    #[serde(with = "packing::table")]
    pub poses: Vec<Pose>,
    /// The origins that the poses are measured from.
    pub frames: Vec<SavedFrame>,
}

/// The ship at one moment. In versions 1 and 2 it is a list of its four numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Pose {
    /// An index into the track's `frames`.
    pub frame: i32,
    /// How far it is to the right in that frame, in space units or sea units.
    pub x: i32,
    /// How far it is up.
    pub y: i32,
    /// Its heading, in degrees anticlockwise from the right.
    pub degrees: i32,
}

/// What a place is measured from: a body's centre, or the middle of its sea's surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct SavedFrame {
    /// The id of the planet, moon or other body.
    pub body: StableId,
    /// Whether the ship is in that body's sea, and not in space.
    pub sea: bool,
}

impl packing::Row for Pose {
    const COLUMNS: usize = 4;
    const MOST: usize = super::Play::MOST_ROWS;

    fn get(&self, column: usize) -> i32 {
        [self.frame, self.x, self.y, self.degrees][column]
    }

    fn set(&mut self, column: usize, number: i32) {
        *[&mut self.frame, &mut self.x, &mut self.y, &mut self.degrees][column] = number;
    }
}
