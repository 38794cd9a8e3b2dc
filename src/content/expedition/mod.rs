//! The Expedition's worlds. Each is a definition, so it is checked like any other mission.

mod ideas;
mod sea;
mod system;

use bevy::math::Vec2;
use ideas::WorldTask;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::goals::{Breach, Dock, Goal, Plunge, Task};
use super::{AssetName, Catalog, EnemyPlan, MissionDef, Ocean, Scene, sentence_case};
use crate::named::Named;

const SYLLABLES: [&str; 16] = [
    "al", "bre", "cor", "da", "el", "fen", "ga", "hal", "is", "kel", "lo", "mer", "no", "or", "sa",
    "tir",
];

/// Identifies one world of one Expedition run. Its whole mission is generated from this.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct ExpeditionWorld {
    /// The seed of the whole run.
    pub seed: u64,
    /// The world's number in the run, counted from 1.
    pub world: u32,
    /// Which of the worlds on offer was chosen, counted from 0.
    pub route: u8,
}

/// Generates one world's mission, collecting its goals and scenes as it goes.
struct WorldMaker<'a> {
    rng: Pcg32,
    world: u32,
    catalog: &'a Catalog,
    ocean: &'a Ocean,
    planet: String,
    floor: Vec<Vec2>,
    goals: Vec<Goal>,
    scenes: Vec<Scene>,
}

impl ExpeditionWorld {
    /// How many worlds there are to choose between.
    pub const ROUTES: u8 = 4;

    /// Returns the first world of the run with this seed.
    pub fn first(seed: u64) -> Self {
        Self { seed, world: 1, route: 0 }
    }

    /// Returns the world that follows this one by the given route.
    pub fn next(self, route: u8) -> Self {
        Self { world: self.world.saturating_add(1), route, ..self }
    }

    /// The picture of what there is to do there.
    pub fn emblem(self) -> AssetName {
        AssetName::emblem(WorldTask::of(self).similar_mission())
    }

    /// Generates this world's mission.
    pub fn world(self, catalog: &Catalog) -> MissionDef {
        let Self { seed, world, route } = self;
        // Each route has an ocean of its own.
        let ocean = (seed % 997) as usize + world as usize + usize::from(route);
        let mut rng = Pcg32::seed_from_u64(
            seed.wrapping_mul(1009).wrapping_add(world.into()) ^ u64::from(route) << 56,
        );
        let planet = sentence_case(&SYLLABLES.sample(&mut rng, 3).copied().collect::<String>());
        let (floor, goals, scenes) = Default::default();
        let ocean = &catalog.oceans[ocean % catalog.oceans.len()];
        WorldMaker { rng, world, catalog, ocean, planet, floor, goals, scenes }
            .mission(WorldTask::of(self))
    }
}

impl WorldMaker<'_> {
    fn mission(mut self, idea: WorldTask) -> MissionDef {
        let mut mission = self.system();
        let plunge = Task::Plunge(Plunge { planet: Named::new(&self.planet) });
        self.add_goal(plunge, format!("Splash down on {}", self.planet));
        let mut sea = self.sea();
        self.stage(idea, &mut sea);
        mission
            .bodies
            .iter_mut()
            .find(|it| it.name == self.planet)
            .expect("the system has the planet")
            .sea = Some(sea);
        self.add_goal(Task::Breach(Breach {}), "Breach to orbit");
        self.add_goal(Task::Dock(Dock {}), "Dock with the Halcyon");
        MissionDef {
            title: format!("World {}: {}", self.world, self.planet),
            summary: format!("{}. {}", sentence_case(&self.ocean.name), idea.sentence()),
            fuel: 0.5,
            goals: self.goals,
            scenes: self.scenes,
            ..mission
        }
    }

    /// Adds a goal, and returns what scenes call it.
    fn add_goal(&mut self, task: Task, text: impl Into<String>) -> Named<usize> {
        self.goals.push(Goal::new(task, text));
        Named::new(Goal::ids(&self.goals)[self.goals.len() - 1].to_string())
    }
}

/// Places are whole numbers, as a person would write them.
fn rounded(at: Vec2) -> Vec2 {
    at.map(f32::round_ties_even)
}

fn enemy(name: &str, kind: &str, at: Vec2) -> EnemyPlan {
    EnemyPlan {
        name: name.to_owned(),
        kind: Named::new(kind),
        at: rounded(at),
        facing: 0.0,
        seals: Vec::new(),
    }
}
