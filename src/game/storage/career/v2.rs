//! Version 2 of `progress.toml`, which kept one set of records for every difficulty, helped or not.

use std::collections::{BTreeMap, BTreeSet};
use tidewell_sim::SavedCheckpoint;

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
    pub expedition: Option<RunV2>,
}

/// An Expedition as version 2 of the file holds it: one world after another, with no systems.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RunV2 {
    seed: i64,
    /// The number of the current world, from 1.
    world: u32,
    /// Which of several worlds that was. None of them is generated any more.
    #[serde(rename = "route")]
    _route: u8,
    upgrades: Vec<StableId>,
    /// The score of the earlier worlds.
    banked: u32,
    hull: f32,
    partner_hull: Option<f32>,
    checkpoint: SavedCheckpoint,
}

impl RunV2 {
    /// So many of its worlds stand for one system.
    const WORLDS_IN_SYSTEM: u32 = 5;
    /// The score for the largest crew that a pod could hold. The file does not say how large each was.
    const POD_SCORE: u32 = 500;
    /// The score for winning a world, times its number.
    const WORLD_SCORE: u32 = 500;
    /// So many fish scored 1.
    const FISH_PER_POINT: u32 = 10;

    fn score(&self) -> u32 {
        let here = &self.checkpoint;
        let parts = [
            (here.pods_saved() as u32).saturating_mul(Self::POD_SCORE),
            here.fish_saved() / Self::FISH_PER_POINT,
            self.world.saturating_mul(Self::WORLD_SCORE * u32::from(here.is_won)),
        ];
        parts.into_iter().fold(self.banked, u32::saturating_add)
    }
}

impl From<RunV2> for SavedRun {
    fn from(old: RunV2) -> Self {
        let worlds_won = old.world.saturating_sub(u32::from(!old.checkpoint.is_won));
        Self {
            seed: old.seed,
            system: worlds_won / RunV2::WORLDS_IN_SYSTEM + 1,
            tier: 1,
            worlds_behind: Some(worlds_won % RunV2::WORLDS_IN_SYSTEM),
            hull: old.hull,
            partner_hull: old.partner_hull,
            checkpoint: SavedCheckpoint::with_points(old.score(), old.checkpoint.stats),
            upgrades: old.upgrades,
            ..Self::default()
        }
    }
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
            expedition: old.expedition.map(SavedRun::from),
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
