//! What has been done, which goal is next, and whether the mission is over.

mod checkpoint;
mod lasting;
mod load;
mod rules;
mod saved;
mod saved_cargo;
mod saved_space;
mod space;
mod tide;

use crate::voyage::Voyage;
use std::collections::BTreeSet;
use tidewell_content::FittingId;

use bevy::prelude::*;
pub use checkpoint::Checkpoint;
pub(crate) use lasting::{LastingState, SavedCounts, StableIds};
pub(crate) use rules::{CheckpointRule, CheckpointRules};
pub use saved::{IndexedCheckpoint, SavedCheckpoint};
pub use space::{Ice, SalvagePiece, SpaceProgress, StrayFate, settled_orbit};
pub use tide::{held_tide, sea_level};
use tidewell_content::{Goal, GoalSite, Medal, Mission, SeaIndex, Task};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_math::rails::BodyId;

use crate::RunStats;
use crate::combat::Wrecks;
use crate::goals::TaskRules;
use crate::ocean::{FoundSecrets, HerdLegs, PodFates, RepelledRaids, SavedFish, TakenPickups};
use crate::points::Ledger;
use crate::space::SpaceObjective;

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Outcome {
    /// Every goal was reached.
    Won,
    /// The hull gave out, or a pod that a goal needs did.
    Lost,
}

/// What has been done in the mission. A retry puts it back to what it was at the checkpoint.
///
/// Each feature that keeps anything has a type of its own here, which says how it is saved.
#[derive(Resource, Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Progress {
    /// How many goals are done, which is the index of the current one.
    pub goals_done: usize,
    /// The enemies that stay destroyed.
    pub wrecks: Wrecks,
    /// The pods in the seas that have been rescued or lost.
    pub pods: PodFates,
    /// The raids whose every wave has been defeated.
    pub repelled: RepelledRaids,
    /// How far each herd has swum.
    pub herded: HerdLegs,
    /// How long ago each scene's cue came.
    pub staged: crate::SceneClocks,
    /// The pickups that the mission placed and that have been collected.
    pub taken: TakenPickups,
    /// The fish that have been sheltered or set free.
    pub fish: SavedFish,
    /// The seas whose secrets have been found.
    pub secrets: FoundSecrets,
    /// All the fuel that has been burned, in tanks.
    pub fuel_burned: f32,
    /// The points that have been earned.
    pub ledger: Ledger,
    /// What has become of the things in space.
    pub adrift: SpaceProgress,
    /// The fittings that the ships have, in the order that they were taken.
    pub fittings: Vec<FittingId>,
    /// The state of the voyage, if the mission has a fleet.
    pub voyage: Voyage,
    /// A later goal that is being done first, because the ship is in its sea.
    pub detour: Option<usize>,
    /// Goals that are done whatever their rules say now, by index.
    pub(crate) reached: BTreeSet<usize>,
    /// The current goal's own systems have found that it can no longer be done.
    pub(crate) is_forfeit: bool,
    /// How the mission ended, or `None` while it goes on.
    pub outcome: Option<Outcome>,
}

impl Progress {
    /// The index of the current goal: the detour if there is one, or else the first that is not
    /// done.
    pub fn goal_index(&self) -> usize {
        self.detour.unwrap_or(self.goals_done)
    }

    /// The current goal, or `None` once all are done.
    pub fn goal<'a>(&self, mission: &'a Mission) -> Option<&'a Goal> {
        mission.goals.get(self.goal_index())
    }

    /// What the current goal asks for, or `None` once all are done.
    pub fn task<'a>(&self, mission: &'a Mission) -> Option<&'a Task> {
        self.goal(mission).map(|goal| &goal.task)
    }

    /// The body at which the current goal lies.
    pub fn destination(&self, mission: &Mission) -> Option<BodyId> {
        let task = self.task(mission)?;
        let objective = self.objective(mission).map(|it| it.hub(mission));
        let carrier = mission.system.carrier().filter(|_| matches!(task, Task::Dock(_)));
        // A voyage leaves the choice to the player, for as long as there is one.
        let only_world =
            mission.flagship_world().filter(|_| self.voyage.worlds_to_visit(mission).count() == 1);
        objective.or(carrier).or(task.dive_site()).or(only_world)
    }

    /// What the current goal needs the ship to fly to next, if that is not a sea or a dock.
    pub fn objective(&self, mission: &Mission) -> Option<SpaceObjective> {
        self.task(mission)?.rules().objective(self, mission)
    }

    /// Whether the current goal is somewhere other than the sea of `planet`.
    pub fn must_leave(&self, mission: &Mission, planet: BodyId) -> bool {
        self.task(mission)
            .is_some_and(|task| ![GoalSite::AnySea, GoalSite::Sea(planet)].contains(&task.site()))
    }

    /// What the debrief says of a goal that can no longer be done, if there is one.
    pub fn failure(&self, mission: &Mission) -> Option<&'static str> {
        // A voyage passes over a goal that has failed.
        if mission.is_voyage() {
            return None;
        }
        let failed = self.tasks_left(mission).find(|task| task.rules().has_failed(self, mission));
        let failed = failed.or(self.task(mission).filter(|_| self.is_forfeit));
        failed.map(|task| task.rules().failure())
    }

    /// How many people have been rescued, in the seas and in space.
    pub fn crew_saved(&self, mission: &Mission) -> u32 {
        let raised =
            self.pods.rescued.iter().map(|pod| mission.sea(pod.planet).pods[pod.index].crew);
        raised.chain(self.adrift.caught_crews(mission)).sum()
    }

    /// The name of each pod whose crew has been rescued, in the seas and in space.
    pub fn pods_saved<'a>(&'a self, mission: &'a Mission) -> impl Iterator<Item = &'a str> {
        let raised =
            self.pods.rescued.iter().map(|pod| &mission.sea(pod.planet).pods[pod.index].name);
        let caught = mission.each_stray().filter(|(id, stray)| {
            stray.kind.crew() > 0 && self.adrift.fate(*id) == Some(StrayFate::Taken)
        });
        raised.chain(caught.map(|(_, stray)| &stray.name)).map(String::as_str)
    }

    /// Whether the tank has to last through a sea that will not fill it.
    pub fn has_brine_ahead(&self, mission: &Mission) -> bool {
        self.tasks_left(mission).filter_map(Task::dive_site).any(|planet| mission.sea(planet).brine)
    }

    /// The phase that `boss` is in, counted from 0.
    pub fn phase(&self, boss: SeaIndex) -> usize {
        self.wrecks.phases.get(&boss).map_or(0, |it| *it as usize)
    }

    /// Whether a goal wants this pod taken somewhere, so that the surface does not rescue it.
    pub fn is_cargo(&self, pod: SeaIndex, mission: &Mission) -> bool {
        self.tasks_left(mission).any(|task| task.rules().cargo() == Some(pod))
    }

    /// Returns whether the goal at index `goal` has been passed, or is marked as reached.
    pub(crate) fn has_reached(&self, goal: usize) -> bool {
        goal < self.goals_done || self.reached.contains(&goal)
    }

    /// Leaves things as doing a goal would, for starting after it.
    pub(crate) fn skip(&mut self, goal: usize, session: &crate::Session) {
        self.reached.insert(goal);
        session.mission.goals[goal].task.rules().skip(self, session);
        self.staged.skip(&session.mission, goal);
    }

    /// How many fish are in sanctuaries, on all the planets.
    pub fn fish_saved(&self) -> u32 {
        self.fish.sheltered.values().sum()
    }

    /// The medals that the mission would earn if it were won now.
    pub fn medals(&self, mission: &Mission, stats: &RunStats) -> Vec<Medal> {
        let earned = |medal: &Medal| {
            mission.par.filter(|_| !stats.partial).is_some_and(|par| match medal {
                Medal::Fuel => self.fuel_burned <= par.fuel,
                Medal::Time => stats.steps / TICKS_PER_SECOND <= par.seconds,
                Medal::Lives => self.crew_saved(mission) == mission.crew(),
            })
        };
        Medal::ALL.into_iter().filter(earned).collect()
    }

    /// How many fish are in the sanctuary of `planet`.
    pub fn sheltered_on(&self, planet: BodyId) -> u32 {
        let here = self.fish.sheltered.iter().filter(|(school, _)| school.planet == planet);
        here.map(|(_, count)| count).sum()
    }

    /// Iterates over the tasks of the mission's goals, from the first that is not done.
    pub(crate) fn tasks_left<'a>(&self, mission: &'a Mission) -> impl Iterator<Item = &'a Task> {
        mission.goals.iter().skip(self.goals_done).map(|goal| &goal.task)
    }

    /// Whether the goal is an enemy that comes to the ship, so that there is no course to plot.
    pub fn is_fight_in_space(&self, mission: &Mission) -> bool {
        matches!(self.task(mission), Some(Task::Intercept(_)))
    }

    /// What a checkpoint keeps when a goal is reached in a dive that began from `earlier`. Pods that
    /// were lost come back, and so do pickups, since what they gave is taken back too.
    pub(crate) fn kept_in_mid_dive(&self, earlier: &Self) -> Self {
        let mut kept = Self { taken: earlier.taken.clone(), ..self.clone() };
        kept.pods.lost.clone_from(&earlier.pods.lost);
        kept
    }

    /// Marks the current goal as done. It is for a goal whose own systems decide that.
    pub(crate) fn complete_current_goal(&mut self) {
        self.reached.insert(self.goal_index());
    }
}
