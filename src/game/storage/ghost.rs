//! `ghosts/ID.toml`: where the ship was through a best run. They are places, not inputs, so that
//! they outlive any tuning.

use std::io;

use serde::{Deserialize, Serialize};
use tidewell_content::{FileError, MissionRevision, StableId};

use super::RecordClass;
use super::save_file::{self, Format, LoadError};

/// The newest format that this build reads.
const VERSION: i64 = 2;

/// The recorded path of a ship through one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Ghost {
    /// The revision of the mission that was played. Version 1 has none, and is of the course as
    /// first released.
    pub course: Option<MissionRevision>,
    /// Sixtieths of a second of the player's time between poses.
    pub interval: u32,
    /// The origins that the poses are measured from.
    pub frames: Vec<SavedFrame>,
    /// The ship's poses in order of time. Each is an index into `frames`, the x and the y in that
    /// frame (space units or sea units), and the heading in degrees.
    pub poses: Vec<(usize, i32, i32, i32)>,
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

impl Ghost {
    /// Takes `other` unless this ghost is quicker, as one from another copy of the game may be.
    pub fn keep_better(&mut self, other: &Self) {
        if self.poses.is_empty() || other.poses.len() <= self.poses.len() {
            self.clone_from(other);
        }
    }

    /// The path of a ghost's file in the data folder. Each course and each class of run has a file
    /// of its own, so that none replaces another's ghost. `id` is one of the campaign's own, so it
    /// is safe in a path.
    pub fn file(id: &str, course: &MissionRevision, class: &RecordClass) -> String {
        let mut parts = vec![id.to_owned()];
        if course.is_digest() && *course != MissionRevision::released(id) {
            parts.push(course.to_string());
        }
        if *class != RecordClass::default() {
            parts.push(class.to_string().replace(|it: char| !it.is_ascii_alphanumeric(), "-"));
        }
        format!("ghosts/{}.toml", parts.join("."))
    }
}

impl Format for Ghost {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), LoadError> {
        save_file::version(name, text, VERSION)?;
        Ok((save_file::parse_whole(name, text)?, Vec::new()))
    }

    fn render(&self, _: Option<&str>) -> io::Result<String> {
        save_file::render_whole(self, VERSION)
    }
}
