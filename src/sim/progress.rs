//! What has been done, which goal is next, and whether the mission is over.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checkpoint, Cue, Happening, Kinetics, Place, Session, Ship, Vitals};
use crate::content::{Goal, Mission, Placed, Task};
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
    pub destroyed: BTreeSet<Placed>,
    pub rescued: BTreeSet<Placed>,
    /// Pods that were destroyed.
    pub lost: BTreeSet<Placed>,
    pub repelled: BTreeSet<Placed>,
    /// How many of each school are in a sanctuary.
    pub sheltered: BTreeMap<Placed, u32>,
    /// Fish let out of harvesters.
    pub fish_freed: u32,
    /// In tanks.
    pub fuel_burned: f32,
    pub docked: bool,
    pub outcome: Option<Outcome>,
}

/// Keeps counting through retries.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub shots_fired: u32,
    pub pings: u32,
    pub retries: u32,
    /// The player's time, in sixtieths of a second.
    pub beats: u32,
}

impl Progress {
    pub fn goal<'a>(&self, mission: &'a Mission) -> Option<&'a Goal> {
        mission.goals.get(self.goals_done)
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

    pub fn sheltered_on(&self, planet: BodyId) -> u32 {
        let here = self.sheltered.iter().filter(|(school, _)| school.planet == planet);
        here.map(|(_, count)| count).sum()
    }

    fn tasks_after<'a>(&self, mission: &'a Mission, skip: usize) -> impl Iterator<Item = &'a Task> {
        mission.goals.iter().skip(self.goals_done + skip).map(|goal| &goal.task)
    }

    /// A raid that a later goal names waits for that goal.
    pub(super) fn is_due(&self, raid: Placed, mission: &Mission) -> bool {
        !self.tasks_after(mission, 1).any(|task| matches!(task, Task::Repel(it) if it.id == raid))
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
            Task::Dock => self.docked,
        }
    }
}

pub(super) fn judge(
    session: Res<Session>,
    place: Res<Place>,
    vitals: Res<Vitals>,
    ship: Single<Kinetics, With<Ship>>,
    mut progress: ResMut<Progress>,
    mut checkpoint: ResMut<Checkpoint>,
    mut cues: MessageWriter<Cue>,
) {
    if vitals.hull <= 0.0 {
        progress.outcome = Some(Outcome::Lost);
        let tuning = session.tuning();
        let radius = if *place == Place::Space { tuning.flight.length } else { tuning.swim.length };
        cues.write(Happening::Exploded { radius }.at_rest(ship.position()));
        return;
    }
    let is_beyond_saving =
        |task: &Task| matches!(task, Task::Rescue(pod) if progress.lost.contains(&pod.id));
    if progress.tasks_after(&session.mission, 0).any(is_beyond_saving) {
        progress.outcome = Some(Outcome::Lost);
        return;
    }
    while progress
        .task(&session.mission)
        .is_some_and(|task| progress.has_done(task, *place, &vitals))
    {
        progress.goals_done += 1;
        cues.write(Happening::GoalReached.at(ship.motion()));
        if progress.goals_done == session.mission.goals.len() {
            progress.outcome = Some(Outcome::Won);
        } else {
            progress.docked = false;
            if *place != Place::Space {
                checkpoint.bank(&progress);
            }
        }
    }
}
