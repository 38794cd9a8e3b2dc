//! A checkpoint as it is kept between runs. It calls things by their stable ids, and is checked
//! against the mission when it is read, since either may have changed.

use crate::voyage::SavedVoyage;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tidewell_content::{Goal, GoalSite, Mission, MissionDef, MissionRevision, SeaList, StableId};
use tidewell_math::clock::Tick;

use super::lasting::{LastingState, SavedCounts, SavedThing, StableIds};
use super::saved_space::{SavedMotion, SavedSpaceProgress};
use super::{Checkpoint, Outcome, Progress};
use crate::core::Award;
use crate::{CheckpointKind, Entry, RunStats, Session, Vitals};

/// No mission lasts a month of game time.
const LATEST_TICK: u32 = 60 * 60 * 60 * 24 * 30;

/// A [`Checkpoint`] as it is written to a save. `Key` picks a thing out of one of a sea's lists,
/// and `Goals` says which goals are done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(
    default,
    bound(deserialize = "Key: Deserialize<'de> + Default, Goals: Deserialize<'de> + Default")
)]
pub struct SavedCheckpoint<Key = StableId, Goals = Vec<StableId>> {
    /// The revision of the mission on which it was reached, if that is known.
    course: Option<MissionRevision>,
    tick: u32,
    /// The planet that was plunged into or breached from. Neither means the start.
    plunge: Option<StableId>,
    breach: Option<StableId>,
    entry_speed: f32,
    entry_angle: f32,
    entry_across: Option<f32>,
    /// The ship's motion, if the checkpoint is in mid-crossing.
    aloft: Option<SavedMotion>,
    #[serde(skip_serializing_if = "SavedSpaceProgress::is_empty")]
    pub(crate) adrift: SavedSpaceProgress,
    fuel: f32,
    hull: f32,
    goals_done: Goals,
    /// Each thing in this list and those below is named with the id of its planet first.
    pub(crate) destroyed: Vec<(StableId, Key)>,
    pub(crate) rescued: Vec<(StableId, Key)>,
    pub(crate) lost: Vec<(StableId, Key)>,
    pub(crate) repelled: Vec<(StableId, Key)>,
    pub(crate) sheltered: Vec<((StableId, Key), u32)>,
    pub(crate) taken: Vec<SavedThing>,
    pub(crate) patrols_destroyed: Vec<StableId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) phases: SavedCounts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) herded: SavedCounts,
    /// Each scene whose cue has come, with the seconds since then.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) scenes: Vec<(StableId, f32)>,
    /// The planets whose secrets have been found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) secrets: Vec<StableId>,
    /// How many fish of each school follow the players, all escorts together.
    escort: SavedCounts,
    pub(crate) points: SavedLedger,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    /// The ids of the ships' fittings, in the order that they were taken.
    pub fittings: Vec<StableId>,
    /// The state of the voyage, if the mission has a fleet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voyage: Option<SavedVoyage>,
    pub(crate) fish_freed: u32,
    fuel_burned: f32,
    /// It is no checkpoint to play on from, but the state in which the mission was won.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_won: bool,
    /// The figures of the run at the time of the save.
    #[serde(rename = "tally", skip_serializing_if = "RunStats::is_blank")]
    pub stats: RunStats,
    /// The checkpoints that a player can go back to, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<SavedCheckpoint>,
}

/// A `Ledger` with stable ids in place of indexes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default)]
pub(crate) struct SavedLedger {
    pub(crate) earned: BTreeMap<Award, u32>,
    pub(crate) fish: SavedCounts,
    pub(crate) wrecked_raiders: SavedCounts,
    pub(crate) slammed_raiders: SavedCounts,
    pub(crate) slammed: Vec<SavedThing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) countered: SavedCounts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) countered_raiders: SavedCounts,
    pub(crate) flybys: Vec<StableId>,
}

/// A checkpoint as version 1 of `progress.toml` has it, with indexes for ids and a count of goals.
pub type IndexedCheckpoint = SavedCheckpoint<usize, usize>;

impl IndexedCheckpoint {
    /// Turns the indexes into stable ids. `mission` is as it was when this was saved. Where that is
    /// not known, or has nothing at an index, the index itself stands as the id.
    pub fn with_ids(self, mission: Option<&MissionDef>) -> SavedCheckpoint {
        let id_at =
            |ids: &[StableId], index| ids.get(index).cloned().unwrap_or(StableId::of_place(index));
        let thing = |list, (planet, index): (StableId, usize)| {
            let body = mission.and_then(|it| it.bodies.iter().find(|body| body.id() == planet));
            let ids = body.and_then(|body| Some(body.sea.as_ref()?.ids(list)));
            (planet, id_at(&ids.unwrap_or_default(), index))
        };
        let things = |list, all: Vec<_>| all.into_iter().map(|it| thing(list, it)).collect();
        let goals = mission.map_or(Vec::new(), |mission| Goal::ids(&mission.goals));
        let done = 0..self.goals_done.min(Goal::MOST + 1);
        let school = |(school, count)| (thing(SeaList::Schools, school), count);
        SavedCheckpoint {
            course: mission.map(MissionRevision::of),
            tick: self.tick,
            plunge: self.plunge,
            breach: self.breach,
            entry_speed: self.entry_speed,
            entry_angle: self.entry_angle,
            fuel: self.fuel,
            hull: self.hull,
            goals_done: done.map(|index| id_at(&goals, index)).collect(),
            destroyed: things(SeaList::Enemies, self.destroyed),
            rescued: things(SeaList::Pods, self.rescued),
            lost: things(SeaList::Pods, self.lost),
            repelled: things(SeaList::Raids, self.repelled),
            sheltered: self.sheltered.into_iter().map(school).collect(),
            fish_freed: self.fish_freed,
            fuel_burned: self.fuel_burned,
            stats: self.stats,
            ..SavedCheckpoint::default()
        }
    }
}

impl SavedCheckpoint {
    /// Makes the saved form of `checkpoint`, which was reached in `session`.
    pub fn new(checkpoint: &Checkpoint, stats: RunStats, session: &Session) -> Self {
        let Session { mission, catalog, .. } = session;
        let Checkpoint { tick, arrival, vitals, progress, .. } = checkpoint;
        let ids = StableIds { mission, catalog, has_changed: false };
        let body = |planet| ids.of_body(planet);
        let (plunge, breach, entry) = match *arrival {
            CheckpointKind::Start | CheckpointKind::InOrbit(_) => (None, None, Entry::GENTLE),
            CheckpointKind::Plunge(planet, entry) => (Some(body(planet)), None, entry),
            CheckpointKind::InSea(planet, _) => (Some(body(planet)), None, Entry::GENTLE),
            CheckpointKind::Breach(planet) => (None, Some(body(planet)), Entry::GENTLE),
        };
        let goals = Goal::ids(&mission.goals).into_iter().enumerate();
        let done = goals.filter(|(index, _)| progress.has_reached(*index));
        let mut saved = Self {
            course: Some(mission.course.clone()),
            tick: tick.0,
            plunge,
            breach,
            entry_speed: entry.speed,
            entry_angle: entry.angle,
            entry_across: entry.across,
            aloft: if let CheckpointKind::InOrbit(ship) = arrival {
                Some(SavedMotion::new(*ship))
            } else {
                None
            },
            fuel: vitals[0].fuel,
            hull: if mission.is_voyage() { checkpoint.soundest_hull() } else { vitals[0].hull },
            fittings: progress.fittings.iter().map(|id| StableId::new(&catalog[*id].id)).collect(),
            goals_done: done.map(|(_, id)| id).collect(),
            escort: ids.of_counts(SeaList::Schools, &checkpoint.whole_escort()),
            fuel_burned: progress.fuel_burned,
            is_won: progress.outcome == Some(Outcome::Won),
            stats,
            earlier: (checkpoint.earlier.iter())
                .map(|earlier| Self::new(earlier, RunStats::default(), session))
                .collect(),
            ..Self::default()
        };
        progress.wrecks.save(ids, &mut saved);
        progress.pods.save(ids, &mut saved);
        progress.repelled.save(ids, &mut saved);
        progress.herded.save(ids, &mut saved);
        progress.staged.save(ids, &mut saved);
        progress.taken.save(ids, &mut saved);
        progress.fish.save(ids, &mut saved);
        progress.secrets.save(ids, &mut saved);
        progress.ledger.save(ids, &mut saved);
        progress.adrift.save(ids, &mut saved);
        progress.voyage.save(ids, &mut saved);
        saved
    }

    /// The same, with no earlier checkpoints behind it. It takes far less room.
    pub fn without_history(self) -> Self {
        Self { earlier: Vec::new(), ..self }
    }

    /// Whether only the clock, the counts and the earlier checkpoints differ.
    pub fn is_same_place(&self, other: &Self) -> bool {
        let place = |it: &Self| Self { stats: RunStats::default(), ..it.clone() }.without_history();
        place(self) == place(other)
    }

    /// How many goals are done.
    pub fn goals_done(&self) -> usize {
        self.goals_done.len()
    }

    /// Whether this is the start of the mission, with no goal done.
    pub fn is_start(&self) -> bool {
        self.plunge.is_none()
            && self.breach.is_none()
            && self.aloft.is_none()
            && self.goals_done.is_empty()
    }

    /// Whether the mission is no longer as it was when this was reached.
    pub fn is_of_earlier_revision(&self, mission: &Mission) -> bool {
        self.course.as_ref().is_some_and(|course| *course != mission.course)
    }

    /// The checkpoint and the figures that were saved, or `None` if they do not fit the mission.
    pub fn restore(&self, session: &Session) -> Option<(Checkpoint, RunStats)> {
        let mission = &*session.mission;
        let changed = self.is_of_earlier_revision(mission);
        // A system that is generated differently has other worlds, whatever they are called.
        if changed && mission.is_voyage() {
            return None;
        }
        let ids = StableIds { mission, catalog: &session.catalog, has_changed: changed };
        let planet = |id| ids.find_sea(id);
        let escorts = vec![ids.find_counts(SeaList::Schools, &self.escort)?];
        let goals = Goal::ids(&mission.goals);
        let mut progress = Progress {
            reached: ids.collect(self.goals_done.iter().map(|id| id.place_in(&goals)))?,
            wrecks: LastingState::restore(self, ids)?,
            pods: LastingState::restore(self, ids)?,
            repelled: LastingState::restore(self, ids)?,
            herded: LastingState::restore(self, ids)?,
            staged: LastingState::restore(self, ids)?,
            taken: LastingState::restore(self, ids)?,
            fish: LastingState::restore(self, ids)?,
            secrets: LastingState::restore(self, ids)?,
            ledger: LastingState::restore(self, ids)?,
            adrift: LastingState::restore(self, ids)?,
            voyage: LastingState::restore(self, ids)?,
            fittings: self.known_fittings(&session.catalog),
            fuel_burned: self.fuel_burned,
            ..Progress::default()
        };
        let entry =
            Entry { speed: self.entry_speed, angle: self.entry_angle, across: self.entry_across };
        // Where the system has changed, a place in it means nothing.
        let arrival = match (&self.plunge, &self.breach, self.aloft.filter(|_| !changed)) {
            (Some(id), ..) => CheckpointKind::Plunge(planet(id)?, entry),
            (_, Some(id), _) => CheckpointKind::Breach(planet(id)?),
            (.., Some(ship)) => CheckpointKind::InOrbit(ship.restore()?),
            _ => CheckpointKind::Start,
        };
        if changed {
            progress.catch_up_with(arrival, session);
        }
        // With every goal that is left already done, the first tick wins it.
        let last = goals.len().checked_sub(1).filter(|_| changed);
        let next = (0..goals.len()).find(|goal| !progress.reached.contains(goal)).or(last);
        progress.goals_done = if self.is_won { goals.len() } else { next? };
        progress.outcome = self.is_won.then_some(Outcome::Won);
        let is_in_range =
            [self.fuel, self.hull, entry.angle / 91.0, entry.across.unwrap_or(0.0).abs()]
                .iter()
                .all(|it| (0.0..=1.0).contains(it))
                && [entry.speed, self.fuel_burned].iter().all(|it| (0.0..1e6).contains(it))
                && self.tick <= LATEST_TICK;
        let vitals = vec![Vitals { hull: self.hull, ..Vitals::new(self.fuel) }];
        // A run over two courses is a record on neither.
        let mut stats = self.stats;
        stats.partial |= changed && !self.is_start();
        let earlier = self.earlier.iter().filter(|it| !it.is_won);
        let earlier =
            earlier.filter_map(|it| Some(it.clone().without_history().restore(session)?.0));
        let (tick, earlier) = (Tick(self.tick), earlier.collect());
        is_in_range
            .then_some((Checkpoint { tick, arrival, vitals, escorts, progress, earlier }, stats))
    }
}

impl Progress {
    /// Skips the goals that a changed mission now puts before the saved plunge or breach, so that
    /// the player is not sent back for them.
    fn catch_up_with(&mut self, arrival: CheckpointKind, session: &Session) {
        let goals = &session.mission.goals;
        let is_at = |planet| move |goal: &Goal| goal.task.dive_site() == Some(planet);
        let (passed, left) = match arrival {
            CheckpointKind::Plunge(planet, _) => (goals.iter().position(is_at(planet)), None),
            CheckpointKind::Breach(planet) => {
                // One who left with work undone goes back to it, as they would have.
                let is_finished = |last: &usize| self.reached.range(last + 1..).next().is_some();
                (
                    goals.iter().rposition(is_at(planet)).filter(is_finished).map(|it| it + 1),
                    Some(planet),
                )
            }
            _ => (None, None),
        };
        let latest = self.reached.last().copied().unwrap_or(0);
        for (index, goal) in goals.iter().enumerate() {
            let is_elsewhere = goal.any_order && goal.task.dive_site() != left;
            let is_behind = index < passed.unwrap_or(0) && !is_elsewhere
                || index < latest && goal.task.site() == GoalSite::Space;
            if is_behind || self.reached.contains(&index) {
                self.skip(index, session);
            }
        }
    }
}
