//! `ghosts/ID.toml`: where the ship was through a best run. They are places, not inputs, so that
//! they outlive any tuning.

use std::io;

use serde::{Deserialize, Serialize};

use super::save_file::{self, Fault, Format};
use crate::content::FileError;

/// The newest format that this build reads.
const VERSION: i64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    /// Sixtieths of a second of the player's time between poses.
    pub interval: u32,
    pub frames: Vec<SavedFrame>,
    /// The index of a frame, the place in it, and the heading in degrees.
    pub poses: Vec<(usize, i32, i32, i32)>,
}

/// What a place is measured from: a body's centre, or the middle of its sea's surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedFrame {
    pub body: String,
    pub sea: bool,
}

impl Ghost {
    /// `id` is one of the campaign's own, so it is safe in a path.
    pub fn file(id: &str) -> String {
        format!("ghosts/{id}.toml")
    }
}

impl Format for Ghost {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), Fault> {
        Ok((save_file::parse_whole(name, text, VERSION)?, Vec::new()))
    }

    fn render(&self, _: Option<&str>) -> io::Result<String> {
        save_file::render_whole(self, VERSION)
    }
}
