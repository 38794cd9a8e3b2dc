//! `progress.toml`: missions, medals, upgrades, records, and the checkpoint to continue from.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::career_v1::CareerV1;
use super::save_file::{self, Fault, Format};
use crate::content::{Catalog, Course, FileError, Medal, StableId, StatModifiers};
use crate::sim::SavedCheckpoint;

/// The newest format that this build reads.
const VERSION: i64 = 2;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub difficulty: Option<StableId>,
    pub upgrades: BTreeSet<StableId>,
    pub expedition_best: u32,
    /// By id. One that this build does not know is kept all the same.
    pub missions: BTreeMap<String, MissionRecord>,
    pub resume: Option<Resume>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MissionRecord {
    pub won: bool,
    pub skipped: bool,
    pub medals: BTreeSet<Medal>,
    /// Of the player's time, on each course that the mission has had.
    pub best_seconds: BTreeMap<Course, u32>,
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

    /// Keeps `seconds` if there is no better time on that course.
    pub fn add_time(&mut self, course: Course, seconds: u32) {
        let best = self.best_seconds.entry(course).or_insert(seconds);
        *best = seconds.min(*best);
    }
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
    pub const FILE: &str = "progress.toml";

    /// Becomes `newer`, but keeps every win, medal and record that it has itself.
    pub fn catch_up(&mut self, newer: Self) {
        let older = std::mem::replace(self, newer);
        self.expedition_best = self.expedition_best.max(older.expedition_best);
        for (id, old) in older.missions {
            let record = self.missions.entry(id).or_default();
            record.won |= old.won;
            record.skipped = (record.skipped || old.skipped) && !record.won;
            old.best_seconds.into_iter().for_each(|(course, best)| record.add_time(course, best));
            record.medals.extend(old.medals);
        }
    }

    /// Whether the mission after this one is open.
    pub fn has_passed(&self, id: &str) -> bool {
        self.missions.get(id).is_some_and(|record| record.won || record.skipped)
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

impl Format for Career {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), Fault> {
        let career = match save_file::version(name, text, VERSION)? {
            ..=1 => save_file::parse_whole::<CareerV1>(name, text)?.into(),
            _ => save_file::parse_whole(name, text)?,
        };
        Ok((career, Vec::new()))
    }

    fn render(&self, _: Option<&str>) -> io::Result<String> {
        save_file::render_whole(self, VERSION)
    }
}
