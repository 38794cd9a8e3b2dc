//! A replay: a run's commands, its result and the ship's track. Only the rules that it was played
//! under can play its commands, but any release can show its track, as a ghost.

mod authors;
mod file;
mod keeping;
mod packing;
mod play;
mod track;

use serde::{Deserialize, Serialize};
use tidewell_content::{MissionRevision, StableId};
use tidewell_sim::{Checkpoint, RunStats};

use super::RecordClass;

pub use self::keeping::BestBy;
pub use self::play::{
    HeldCommands, Leg, LegCause, MissionSetup, PackedPlay, Play, ReplayEvent, ReplayEventKind,
    TimelineMark, TimelineMarkKind,
};
pub use self::track::{Pose, SavedFrame, Track};

/// All that is kept of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// The revision of the mission that was played. Version 1 has none, and is of the course as
    /// first released.
    pub course: Option<MissionRevision>,
    /// Where the ship was.
    pub track: Track,
    /// What was played, and how it ended. Versions 1 and 2 held only the track.
    pub run: Option<RunDetails>,
    /// The commands. It is `None` if they were dropped to save space, or never kept.
    pub play: Option<PackedPlay>,
}

/// What a replay says of its run, without being played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunDetails {
    /// The revision of the rules that it was played under.
    pub rules: String,
    /// The mission's title. It may be a player's own text.
    pub title: String,
    /// When it was begun or last taken up, in microseconds of Unix time.
    pub played_at: i64,
    /// The run's seed. TOML has no unsigned numbers.
    pub seed: i64,
    /// The save that goes on from its end, unless it is over.
    pub left_at: Option<SavePoint>,
    /// The mission that was played.
    pub mission: RecordedMission,
    /// How it ended.
    pub result: RunResult,
}

/// Enough of a save to tell whether it was made at the very end of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavePoint {
    steps: u32,
    tick: u32,
    earlier_checkpoints: u32,
}

impl SavePoint {
    /// That of a save with this `checkpoint` and these `stats`.
    pub fn new(checkpoint: &Checkpoint, stats: &RunStats) -> Self {
        let earlier_checkpoints = checkpoint.earlier().len() as u32;
        Self { steps: stats.steps, tick: checkpoint.tick().0, earlier_checkpoints }
    }
}

/// The mission of a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordedMission {
    /// The mission of the campaign that has this id.
    Campaign(String),
    /// The whole text of a player's own mission.
    Own(#[serde(with = "packing::text")] String),
    /// A voyage of the Expedition.
    Voyage {
        /// Its tier, from 1.
        tier: u32,
        /// The id of its ship.
        ship: StableId,
    },
}

/// How a run ended, or stood when it was left. Playing the commands tests all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// Whether it was won or lost, or neither.
    pub ending: Ending,
    /// Its points.
    pub points: u32,
    /// The player's time, in sixtieths of a second.
    pub steps: u32,
    /// How many retries it used.
    pub retries: u32,
    /// Its difficulty, and whether it had two players or help.
    pub class: RecordClass,
    /// Whether the replay holds it from its very start.
    pub is_whole: bool,
}

/// How a recorded run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Its last mission was won.
    Won,
    /// It was lost, and not retried.
    Lost,
    /// The player left in the middle of it.
    #[default]
    Left,
}
