//! `progress.toml`: missions, medals, upgrades, records, and the checkpoint to continue from.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use toml_edit::Item;

use super::career_v1::CareerV1;
use super::lenient::{self, Reading};
use super::save_file::{self, Fault, Format, Merge};
use crate::content::{Catalog, Course, FileError, Medal, Rank, StableId, StatModifiers};
use crate::sim::SavedCheckpoint;

/// The newest format that this build reads.
const VERSION: i64 = 2;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub difficulty: Option<StableId>,
    pub upgrades: BTreeSet<StableId>,
    pub expedition_best: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pair_expedition_best: Option<u32>,
    /// By id. One that this build does not know is kept all the same.
    pub missions: BTreeMap<StableId, MissionRecord>,
    /// The times and scores of runs that two have played. Their wins and medals are in `missions`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pair_missions: BTreeMap<StableId, MissionRecord>,
    pub resume: Option<Resume>,
    /// The Expedition in hand.
    pub expedition: Option<SavedRun>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MissionRecord {
    pub won: bool,
    pub skipped: bool,
    pub medals: BTreeSet<Medal>,
    /// Of the player's time, on each course that the mission has had.
    pub best_seconds: BTreeMap<Course, u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub best_scores: BTreeMap<Course, Score>,
    /// The pods that have been brought home in a win, by name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub crews: BTreeSet<StableId>,
    /// The most of each species that one win has sheltered.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fish: BTreeMap<StableId, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    pub rank: Rank,
}

impl MissionRecord {
    pub fn best_on(&self, current: &Course) -> Option<u32> {
        self.best_seconds
            .iter()
            .filter(|(course, _)| course.holds_on(current))
            .map(|(_, best)| *best)
            .min()
    }

    pub fn best_before(&self, current: &Course) -> Option<u32> {
        self.best_seconds
            .iter()
            .filter(|(course, _)| !course.holds_on(current))
            .map(|(_, best)| *best)
            .min()
    }

    fn keep_better(&mut self, other: &Self) {
        self.won |= other.won;
        self.skipped = (self.skipped || other.skipped) && !self.won;
        other.best_seconds.iter().for_each(|(course, best)| self.add_time(course.clone(), *best));
        other.best_scores.iter().for_each(|(course, best)| self.add_score(course.clone(), *best));
        self.medals.extend(&other.medals);
        self.crews.extend(other.crews.iter().cloned());
        other.fish.iter().for_each(|(species, fish)| self.add_fish(species.clone(), *fish));
    }

    /// Keeps `score` if there is no better one on that course.
    pub fn add_score(&mut self, course: Course, score: Score) {
        let best = self.best_scores.entry(course).or_insert(score);
        *best = score.max(*best);
    }

    /// Keeps `fish` if no win has sheltered more of that species.
    pub fn add_fish(&mut self, species: StableId, fish: u32) {
        let most = self.fish.entry(species).or_default();
        *most = fish.max(*most);
    }

    /// Keeps `seconds` if there is no better time on that course.
    pub fn add_time(&mut self, course: Course, seconds: u32) {
        let best = self.best_seconds.entry(course).or_insert(seconds);
        *best = seconds.min(*best);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    /// Only ever compared with the campaign's ids.
    pub mission: StableId,
    /// The seed's bits, since TOML's whole numbers are signed.
    #[serde(default)]
    pub seed: i64,
    pub checkpoint: SavedCheckpoint,
}

/// A world of an Expedition, and what the earlier ones left to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// The seed's bits.
    pub seed: i64,
    pub world: u32,
    pub route: u8,
    pub upgrades: Vec<StableId>,
    /// The score of the earlier worlds.
    pub banked: u32,
    /// As it was when the run was left, since leaving must not mend it.
    pub hull: f32,
    pub checkpoint: SavedCheckpoint,
}

impl Career {
    pub const FILE: &str = "progress.toml";

    pub fn record(&self, id: &str) -> Option<&MissionRecord> {
        self.missions.get(&StableId::new(id))
    }

    /// With the times and scores of two players, or of one.
    pub fn record_of(&self, id: &str, is_pair: bool) -> MissionRecord {
        let shared = self.record(id).cloned().unwrap_or_default();
        if !is_pair {
            return shared;
        }
        let own = self.pair_missions.get(&StableId::new(id)).cloned().unwrap_or_default();
        MissionRecord { best_seconds: own.best_seconds, best_scores: own.best_scores, ..shared }
    }

    pub fn best_expedition(&self, is_pair: bool) -> u32 {
        if is_pair { self.pair_expedition_best.unwrap_or(0) } else { self.expedition_best }
    }

    /// Whether the mission after this one is open.
    pub fn has_passed(&self, id: &str) -> bool {
        self.record(id).is_some_and(|record| record.won || record.skipped)
    }

    /// In all the campaign.
    pub fn sheltered(&self, species: &str) -> u32 {
        let counts = self.missions.values().filter_map(|it| it.fish.get(&StableId::new(species)));
        counts.fold(0, |sum, it| sum.saturating_add(*it))
    }

    pub fn fitted<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = &'a StatModifiers> {
        catalog.upgrades.iter().filter(|upgrade| self.upgrades.contains(&upgrade.id()))
    }

    /// What is left to spend. It is worked out, never stored, so none can be lost.
    pub fn salvage(&self, catalog: &Catalog) -> u32 {
        let earned = self.missions.values().map(|it| u32::from(it.won) + it.medals.len() as u32);
        earned.sum::<u32>().saturating_sub(self.fitted(catalog).map(|upgrade| upgrade.cost).sum())
    }

    pub fn difficulty<'a>(&self, catalog: &'a Catalog) -> &'a StatModifiers {
        let all = &catalog.difficulties;
        let chosen = all.iter().find(|it| Some(it.id()) == self.difficulty);
        chosen.or(all.iter().find(|it| it.changes.is_empty())).unwrap_or(&all[0])
    }
}

impl Resume {
    pub fn is_of(&self, id: &str) -> bool {
        self.mission == StableId::new(id)
    }

    /// Whether only the clock and the counts differ.
    fn is_at(&self, other: &Self) -> bool {
        let mut same = other.clone();
        same.checkpoint.stats = self.checkpoint.stats;
        *self == same
    }
}

impl Merge for Career {
    fn take_changes(&mut self, now: &Self, before: &Self) {
        // These only ever get better, so the best of both is right.
        self.expedition_best = self.expedition_best.max(now.expedition_best);
        self.pair_expedition_best = self.pair_expedition_best.max(now.pair_expedition_best);
        for (stored, own) in
            [(&mut self.missions, &now.missions), (&mut self.pair_missions, &now.pair_missions)]
        {
            own.iter().for_each(|(id, own)| stored.entry(id.clone()).or_default().keep_better(own));
        }
        if now.expedition != before.expedition {
            self.expedition.clone_from(&now.expedition);
        }
        if now.difficulty != before.difficulty {
            self.difficulty.clone_from(&now.difficulty);
        }
        self.upgrades.retain(|id| now.upgrades.contains(id) || !before.upgrades.contains(id));
        self.upgrades.extend(now.upgrades.difference(&before.upgrades).cloned());

        let is_at = |a: &Option<Resume>, b: &Option<Resume>| {
            a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| a.is_at(b))
        };
        let is_anothers = self.resume.as_ref().is_some_and(|it| !it.checkpoint.is_start())
            && !is_at(&self.resume, &before.resume);
        // Another copy's checkpoint gives way only to one that was reached since.
        let has_reached = now.resume.as_ref().is_some_and(|it| !it.checkpoint.is_start())
            && !is_at(&now.resume, &before.resume);
        let has_won_it = now.resume.is_none()
            && self
                .resume
                .as_ref()
                .zip(before.resume.as_ref())
                .is_some_and(|(a, b)| a.mission == b.mission);
        if now.resume != before.resume && (!is_anothers || has_reached || has_won_it) {
            self.resume.clone_from(&now.resume);
        }
    }
}

impl Career {
    fn read(name: &str, text: &str) -> Result<Reading<Self>, Fault> {
        let (document, problems) = lenient::mend(name, text)?;
        let version = lenient::item(document.as_item(), "version").and_then(Item::as_integer);
        if let Some(version) = version.filter(|version| *version > VERSION) {
            return Err(Fault::newer(name, version));
        }
        if lenient::item(document.as_item(), "end").is_none() {
            return Err(Fault::cut_off(name));
        }
        let first = || lenient::read::<CareerV1>(name, &document).map(|it| it.map(Self::from));
        let second = || lenient::read::<Self>(name, &document);
        let mut reading = match version {
            Some(..=1) => first()?,
            Some(_) => second()?,
            None => std::cmp::min_by_key(second()?, first()?, |it| it.problems.len()),
        };
        reading.problems.splice(..0, problems);
        Ok(reading)
    }
}

impl Format for Career {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), Fault> {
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
