//! `progress.toml`: missions, medals, upgrades, records, and the checkpoint to continue from.

mod merge;
mod records;
mod unfinished;
mod upgrades;
mod v1;
mod v2;
mod voyages;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bevy::prelude::*;
pub use records::{BestResults, MissionRecord, RecordClass, Score};
use serde::{Deserialize, Serialize};
use tidewell_content::{Catalog, FileError, StableId, StatModifiers};
use toml_edit::Item;
pub use unfinished::{Resume, SavedRun};
use v1::CareerV1;
use v2::CareerV2;
pub use voyages::{LogEntry, VoyageRecords};

use super::lenient::{self, LenientRead};
use super::save_file::{self, Format, LoadError};

/// The newest format that this build reads.
const VERSION: i64 = 3;

/// All that a player has earned, and what they have left part-way.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
#[serde(default)]
pub struct Career {
    /// The difficulty that the player has chosen, or `None` for the default.
    pub difficulty: Option<StableId>,
    /// The upgrades that have been bought.
    pub upgrades: BTreeSet<StableId>,
    /// The upgrades that have been found in secrets.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub found_upgrades: BTreeSet<StableId>,
    /// The upgrades that are owned, but have been left in the hangar's store.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub stored_upgrades: BTreeSet<StableId>,
    /// The pairs of traits that have been found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub pairs: BTreeSet<StableId>,
    /// The best score of each class of run, from when an Expedition had no fleet and no end.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub expedition_bests: BTreeMap<RecordClass, u32>,
    /// What the Expedition's voyages have earned.
    #[serde(skip_serializing_if = "VoyageRecords::is_blank")]
    pub voyages: VoyageRecords,
    /// The record of each mission, by id. One that this build does not know is kept all the same.
    pub missions: BTreeMap<StableId, MissionRecord>,
    /// The mission in hand, which Continue goes on with.
    pub resume: Option<Resume>,
    /// Other missions that were left part-way, with at most one checkpoint of each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missions_set_aside: Vec<Resume>,
    /// The Expedition in hand.
    pub expedition: Option<SavedRun>,
    /// Other Expeditions that were left part-way, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expeditions_set_aside: Vec<SavedRun>,
}

impl Career {
    /// The name of the career's file in the data folder.
    pub const FILE: &str = "progress.toml";

    /// The record of the mission with this id, if it has one.
    pub fn record(&self, id: &str) -> Option<&MissionRecord> {
        self.missions.get(&StableId::new(id))
    }

    /// The best score of this class by the Expedition's earlier rules.
    pub fn best_expedition(&self, class: &RecordClass) -> u32 {
        let rivals = self.expedition_bests.iter().filter(|(own, _)| own.counts_for(class));
        rivals.map(|(_, score)| *score).max().unwrap_or(0)
    }

    /// Keeps `score` if no Expedition of that class has scored more by the earlier rules.
    fn add_expedition_score(&mut self, class: RecordClass, score: u32) {
        if score > self.expedition_bests.get(&class).copied().unwrap_or(0) {
            self.expedition_bests.insert(class, score);
        }
    }

    /// Whether the mission has been won or skipped, which opens the one after it.
    pub fn has_passed(&self, id: &str) -> bool {
        self.record(id).is_some_and(|record| record.won || record.skipped)
    }

    /// The number of fish of this species that have been sheltered in the whole campaign.
    pub fn sheltered(&self, species: &str) -> u32 {
        let counts = self.missions.values().filter_map(|it| it.fish.get(&StableId::new(species)));
        counts.fold(0, |sum, it| sum.saturating_add(*it))
    }

    /// The chosen difficulty. Without one, it is the difficulty that changes nothing, or else the
    /// catalog's first.
    pub fn difficulty<'a>(&self, catalog: &'a Catalog) -> &'a StatModifiers {
        let all = &catalog.difficulties;
        let chosen = all.iter().find(|it| Some(it.id()) == self.difficulty);
        chosen.or(all.iter().find(|it| it.changes.is_empty())).unwrap_or(&all[0])
    }
}

impl Career {
    fn read(name: &str, text: &str) -> Result<LenientRead<Self>, LoadError> {
        let (document, problems) = lenient::parse_skipping_broken_lines(name, text)?;
        let version = lenient::item(document.as_item(), "version").and_then(Item::as_integer);
        if let Some(version) = version.filter(|version| *version > VERSION) {
            return Err(LoadError::newer(name, version));
        }
        if lenient::item(document.as_item(), "end").is_none() {
            return Err(LoadError::cut_off(name));
        }
        let first = || {
            let reading = lenient::read::<CareerV1>(name, &document);
            reading.map(|it| it.map(CareerV2::from).map(Self::from))
        };
        let second = || lenient::read::<CareerV2>(name, &document).map(|it| it.map(Self::from));
        let third = || lenient::read::<Self>(name, &document);
        let mut reading = match version {
            Some(..=1) => first()?,
            Some(2) => second()?,
            Some(_) => third()?,
            None => [second()?, first()?].into_iter().fold(third()?, |best, other| {
                std::cmp::min_by_key(best, other, LenientRead::misfits)
            }),
        };
        reading.problems.splice(..0, problems);
        Ok(reading)
    }
}

impl Format for Career {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), LoadError> {
        Self::read(name, text).map(|reading| (reading.value, reading.problems))
    }

    fn render(&self, old: Option<&str>) -> io::Result<String> {
        let mut table = toml::Table::try_from(self).map_err(io::Error::other)?;
        if let Some(Ok(old)) = old.map(|old| Self::read("", old)) {
            old.keep_unknown(&mut table);
        }
        table.retain(|key, _| !["version", "end"].contains(&key.to_lowercase().as_str()));
        save_file::render_whole(&table, VERSION)
    }
}
