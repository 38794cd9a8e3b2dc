//! `progress.toml`: the missions that are done, and the checkpoint to continue from.

use std::collections::BTreeMap;
use std::io;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::kept::{Fault, Format};
use crate::content::FileError;
use crate::sim::SavedCheckpoint;

/// The newest format that this build reads.
const VERSION: i64 = 1;
/// The last line. TOML that is cut off at the end of a line still parses, but lacks this.
const END: &str = "[end]";

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    /// By id. One that this build does not know is kept all the same.
    pub missions: BTreeMap<String, Standing>,
    pub resume: Option<Resume>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub won: bool,
    pub skipped: bool,
    /// Of the player's time.
    pub best_seconds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    /// Only ever compared with the campaign's ids.
    pub mission: String,
    /// The seed's bits, since TOML's whole numbers are signed.
    #[serde(default)]
    pub seed: i64,
    pub checkpoint: SavedCheckpoint,
}

impl Career {
    /// Whether the mission after this one is open.
    pub fn has_passed(&self, id: &str) -> bool {
        self.missions.get(id).is_some_and(|standing| standing.won || standing.skipped)
    }
}

#[derive(Deserialize)]
struct Frame {
    version: i64,
    end: Option<toml::Table>,
}

impl Format for Career {
    const FILE: &str = "progress.toml";

    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), Fault> {
        let damaged = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            Fault::Damaged(FileError::new(name, error.message()).at_offset(text, offset))
        };
        match toml::from_str(text).map_err(damaged)? {
            Frame { version, .. } if version > VERSION => Err(Fault::newer(name, version)),
            Frame { end: None, .. } => {
                Err(Fault::Damaged(FileError::new(name, format!("is cut off: it has no {END}"))))
            }
            _ => Ok((toml::from_str(text).map_err(damaged)?, Vec::new())),
        }
    }

    fn render(&self, _: Option<&str>) -> io::Result<String> {
        let body = toml::to_string(self).map_err(io::Error::other)?;
        Ok(format!("version = {VERSION}\n\n{body}\n{END}\n"))
    }
}
