//! What has been done, which goal is next, and whether the mission is over.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use tidewell_content::{Goal, GoalSite, Medal, Mission, SeaIndex, Task};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_math::rails::BodyId;

use super::points::Ledger;
use super::space::SpaceObjective;
use super::{RunStats, SpaceProgress};
use crate::goals::TaskRules;

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Every goal was reached.
    Won,
    /// The hull gave out, or a pod that a goal needs did.
    Lost,
}

/// What has been done in the mission. A retry puts it back to what it was at the checkpoint.
#[derive(Resource, Clone, Debug, Default)]
pub struct Progress {
    /// How many goals are done, which is the index of the current one.
    pub goals_done: usize,
    /// The enemies that the mission placed in its seas and that have been destroyed.
    pub destroyed: BTreeSet<SeaIndex>,
    /// The pods in the seas that have been rescued or delivered.
    pub rescued: BTreeSet<SeaIndex>,
    /// Pods that were destroyed.
    pub lost: BTreeSet<SeaIndex>,
    /// The raids whose every wave has been defeated.
    pub repelled: BTreeSet<SeaIndex>,
    /// How many phases each boss has been brought through.
    pub phases: BTreeMap<SeaIndex, u32>,
    /// How many legs of its path each herd has swum.
    pub herded: BTreeMap<SeaIndex, u32>,
    /// How long ago each scene's cue came.
    pub staged: super::SceneClocks,
    /// The pickups that the mission placed and that have been collected.
    pub taken: BTreeSet<SeaIndex>,
    /// The patrols in space that have been destroyed, by their indexes in the mission's list.
    pub patrols_destroyed: BTreeSet<usize>,
    /// How many of each school are in a sanctuary.
    pub sheltered: BTreeMap<SeaIndex, u32>,
    /// How many fish have been let out of harvesters.
    pub fish_freed: u32,
    /// All the fuel that has been burned, in tanks.
    pub fuel_burned: f32,
    /// The points that have been earned.
    pub ledger: Ledger,
    /// What has become of the things in space.
    pub adrift: SpaceProgress,
    /// A later goal that is being done first, because the ship is in its sea.
    pub detour: Option<usize>,
    /// Goals that are done whatever their rules say now, by index.
    pub(super) reached: BTreeSet<usize>,
    /// The current goal's own systems have found that it can no longer be done.
    pub(super) is_forfeit: bool,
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
        objective.or(task.rules().destination(mission)).or(task.dive_site())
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
        let failed = self.tasks_left(mission).find(|task| task.rules().has_failed(self, mission));
        let failed = failed.or(self.task(mission).filter(|_| self.is_forfeit));
        failed.map(|task| task.rules().failure())
    }

    /// How many people have been rescued, in the seas and in space.
    pub fn crew_saved(&self, mission: &Mission) -> u32 {
        let raised = self.rescued.iter().map(|pod| mission.sea(pod.planet).pods[pod.index].crew);
        raised.chain(self.adrift.caught_crews(mission)).sum()
    }

    /// Whether the tank has to last through a sea that will not fill it.
    pub fn has_brine_ahead(&self, mission: &Mission) -> bool {
        self.tasks_left(mission).filter_map(Task::dive_site).any(|planet| mission.sea(planet).brine)
    }

    /// The phase that `boss` is in, counted from 0.
    pub fn phase(&self, boss: SeaIndex) -> usize {
        self.phases.get(&boss).map_or(0, |it| *it as usize)
    }

    /// Whether a goal wants this pod taken somewhere, so that the surface does not rescue it.
    pub fn is_cargo(&self, pod: SeaIndex, mission: &Mission) -> bool {
        self.tasks_left(mission).any(|task| task.rules().cargo() == Some(pod))
    }

    /// Returns whether the goal at index `goal` has been passed, or is marked as reached.
    pub(super) fn has_reached(&self, goal: usize) -> bool {
        goal < self.goals_done || self.reached.contains(&goal)
    }

    /// Leaves things as doing a goal would, for starting after it.
    pub(super) fn skip(&mut self, goal: usize, session: &super::Session) {
        self.reached.insert(goal);
        session.mission.goals[goal].task.rules().skip(self, session);
        self.staged.skip(&session.mission, goal);
    }

    /// How many fish are in sanctuaries, on all the planets.
    pub fn fish_saved(&self) -> u32 {
        self.sheltered.values().sum()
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
        let here = self.sheltered.iter().filter(|(school, _)| school.planet == planet);
        here.map(|(_, count)| count).sum()
    }

    /// Iterates over the tasks of the mission's goals, from the first that is not done.
    pub(super) fn tasks_left<'a>(&self, mission: &'a Mission) -> impl Iterator<Item = &'a Task> {
        mission.goals.iter().skip(self.goals_done).map(|goal| &goal.task)
    }

    /// Whether `raid` may begin. A raid that a goal names waits for that goal.
    pub(super) fn is_due(&self, raid: SeaIndex, mission: &Mission) -> bool {
        let awaits = |task: &Task| task.rules().awaited_raid() == Some(raid);
        self.task(mission).is_some_and(awaits) || !self.tasks_left(mission).any(awaits)
    }

    /// Marks the current goal as done. It is for a goal whose own systems decide that.
    pub(super) fn complete_current_goal(&mut self) {
        self.reached.insert(self.goal_index());
    }
}
