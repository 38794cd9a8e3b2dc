//! What has been done, which goal is next, and whether the mission is over.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    BodyMotion, Checkpoint, Place, Session, Ship, ShipCommand, SimEvent, SimEventKind, Vitals,
};
use crate::content::{Goal, Medal, Mission, SeaIndex, Task};
use crate::math::clock::TICKS_PER_SECOND;
use crate::math::rails::BodyId;

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Every goal was reached.
    Won,
    /// The hull gave out, or a pod that a goal needs did.
    Lost,
}

/// Goes back to what it was at the checkpoint on a retry.
#[derive(Resource, Clone, Debug, Default)]
pub struct Progress {
    /// How many goals are done, which is the index of the current one.
    pub goals_done: usize,
    pub destroyed: BTreeSet<SeaIndex>,
    pub rescued: BTreeSet<SeaIndex>,
    /// Pods that were destroyed.
    pub lost: BTreeSet<SeaIndex>,
    pub repelled: BTreeSet<SeaIndex>,
    /// How many of each school are in a sanctuary.
    pub sheltered: BTreeMap<SeaIndex, u32>,
    /// Fish let out of harvesters.
    pub fish_freed: u32,
    /// In tanks.
    pub fuel_burned: f32,
    /// A later goal that is being done first, because the ship is in its sea.
    pub detour: Option<usize>,
    pub intercepted: bool,
    pub docked: bool,
    pub outcome: Option<Outcome>,
}

/// Keeps counting through retries.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunStats {
    pub shots_fired: u32,
    pub pings: u32,
    pub retries: u32,
    /// The player's time, in sixtieths of a second.
    #[serde(rename = "beats")]
    pub steps: u32,
    /// In whole hulls.
    pub damage: f32,
    /// It began at a later checkpoint, so it sets no record.
    pub partial: bool,
    /// Steps since the ship was last steered or fired, and the most that there have been.
    idle: u32,
    pub longest_idle: u32,
}

impl RunStats {
    pub(super) fn count_step(&mut self, command: &ShipCommand) {
        let busy = command.firing
            || (command.swim, command.point) != (Vec2::ZERO, Vec2::ZERO)
            || (command.turn, command.thrust, command.fine_thrust) != (0.0, 0.0, 0.0);
        self.steps = self.steps.saturating_add(1);
        self.idle = if busy { 0 } else { self.idle.saturating_add(1) };
        self.longest_idle = self.longest_idle.max(self.idle);
    }
}

impl Progress {
    pub fn goal<'a>(&self, mission: &'a Mission) -> Option<&'a Goal> {
        mission.goals.get(self.detour.unwrap_or(self.goals_done))
    }

    pub fn task<'a>(&self, mission: &'a Mission) -> Option<&'a Task> {
        self.goal(mission).map(|goal| &goal.task)
    }

    /// The body at which the current goal lies.
    pub fn destination(&self, mission: &Mission) -> Option<BodyId> {
        match self.task(mission)? {
            Task::Dock => mission.system.carrier(),
            task => task.dive_site(),
        }
    }

    /// Whether the current goal is somewhere other than the sea of `planet`.
    pub fn must_leave(&self, mission: &Mission, planet: BodyId) -> bool {
        self.task(mission)
            .is_some_and(|task| !matches!(task, Task::Refuel) && task.dive_site() != Some(planet))
    }

    pub fn crew_saved(&self, mission: &Mission) -> u32 {
        self.rescued.iter().map(|pod| mission.sea(pod.planet).pods[pod.index].crew).sum()
    }

    pub fn fish_saved(&self) -> u32 {
        self.sheltered.values().sum()
    }

    /// What it would earn if it were won now.
    pub fn medals(&self, mission: &Mission, stats: &RunStats) -> Vec<Medal> {
        let pods: usize = mission.seas().map(|sea| sea.pods.len()).sum();
        let earned = |medal: &Medal| {
            mission.par.filter(|_| !stats.partial).is_some_and(|par| match medal {
                Medal::Fuel => self.fuel_burned <= par.fuel,
                Medal::Time => stats.steps / TICKS_PER_SECOND <= par.seconds,
                Medal::Lives => self.rescued.len() == pods,
            })
        };
        Medal::ALL.into_iter().filter(earned).collect()
    }

    pub fn sheltered_on(&self, planet: BodyId) -> u32 {
        let here = self.sheltered.iter().filter(|(school, _)| school.planet == planet);
        here.map(|(_, count)| count).sum()
    }

    pub(super) fn tasks_left<'a>(&self, mission: &'a Mission) -> impl Iterator<Item = &'a Task> {
        mission.goals.iter().skip(self.goals_done).map(|goal| &goal.task)
    }

    /// A raid that a goal names waits for that goal.
    pub(super) fn is_due(&self, raid: SeaIndex, mission: &Mission) -> bool {
        let names_it = |task: &Task| matches!(task, Task::Repel(it) if it.id == raid);
        self.task(mission).is_some_and(names_it) || !self.tasks_left(mission).any(names_it)
    }

    fn find_detour(&self, mission: &Mission, place: Place, vitals: &Vitals) -> Option<usize> {
        let Place::Ocean(planet) = place else { return None };
        let left = mission.goals.iter().enumerate().skip(self.goals_done);
        let mut here = left.filter(|(_, goal)| goal.task.dive_site() == Some(planet));
        let (index, goal) = here.find(|(_, goal)| !self.has_done(&goal.task, place, vitals))?;
        goal.any_order.then_some(index).filter(|index| *index > self.goals_done)
    }

    fn has_done(&self, task: &Task, place: Place, vitals: &Vitals) -> bool {
        match task {
            Task::Plunge(planet) => place == Place::Ocean(planet.id),
            Task::Destroy(enemy) => self.destroyed.contains(&enemy.id),
            Task::Rescue(pod) => self.rescued.contains(&pod.id),
            Task::Repel(raid) => self.repelled.contains(&raid.id),
            Task::Shelter(planet, count) => self.sheltered_on(planet.id) >= *count,
            // Leaving on less than a full tank is the player's own gamble.
            Task::Refuel => vitals.fuel >= 1.0 || place == Place::Space,
            Task::Breach => place == Place::Space,
            Task::Intercept(_) => self.intercepted,
            Task::Dock => self.docked,
        }
    }
}

pub(super) fn judge(
    session: Res<Session>,
    place: Res<Place>,
    vitals: Res<Vitals>,
    ship: Single<BodyMotion, With<Ship>>,
    mut progress: ResMut<Progress>,
    mut checkpoint: ResMut<Checkpoint>,
    mut events: MessageWriter<SimEvent>,
) {
    if vitals.hull <= 0.0 {
        progress.outcome = Some(Outcome::Lost);
        let tuning = session.tuning();
        let radius = if *place == Place::Space { tuning.flight.length } else { tuning.swim.length };
        events.write(SimEventKind::Exploded { radius }.at_rest(ship.position()));
        return;
    }
    let is_beyond_saving =
        |task: &Task| matches!(task, Task::Rescue(pod) if progress.lost.contains(&pod.id));
    if progress.tasks_left(&session.mission).any(is_beyond_saving) {
        progress.outcome = Some(Outcome::Lost);
        return;
    }
    let mission = &*session.mission;
    let is_done = |progress: &Progress, task: Option<&Task>| {
        task.is_some_and(|task| progress.has_done(task, *place, &vitals))
    };
    let mut reached = is_done(&progress, progress.task(mission));
    while is_done(&progress, progress.tasks_left(mission).next()) {
        (progress.goals_done, progress.detour, reached) = (progress.goals_done + 1, None, true);
        if progress.goals_done == mission.goals.len() {
            progress.outcome = Some(Outcome::Won);
        } else {
            (progress.docked, progress.intercepted) = (false, false);
        }
    }
    let detour = progress.find_detour(mission, *place, &vitals);
    if progress.detour != detour {
        progress.detour = detour;
    }
    if reached {
        events.write(SimEventKind::GoalReached.at(ship.motion()));
        if *place != Place::Space && progress.outcome.is_none() {
            checkpoint.bank(&progress);
        }
    }
}
