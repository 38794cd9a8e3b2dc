//! Version 2 of `progress.toml`, which kept one set of records for every difficulty, helped or not.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tidewell_content::{Medal, MissionRevision, StableId};

use super::{BestResults, Career, MissionRecord, RecordClass, Resume, SavedRun, Score};

/// A career as version 2 of the file holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CareerV2 {
    pub difficulty: Option<StableId>,
    pub upgrades: BTreeSet<StableId>,
    pub expedition_best: u32,
    pub pair_expedition_best: u32,
    pub missions: BTreeMap<StableId, RecordV2>,
    /// The times and scores of runs that two have played. Their wins and medals are in `missions`.
    pub pair_missions: BTreeMap<StableId, RecordV2>,
    pub resume: Option<Resume>,
    pub expedition: Option<SavedRun>,
}

/// A mission's record as version 2 of the file holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RecordV2 {
    pub won: bool,
    pub skipped: bool,
    pub medals: BTreeSet<Medal>,
    pub best_seconds: BTreeMap<MissionRevision, u32>,
    pub best_scores: BTreeMap<MissionRevision, Score>,
    pub crews: BTreeSet<StableId>,
    pub fish: BTreeMap<StableId, u32>,
}

impl From<CareerV2> for Career {
    fn from(old: CareerV2) -> Self {
        let mut career = Self {
            difficulty: old.difficulty,
            upgrades: old.upgrades,
            resume: old.resume,
            expedition: old.expedition,
            ..Self::default()
        };
        let alone = (false, old.expedition_best, old.missions);
        let paired = (true, old.pair_expedition_best, old.pair_missions);
        for (is_pair, expedition_best, missions) in [alone, paired] {
            let class = RecordClass { difficulty: None, is_pair, is_assisted: false };
            career.add_expedition_score(class.clone(), expedition_best);
            for (id, record) in missions {
                career.missions.entry(id).or_default().keep_better(&record.upgraded(&class));
            }
        }
        career
    }
}

impl RecordV2 {
    fn upgraded(self, class: &RecordClass) -> MissionRecord {
        let Self { won, skipped, medals, best_seconds, best_scores, crews, fish } = self;
        let bests = BestResults { medals, seconds: best_seconds, scores: best_scores };
        let bests = (bests != BestResults::default()).then(|| (class.clone(), bests));
        MissionRecord {
            secrets: BTreeSet::new(),
            won,
            skipped,
            crews,
            fish,
            bests: bests.into_iter().collect(),
        }
    }
}
