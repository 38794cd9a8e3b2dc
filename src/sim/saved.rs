//! A checkpoint as it is kept between runs. It calls things by their stable ids, and is checked
//! against the mission when it is read, since either may have changed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tidewell_content::{
    Goal, GoalSite, Mission, MissionDef, MissionRevision, Patrol, Scene, SeaIndex, SeaList,
    StableId,
};
use tidewell_math::clock::Tick;
use tidewell_math::rails::BodyId;

use super::points::{Award, Ledger};
use super::saved_adrift::{SavedMotion, SavedSpaceProgress};
use super::{
    Checkpoint, CheckpointKind, Entry, Outcome, Progress, RunStats, SceneClocks, Session, Vitals,
};

/// No mission lasts a month of game time.
const LATEST_TICK: u32 = 60 * 60 * 60 * 24 * 30;

/// A [`Checkpoint`] as it is written to a save. `Key` picks a thing out of one of a sea's lists,
/// and `Goals` says which goals are done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    adrift: SavedSpaceProgress,
    fuel: f32,
    hull: f32,
    goals_done: Goals,
    /// Each thing in this list and those below is named with the id of its planet first.
    destroyed: Vec<(StableId, Key)>,
    rescued: Vec<(StableId, Key)>,
    lost: Vec<(StableId, Key)>,
    repelled: Vec<(StableId, Key)>,
    sheltered: Vec<((StableId, Key), u32)>,
    taken: Vec<(StableId, StableId)>,
    patrols_destroyed: Vec<StableId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    phases: Counts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    herded: Counts,
    /// Each scene whose cue has come, with the seconds since then.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scenes: Vec<(StableId, f32)>,
    /// How many fish of each school follow the players, all escorts together.
    escort: Counts,
    points: SavedLedger,
    fish_freed: u32,
    fuel_burned: f32,
    /// It is no checkpoint to play on from, but the state in which the mission was won.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_won: bool,
    /// The figures of the run at the time of the save.
    #[serde(rename = "tally", skip_serializing_if = "RunStats::is_blank")]
    pub stats: RunStats,
    /// The checkpoints that a player can go back to, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<SavedCheckpoint>,
}

/// A number for each of some things in one of the seas' lists.
type Counts = Vec<((StableId, StableId), u32)>;

/// A [`Ledger`] with stable ids in place of indexes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedLedger {
    earned: BTreeMap<Award, u32>,
    fish: Counts,
    wrecked_raiders: Counts,
    slammed_raiders: Counts,
    slammed: Vec<(StableId, StableId)>,
    flybys: Vec<StableId>,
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
            entry_across: None,
            aloft: None,
            adrift: SavedSpaceProgress::default(),
            fuel: self.fuel,
            hull: self.hull,
            goals_done: done.map(|index| id_at(&goals, index)).collect(),
            destroyed: things(SeaList::Enemies, self.destroyed),
            rescued: things(SeaList::Pods, self.rescued),
            lost: things(SeaList::Pods, self.lost),
            repelled: things(SeaList::Raids, self.repelled),
            sheltered: self.sheltered.into_iter().map(school).collect(),
            taken: Vec::new(),
            patrols_destroyed: Vec::new(),
            phases: Vec::new(),
            herded: Vec::new(),
            scenes: Vec::new(),
            escort: Vec::new(),
            points: SavedLedger::default(),
            fish_freed: self.fish_freed,
            fuel_burned: self.fuel_burned,
            is_won: false,
            stats: self.stats,
            earlier: Vec::new(),
        }
    }
}

impl SavedCheckpoint {
    /// Makes the saved form of `checkpoint`, which was reached in `mission`.
    pub fn new(checkpoint: &Checkpoint, stats: RunStats, mission: &Mission) -> Self {
        let Checkpoint { tick, arrival, vitals, progress, .. } = checkpoint;
        let body = |planet: BodyId| mission.system[planet].id();
        let thing = |list, it: &SeaIndex| {
            (body(it.planet), mission.sea(it.planet).ids(list).swap_remove(it.index))
        };
        let things =
            |list, all: &BTreeSet<SeaIndex>| all.iter().map(|it| thing(list, it)).collect();
        let (plunge, breach, entry) = match *arrival {
            CheckpointKind::Start | CheckpointKind::InOrbit(_) => (None, None, Entry::GENTLE),
            CheckpointKind::Plunge(planet, entry) => (Some(body(planet)), None, entry),
            CheckpointKind::InSea(planet, _) => (Some(body(planet)), None, Entry::GENTLE),
            CheckpointKind::Breach(planet) => (None, Some(body(planet)), Entry::GENTLE),
        };
        let goals = Goal::ids(&mission.goals).into_iter().enumerate();
        let done = goals.filter(|(index, _)| progress.has_reached(*index));
        let scenes = Scene::ids(&mission.scenes);
        let counts = |list, all: &BTreeMap<SeaIndex, u32>| -> Counts {
            all.iter().map(|(it, count)| (thing(list, it), *count)).collect()
        };
        let ledger = &progress.ledger;
        Self {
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
            adrift: SavedSpaceProgress::new(&progress.adrift, mission),
            fuel: vitals[0].fuel,
            hull: vitals[0].hull,
            goals_done: done.map(|(_, id)| id).collect(),
            destroyed: things(SeaList::Enemies, &progress.destroyed),
            rescued: things(SeaList::Pods, &progress.rescued),
            lost: things(SeaList::Pods, &progress.lost),
            repelled: things(SeaList::Raids, &progress.repelled),
            sheltered: counts(SeaList::Schools, &progress.sheltered),
            phases: counts(SeaList::Enemies, &progress.phases),
            herded: counts(SeaList::Herds, &progress.herded),
            scenes: progress
                .staged
                .ages
                .iter()
                .map(|(index, age)| (scenes[*index].clone(), *age))
                .collect(),
            escort: counts(SeaList::Schools, &checkpoint.whole_escort()),
            points: SavedLedger {
                earned: ledger.earned.clone(),
                fish: counts(SeaList::Schools, &ledger.fish),
                wrecked_raiders: counts(SeaList::Raids, &ledger.wrecked_raiders),
                slammed_raiders: counts(SeaList::Raids, &ledger.slammed_raiders),
                slammed: things(SeaList::Enemies, &ledger.slammed),
                flybys: ledger.flybys.iter().map(|it| body(*it)).collect(),
            },
            taken: things(SeaList::Pickups, &progress.taken),
            patrols_destroyed: progress
                .patrols_destroyed
                .iter()
                .map(|it| Patrol::ids(&mission.patrols).swap_remove(*it))
                .collect(),
            fish_freed: progress.fish_freed,
            fuel_burned: progress.fuel_burned,
            is_won: progress.outcome == Some(Outcome::Won),
            stats,
            earlier: (checkpoint.earlier.iter())
                .map(|earlier| Self::new(earlier, RunStats::default(), mission))
                .collect(),
        }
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
        let planet = |id: &StableId| {
            let mut seas = mission.system.iter().filter(|(_, body)| body.sea.is_some());
            seas.find(|(_, body)| body.id() == *id).map(|(planet, _)| planet)
        };
        let thing = |list, (body, id): &(StableId, StableId)| {
            let planet = planet(body)?;
            Some(SeaIndex { planet, index: id.place_in(&mission.sea(planet).ids(list))? })
        };
        let things = |list, all: &[_]| collect_found(all.iter().map(|it| thing(list, it)), changed);
        let counts = |list, all: &Counts| -> Option<BTreeMap<SeaIndex, u32>> {
            collect_found(all.iter().map(|(it, count)| Some((thing(list, it)?, *count))), changed)
        };
        let body = |id: &StableId| {
            mission.system.iter().find(|(_, it)| it.id() == *id).map(|(body, _)| body)
        };
        let ledger = Ledger {
            earned: self.points.earned.clone(),
            fish: counts(SeaList::Schools, &self.points.fish)?,
            wrecked_raiders: counts(SeaList::Raids, &self.points.wrecked_raiders)?,
            slammed_raiders: counts(SeaList::Raids, &self.points.slammed_raiders)?,
            slammed: things(SeaList::Enemies, &self.points.slammed)?,
            flybys: collect_found(self.points.flybys.iter().map(body), changed)?,
        };
        let escorts = vec![counts(SeaList::Schools, &self.escort)?];
        let sheltered = self.sheltered.iter().map(|(school, count)| {
            let school = thing(SeaList::Schools, school)?;
            Some((school, mission.sea(school.planet).schools[school.index].count.min(*count)))
        });
        let goals = Goal::ids(&mission.goals);
        let reached: BTreeSet<_> =
            collect_found(self.goals_done.iter().map(|id| id.place_in(&goals)), changed)?;
        let scenes = Scene::ids(&mission.scenes);
        let staged =
            self.scenes.iter().map(|(id, age)| Some((id.place_in(&scenes)?, age.max(0.0))));
        let mut progress = Progress {
            reached,
            staged: SceneClocks { ages: collect_found(staged, changed)? },
            phases: counts(SeaList::Enemies, &self.phases)?,
            herded: counts(SeaList::Herds, &self.herded)?,
            destroyed: things(SeaList::Enemies, &self.destroyed)?,
            rescued: things(SeaList::Pods, &self.rescued)?,
            lost: things(SeaList::Pods, &self.lost)?,
            repelled: things(SeaList::Raids, &self.repelled)?,
            sheltered: collect_found(sheltered, changed)?,
            taken: things(SeaList::Pickups, &self.taken)?,
            patrols_destroyed: collect_found(
                self.patrols_destroyed.iter().map(|id| id.place_in(&Patrol::ids(&mission.patrols))),
                changed,
            )?,
            fish_freed: self.fish_freed,
            fuel_burned: self.fuel_burned,
            ledger,
            adrift: self.adrift.restore(mission),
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

/// Collects the things that were looked up. If the mission has `changed`, those that are gone are
/// left out. Otherwise one that is missing makes the result `None`.
fn collect_found<T, All: FromIterator<T>>(
    things: impl Iterator<Item = Option<T>>,
    changed: bool,
) -> Option<All> {
    things.filter(|thing| thing.is_some() || !changed).collect()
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
