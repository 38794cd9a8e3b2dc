//! Missions and Expeditions that have been left part-way.
//!
//! One of each is in hand. One that has to make way for another is set aside, so that the player
//! can still go on with it.

use serde::{Deserialize, Serialize};
use tidewell_content::StableId;
use tidewell_sim::SavedCheckpoint;

use super::Career;

/// A mission of the campaign, at its latest checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Resume {
    /// The mission's id. It is only ever compared with the campaign's ids.
    pub mission: StableId,
    /// The seed's bits, since TOML's whole numbers are signed.
    #[serde(default)]
    pub seed: i64,
    /// The easiest difficulty that any of it has been played on. Versions 1 and 2 do not say.
    #[serde(default)]
    pub difficulty: Option<StableId>,
    /// The checkpoint to go on from.
    pub checkpoint: SavedCheckpoint,
}

impl Resume {
    /// Whether this is a save of the mission with this id.
    pub fn is_of(&self, id: &str) -> bool {
        self.mission == StableId::new(id)
    }

    /// Whether starting it again would lose anything.
    pub fn is_under_way(&self) -> bool {
        !self.checkpoint.is_start()
    }

    /// Whether only the clock and the counts differ.
    pub(super) fn is_at(&self, other: &Self) -> bool {
        self.mission == other.mission
            && self.seed == other.seed
            && self.checkpoint.is_same_place(&other.checkpoint)
    }
}

/// A voyage, at its latest checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default)]
pub struct SavedRun {
    /// The seed's bits, since TOML's whole numbers are signed.
    pub seed: i64,
    /// When it began, in microseconds of Unix time. It tells two runs of one seed apart, and
    /// version 2 has none.
    pub started: Option<i64>,
    /// The number of the current system, from 1.
    pub system: u32,
    /// Its tier, from 1.
    pub tier: u32,
    /// The ship that it is made in. Without one, it is the first.
    pub ship: Option<StableId>,
    /// The day whose one try it is, if it is that.
    pub day: Option<u32>,
    /// The upgrades of a run from version 2, which had those in place of fittings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<StableId>,
    /// How many worlds of this system such a run has behind it, until it has a checkpoint there.
    pub worlds_behind: Option<u32>,
    /// The easiest difficulty that any of it has been played on. Version 2 does not say.
    pub difficulty: Option<StableId>,
    /// The first ship's hull when the run was left, from 0 to 1. Leaving must neither mend nor harm
    /// it.
    pub hull: f32,
    /// The second ship's hull at that time, if there was a second ship.
    pub partner_hull: Option<f32>,
    /// The checkpoint in the current system to go on from.
    pub checkpoint: SavedCheckpoint,
}

impl SavedRun {
    /// Whether starting it again would lose anything.
    pub fn is_under_way(&self) -> bool {
        let mut routes = self.checkpoint.voyage.iter().flat_map(|voyage| &voyage.route);
        self.system > 1
            || self.worlds_behind.is_some()
            || self.checkpoint.total_points() > 0
            || routes.any(|it| !it.stops.is_empty())
    }

    /// What the player is told of it, such as "System 2 of seed 0042".
    pub fn describe(&self) -> String {
        format!("System {} of seed {:04}", self.system, self.seed.cast_unsigned())
    }

    /// A measure of how far the run has got, for comparing it with another.
    pub fn distance(&self) -> impl Ord + use<> {
        (self.system, self.checkpoint.stats.steps)
    }

    /// Whether this is the same run as `other`, and has got at least as far.
    fn continues(&self, other: &Self) -> bool {
        let is_same_run = self.seed == other.seed
            && self.started == other.started
            && (self.started.is_some()
                || (self.system, self.worlds_behind) == (other.system, other.worlds_behind)
                    && self.checkpoint.is_same_place(&other.checkpoint));
        is_same_run && self.distance() >= other.distance()
    }
}

impl Career {
    /// Keeps a mission that is no longer in hand, unless a checkpoint at least as far on is kept
    /// already. Returns whether it was kept.
    pub fn set_aside_mission(&mut self, resume: Resume) -> bool {
        let is_in_hand = self.resume.as_ref().is_some_and(|in_hand| in_hand.is_at(&resume));
        let has_farther = self.missions_set_aside.iter().any(|other| {
            other.mission == resume.mission
                && other.checkpoint.goals_done() > resume.checkpoint.goals_done()
        });
        if !resume.is_under_way() || is_in_hand || has_farther {
            return false;
        }
        self.missions_set_aside.retain(|other| other.mission != resume.mission);
        let checkpoint = resume.checkpoint.without_history();
        self.missions_set_aside.push(Resume { checkpoint, ..resume });
        true
    }

    /// Keeps an Expedition that is no longer in hand, unless a later state of it is kept already.
    /// Returns whether it was kept.
    pub fn set_aside_expedition(&mut self, run: SavedRun) -> bool {
        let mut kept = self.expedition.iter().chain(&self.expeditions_set_aside);
        if !run.is_under_way() || kept.any(|other| other.continues(&run)) {
            return false;
        }
        self.expeditions_set_aside.retain(|other| !run.continues(other));
        let checkpoint = run.checkpoint.without_history();
        self.expeditions_set_aside.push(SavedRun { checkpoint, ..run });
        true
    }
}
