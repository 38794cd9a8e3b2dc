//! What has been won of each mission, and the best times, scores and medals of each kind of run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tidewell_content::{Medal, MissionRevision, Rank, StableId};

/// The conditions of a run. Only runs of one class compete for a record.
///
/// A file spells it as one word, such as `rough` or `normal-pair-assisted`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(from = "String", into = "String")]
pub struct RecordClass {
    /// The run's difficulty. It is `None` for a record from before version 3, which did not say,
    /// and which counts on every difficulty.
    pub difficulty: Option<StableId>,
    /// Whether two players took part.
    pub is_pair: bool,
    /// Whether the pilot, or an assist set easier than its default, helped the run.
    pub is_assisted: bool,
}

const ANY_DIFFICULTY: &str = "any";
const PAIR: &str = "-pair";
const ASSISTED: &str = "-assisted";

impl RecordClass {
    /// Whether a record of this class is one for a run of class `run` to beat.
    pub fn counts_for(&self, run: &Self) -> bool {
        self.holds_on_difficulty_of(run)
            && self.is_pair == run.is_pair
            && self.is_assisted == run.is_assisted
    }

    fn holds_on_difficulty_of(&self, run: &Self) -> bool {
        self.difficulty.is_none() || self.difficulty == run.difficulty
    }
}

impl Display for RecordClass {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let difficulty =
            self.difficulty.as_ref().map_or(ANY_DIFFICULTY.to_owned(), StableId::to_string);
        let pair = if self.is_pair { PAIR } else { "" };
        let assisted = if self.is_assisted { ASSISTED } else { "" };
        write!(out, "{difficulty}{pair}{assisted}")
    }
}

impl From<RecordClass> for String {
    fn from(class: RecordClass) -> Self {
        class.to_string()
    }
}

impl From<String> for RecordClass {
    fn from(word: String) -> Self {
        let unassisted = word.trim_end_matches(ASSISTED);
        let difficulty = unassisted.trim_end_matches(PAIR);
        Self {
            difficulty: (difficulty != ANY_DIFFICULTY).then(|| StableId::new(difficulty)),
            is_pair: difficulty != unassisted,
            is_assisted: unassisted != word,
        }
    }
}

/// All that a player has done in one mission of the campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default)]
pub struct MissionRecord {
    /// Whether the mission has ever been won.
    pub won: bool,
    /// Whether the mission was skipped, and has not been won.
    pub skipped: bool,
    /// The pods that have been brought home in a win, by name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub crews: BTreeSet<StableId>,
    /// The planets whose secrets have been found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub secrets: BTreeSet<StableId>,
    /// The most of each species that one win has sheltered.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fish: BTreeMap<StableId, u32>,
    /// The medals, times and scores of each class of run.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bests: BTreeMap<RecordClass, BestResults>,
}

/// The best that runs of one class have done in one mission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default)]
pub struct BestResults {
    /// The medals that these runs have earned.
    pub medals: BTreeSet<Medal>,
    /// The best time on each course that the mission has had, in seconds of the player's time.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seconds: BTreeMap<MissionRevision, u32>,
    /// The best score on each course that the mission has had.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<MissionRevision, Score>,
}

/// The points of a win, and the rank that they earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Score {
    /// The total points of the win.
    pub points: u32,
    /// The rank that those points earned.
    pub rank: Rank,
}

impl MissionRecord {
    /// Every medal that any win has earned. Each pays salvage.
    pub fn medals(&self) -> BTreeSet<Medal> {
        self.bests.values().flat_map(|bests| &bests.medals).copied().collect()
    }

    /// Whether one or two players have earned `medal` with no help, on the difficulty of `class`.
    pub fn has_unassisted(&self, medal: Medal, class: &RecordClass) -> bool {
        self.bests.iter().any(|(own, bests)| {
            !own.is_assisted && own.holds_on_difficulty_of(class) && bests.medals.contains(&medal)
        })
    }

    /// What a run of this class has to beat.
    pub fn bests_for(&self, class: &RecordClass) -> BestResults {
        let mut all = BestResults::default();
        for (_, bests) in self.bests.iter().filter(|(own, _)| own.counts_for(class)) {
            all.keep_better(bests);
        }
        all
    }

    /// Merges `other` into this record, keeping any win, all crews and the better of each result. A
    /// win clears `skipped`.
    pub(super) fn keep_better(&mut self, other: &Self) {
        self.won |= other.won;
        self.skipped = (self.skipped || other.skipped) && !self.won;
        self.crews.extend(other.crews.iter().cloned());
        self.secrets.extend(other.secrets.iter().cloned());
        other.fish.iter().for_each(|(species, fish)| self.add_fish(species.clone(), *fish));
        for (class, bests) in &other.bests {
            self.bests.entry(class.clone()).or_default().keep_better(bests);
        }
    }

    /// Keeps `fish` if no win has sheltered more of that species.
    pub fn add_fish(&mut self, species: StableId, fish: u32) {
        let most = self.fish.entry(species).or_default();
        *most = fish.max(*most);
    }
}

impl BestResults {
    /// The best time on the mission as it is now.
    pub fn seconds_on(&self, current: &MissionRevision) -> Option<u32> {
        let times = self.seconds.iter().filter(|(course, _)| course.holds_on(current));
        times.map(|(_, best)| *best).min()
    }

    /// The best time from before the mission was changed.
    pub fn seconds_before(&self, current: &MissionRevision) -> Option<u32> {
        let times = self.seconds.iter().filter(|(course, _)| !course.holds_on(current));
        times.map(|(_, best)| *best).min()
    }

    /// Keeps `score` if there is no better one on that course.
    pub fn add_score(&mut self, course: MissionRevision, score: Score) {
        let best = self.scores.entry(course).or_insert(score);
        *best = score.max(*best);
    }

    /// Keeps `seconds` if there is no better time on that course.
    pub fn add_time(&mut self, course: MissionRevision, seconds: u32) {
        let best = self.seconds.entry(course).or_insert(seconds);
        *best = seconds.min(*best);
    }

    fn keep_better(&mut self, other: &Self) {
        self.medals.extend(&other.medals);
        other.seconds.iter().for_each(|(course, best)| self.add_time(course.clone(), *best));
        other.scores.iter().for_each(|(course, best)| self.add_score(course.clone(), *best));
    }
}
