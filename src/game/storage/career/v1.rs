//! Version 1 of `progress.toml`, which knew things by their titles and their places in lists.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tidewell_content::{Medal, MissionDef, MissionRevision, StableId};
use tidewell_sim::IndexedCheckpoint;

use super::Resume;
use super::v2::{CareerV2, RecordV2};

/// A career as version 1 of the file holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CareerV1 {
    /// The title of a difficulty or an upgrade was what is now its id.
    difficulty: Option<StableId>,
    upgrades: BTreeSet<StableId>,
    expedition_best: u32,
    missions: BTreeMap<StableId, RecordV1>,
    resume: Option<ResumeV1>,
}

/// A mission's record as version 1 of the file holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RecordV1 {
    won: bool,
    skipped: bool,
    best_seconds: Option<u32>,
    medals: BTreeSet<Medal>,
}

/// The mission in hand as version 1 of the file holds it.
#[derive(Deserialize)]
struct ResumeV1 {
    mission: StableId,
    #[serde(default)]
    seed: i64,
    checkpoint: IndexedCheckpoint,
}

impl From<CareerV1> for CareerV2 {
    fn from(old: CareerV1) -> Self {
        let record = |(id, old): (StableId, RecordV1)| {
            let best_seconds = old
                .best_seconds
                .map(|best| (MissionRevision::released(&id.to_string()), best))
                .into_iter()
                .collect();
            (
                id,
                RecordV2 {
                    won: old.won,
                    skipped: old.skipped,
                    medals: old.medals,
                    best_seconds,
                    ..RecordV2::default()
                },
            )
        };
        let resume = |ResumeV1 { mission, seed, checkpoint }| Resume {
            checkpoint: checkpoint.with_ids(MissionDef::released(&mission.to_string()).as_ref()),
            mission,
            seed,
            difficulty: None,
        };
        Self {
            difficulty: old.difficulty,
            upgrades: old.upgrades,
            expedition_best: old.expedition_best,
            missions: old.missions.into_iter().map(record).collect(),
            resume: old.resume.map(resume),
            ..Self::default()
        }
    }
}
