//! What a player's voyages have earned: best scores, tiers, ships, the catalogue and the log.

use crate::storage::RecordClass;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use tidewell_content::{Catalog, ShipDef, StableId};

/// The most voyages that the log keeps.
const MOST_LOGGED: usize = 30;

/// All that lasts from one voyage to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct VoyageRecords {
    /// How many voyages have been begun.
    pub begun: u32,
    /// The highest tier that has been won, or 0.
    pub tier_won: u32,
    /// The latest day whose voyage has been tried, counted from the start of Unix time.
    pub latest_day: u32,
    /// The ships that deeds have unlocked.
    pub ships: BTreeSet<StableId>,
    /// The fittings that have been offered.
    pub fittings: BTreeSet<StableId>,
    /// The chance meetings that have happened.
    pub meetings: BTreeSet<StableId>,
    /// The pieces of sea that have been dived.
    pub pieces: BTreeSet<StableId>,
    /// The best score of each class of run.
    pub bests: BTreeMap<RecordClass, u32>,
    /// The latest voyages, oldest first.
    pub log: Vec<LogEntry>,
}

/// One voyage, as the log keeps it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct LogEntry {
    /// When it began, in microseconds of Unix time.
    pub started: i64,
    /// The seed's bits, since TOML's whole numbers are signed.
    pub seed: i64,
    /// Its tier, from 1.
    pub tier: u32,
    /// The ship that it was made in.
    pub ship: Option<StableId>,
    /// The day whose one try it was, if it was that.
    pub day: Option<u32>,
    /// The system that it got to, from 1.
    pub system: u32,
    /// Whether it crossed enough systems to be won.
    pub is_won: bool,
    /// The body at which the ship was wrecked, if it was.
    pub wrecked_at: Option<StableId>,
    /// How many worlds it reached before the fleet.
    pub worlds: u32,
    /// Its points.
    pub score: u32,
    /// Its fittings, in the order that they were taken.
    pub fittings: Vec<StableId>,
}

impl VoyageRecords {
    /// Whether there is nothing to save.
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The highest tier that can be chosen.
    pub fn highest_open_tier(&self, catalog: &Catalog) -> u32 {
        self.tier_won.saturating_add(1).min(catalog.tiers.len() as u32)
    }

    /// Whether `ship` can be chosen.
    pub fn has_ship(&self, ship: &ShipDef) -> bool {
        ship.deed.is_none() || self.ships.contains(&ship.id)
    }

    /// The score that a voyage of this class has to beat.
    pub fn best(&self, class: &RecordClass) -> u32 {
        self.bests.get(class).copied().unwrap_or(0)
    }

    /// Keeps `score` if no voyage of that class has scored more.
    pub fn add_score(&mut self, class: RecordClass, score: u32) {
        if score > self.best(&class) {
            self.bests.insert(class, score);
        }
    }

    /// Writes `entry` into the log, in place of an earlier state of the same voyage.
    pub fn add_to_log(&mut self, entry: LogEntry) {
        let distance = |it: &LogEntry| (it.system, it.score);
        match self.log.iter_mut().find(|it| (it.started, it.seed) == (entry.started, entry.seed)) {
            Some(earlier) if distance(earlier) <= distance(&entry) => *earlier = entry,
            Some(_) => {}
            None => self.log.push(entry),
        }
        self.log.sort_by_key(|it| it.started);
        self.log.drain(..self.log.len().saturating_sub(MOST_LOGGED));
    }

    /// Takes in the records of another copy of the game.
    pub(super) fn keep_better(&mut self, other: &Self) {
        self.begun = self.begun.max(other.begun);
        self.tier_won = self.tier_won.max(other.tier_won);
        self.latest_day = self.latest_day.max(other.latest_day);
        self.ships.extend(other.ships.iter().cloned());
        self.fittings.extend(other.fittings.iter().cloned());
        self.meetings.extend(other.meetings.iter().cloned());
        self.pieces.extend(other.pieces.iter().cloned());
        other.bests.iter().for_each(|(class, score)| self.add_score(class.clone(), *score));
        other.log.iter().for_each(|entry| self.add_to_log(entry.clone()));
    }
}
