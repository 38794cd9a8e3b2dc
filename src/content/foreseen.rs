//! What a mission's scenes can have done by the time that each goal is played.
//!
//! It errs toward yes, so that a warning that something never happens is always true.

use std::collections::HashSet;

use tidewell_math::rails::BodyId;

use super::{
    BehaviourKind, Catalog, Cue, Mission, Scene, SceneSubject, SeaIndex, SeaList, Standing,
    StrayKind, Task,
};

/// The scenes that can have played before one goal is done.
pub(super) struct ReachableScenes<'a> {
    mission: &'a Mission,
    catalog: &'a Catalog,
    goal: usize,
    played: Vec<&'a Scene>,
    waiting: Vec<&'a Scene>,
    /// The things that only a scene brings, and that no scene can have brought yet.
    absent: HashSet<(SeaList, SeaIndex)>,
}

fn brought(scene: &Scene) -> impl Iterator<Item = (SeaList, SeaIndex)> {
    scene.arrive.iter().filter_map(|subject| match subject.id {
        SceneSubject::InSea(list, placed) => Some((list, placed)),
        _ => None,
    })
}

impl<'a> ReachableScenes<'a> {
    /// Starts at the first goal, before any scene has played.
    pub fn new(mission: &'a Mission, catalog: &'a Catalog) -> Self {
        let waiting: Vec<_> = mission.scenes.iter().collect();
        let absent = mission.scenes.iter().flat_map(brought).collect();
        Self { mission, catalog, goal: 0, played: Vec::new(), waiting, absent }
    }

    /// Moves on to the goal with this index, which is not an earlier one.
    pub fn advance_to(&mut self, goal: usize) {
        self.goal = goal;
        while let Some(next) = self.waiting.iter().position(|scene| self.can_come(&scene.when)) {
            let scene = self.waiting.remove(next);
            brought(scene).for_each(|thing| _ = self.absent.remove(&thing));
            self.played.push(scene);
        }
    }

    fn can_come(&self, cue: &Cue) -> bool {
        let can_be_done = |goal: usize| {
            goal < self.goal || goal > self.goal && self.mission.goals[goal].any_order
        };
        match cue {
            Cue::Time(_) | Cue::Near(_) => true,
            Cue::Stripped(planet) => self.mission.stop_at(planet.id).is_some(),
            Cue::Goal(goal) => goal.id == self.goal || can_be_done(goal.id),
            Cue::Done(goal) => can_be_done(goal.id),
            Cue::Latched(pod) => self.is_there(SeaList::Pods, pod.id),
            Cue::Phase(enemy, _) | Cue::Wrecked(enemy) => self.is_there(SeaList::Enemies, enemy.id),
            Cue::Spotted => (self.mission.enemy_kinds(self.catalog).into_iter())
                .any(|kind| self.catalog[kind].has(BehaviourKind::Watches)),
        }
    }

    /// Whether an enemy, a pod or a raid can be in its sea.
    pub fn is_there(&self, list: SeaList, placed: SeaIndex) -> bool {
        !self.absent.contains(&(list, placed))
    }

    /// The slabs that cannot have fallen.
    pub fn standing(&self, planet: BodyId) -> Standing {
        let can_fall = |index| {
            let mut fallen = self.played.iter().flat_map(|scene| &scene.collapse);
            fallen.any(|slab| slab.id == SeaIndex { planet, index })
        };
        (0..self.mission.sea(planet).slabs.len()).filter(|index| !can_fall(*index)).collect()
    }

    /// The lowest that its moons, a scene or a moonlet can bring a sea, in sea units above the
    /// mean.
    pub fn lowest_tide(&self, planet: BodyId) -> f32 {
        let staged = self.played.iter().filter_map(|scene| scene.tide.as_ref());
        let staged = staged.filter(|tide| tide.planet.id == planet).map(|tide| tide.level);
        let held = self.mission.strays.iter().filter_map(|stray| match stray.kind {
            StrayKind::Moonlet { tide, .. } if stray.orbit.around.id == planet => Some(tide),
            _ => None,
        });
        staged.chain(held).fold(-self.mission.sea(planet).tide, f32::min)
    }

    /// How many of a sea's fish can be gathered, once the earlier goals have sheltered theirs.
    pub fn wild_fish(&self, planet: BodyId) -> u64 {
        let sheltered =
            self.mission.goals[..self.goal].iter().filter_map(|goal| match &goal.task {
                Task::Shelter(shelter) if shelter.planet.id == planet => Some(shelter.fish),
                _ => None,
            });
        let prey = self.mission.sea(planet).prey_room(self.catalog);
        prey.saturating_sub(sheltered.max().unwrap_or(0).into())
    }

    /// The goals after this one.
    pub fn later_tasks(&self) -> impl Iterator<Item = &Task> {
        self.mission.goals.iter().skip(self.goal + 1).map(|goal| &goal.task)
    }
}
