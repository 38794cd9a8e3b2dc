//! The Expedition's star systems. Each is a definition, so it is checked like any other mission.

mod bodies;
mod deck;
mod load;
mod machines;
mod meetings;
mod one_world;
mod parts;
mod rules;
mod sea;
mod tasks;

pub(crate) use self::load::ExpeditionFiles;
pub(crate) use self::parts::{Layout, Words};
pub use self::parts::{Meeting, Piece};
pub use self::rules::{Deed, ShipDef, Tier, VoyageTuning};
use rand::seq::SliceRandom;

use self::deck::Deck;
use self::parts::{RadioLine, Survivor};
use self::sea::World;
use self::tasks::WorldTask;
use super::goals::Explore;
use crate::goals::Breach;
use crate::{
    Catalog, Cue, FileError, FleetStop, Goal, MissionDef, Named, Orbit, Person, Scene, ShipId,
    Start, Task,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

/// The dangers of a system's worlds, but for the flagship's. They are dealt in any order.
const DANGERS: [u32; 6] = [1, 2, 3, 1, 2, 3];
/// The chance that a world has a meeting.
const MEETING_CHANCE: f64 = 0.7;

/// Identifies one star system of one voyage. Its whole mission is generated from this.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct ExpeditionSystem {
    /// The seed of the whole voyage.
    pub seed: u64,
    /// The system's number in the voyage, counted from 1.
    pub number: u32,
    /// The voyage's tier, counted from 1.
    pub tier: u32,
    /// The ship that the voyage is made in.
    pub ship: ShipId,
}

impl ExpeditionSystem {
    /// A voyage that sails on this far meets the same system from then on.
    pub const LAST: u32 = 99;

    /// The first system of the voyage with this seed, at the first tier and in the first ship.
    pub fn first(seed: u64) -> Self {
        Self { seed, number: 1, tier: 1, ship: ShipId(0) }
    }

    /// The system that follows this one.
    pub fn next(self) -> Self {
        Self { number: (self.number + 1).min(Self::LAST), ..self }
    }

    /// Generates this system's mission. It fails if the data files lack a part that it needs.
    pub fn mission(self, catalog: &Catalog) -> Result<MissionDef, FileError> {
        let catalog = catalog.in_system(self);
        SystemMaker::new(self, &catalog).mission().ok_or_else(|| {
            FileError::new("data/expedition", "has too few names, lines or pieces to make a system")
        })
    }
}

/// Generates one system's mission, collecting its goals, scenes and people as it goes.
struct SystemMaker<'a> {
    catalog: &'a Catalog,
    system: ExpeditionSystem,
    /// This system's own chance.
    rng: Pcg32,
    layouts: Deck<'a, Layout>,
    flagships: Deck<'a, rules::Flagship>,
    pieces: Deck<'a, Piece>,
    meetings: Deck<'a, Meeting>,
    world_names: Deck<'a, String>,
    star_names: Deck<'a, String>,
    giant_names: Deck<'a, String>,
    survivors: Deck<'a, Survivor>,
    stripped_lines: Deck<'a, RadioLine>,
    saved_lines: Deck<'a, RadioLine>,
    goals: Vec<Goal>,
    scenes: Vec<Scene>,
    people: Vec<Person>,
}

impl<'a> SystemMaker<'a> {
    fn new(system: ExpeditionSystem, catalog: &'a Catalog) -> Self {
        let (words, number) = (&*catalog.words, system.number);
        let shared = &mut Pcg32::seed_from_u64(system.seed);
        Self {
            catalog,
            system,
            rng: Pcg32::seed_from_u64(system.seed ^ u64::from(number) << 48),
            layouts: Deck::new(&catalog.layouts, number, shared),
            flagships: Deck::new(&catalog.voyage.flagships, number, shared),
            pieces: Deck::new(&catalog.pieces, number, shared),
            meetings: Deck::new(&catalog.meetings, number, shared),
            world_names: Deck::new(&words.worlds, number, shared),
            star_names: Deck::new(&words.stars, number, shared),
            giant_names: Deck::new(&words.giants, number, shared),
            survivors: Deck::new(&words.people, number, shared),
            stripped_lines: Deck::new(&words.stripped, number, shared),
            saved_lines: Deck::new(&words.saved, number, shared),
            goals: vec![Goal::new(Task::Explore(Explore {}), "Reach worlds before the fleet does")],
            scenes: Vec::new(),
            people: Vec::new(),
        }
    }

    fn mission(mut self) -> Option<MissionDef> {
        let (catalog, layout) = (self.catalog, self.layouts.deal()?);
        let (mut bodies, mut worlds) = self.bodies(layout)?;
        let greeting = catalog.words.arriving.choose(&mut self.rng)?;
        self.say(Cue::Time(0.5), [greeting]);

        worlds.shuffle(&mut self.rng);
        let oceans = self.shuffled(catalog.oceans.iter());
        let dangers = self.shuffled(DANGERS.into_iter().cycle().take(worlds.len().checked_sub(1)?));
        let tasks = self.shuffled(WorldTask::ORDINARY.into_iter());
        let mut fleet = Vec::new();
        for (place, body) in worlds.into_iter().enumerate() {
            let (danger, task) = match dangers.get(place) {
                Some(danger) => (*danger, tasks[place % tasks.len()]),
                None => (FleetStop::MOST_DANGER, WorldTask::Flagship),
            };
            let ocean = oceans[place % oceans.len()];
            let mut world = self.world(&bodies[body].name, ocean, danger, task)?;
            fleet.push(self.fill(&mut world, task, place)?);
            bodies[body].sea = Some(world.sea);
        }

        let centre = bodies[0].name.clone();
        let phase = self.rng.random_range(0..360) as f32;
        let start = Start::Orbit(Orbit::circle(Named::new(&centre), layout.start, phase));
        Some(MissionDef {
            title: format!("System {}: {centre}", self.system.number),
            summary: layout.name.clone(),
            fuel: catalog.voyage.tug_fuel,
            goals: self.goals,
            scenes: self.scenes,
            people: self.people,
            fleet,
            ..MissionDef::new(start, bodies)
        })
    }

    /// Gives a world its task, its meeting and its radio lines, and returns its stop, which is at
    /// this `place` on the fleet's round.
    fn fill(&mut self, world: &mut World, task: WorldTask, place: usize) -> Option<FleetStop> {
        let (catalog, first_goal) = (self.catalog, self.goals.len());
        let text = self.stage(task, world)?;
        let has_meeting = task != WorldTask::Flagship && self.rng.random_bool(MEETING_CHANCE);
        let fits = |meeting: &Meeting| meeting.fits(world.ocean, task);
        let meeting = has_meeting.then(|| self.meetings.deal_where(fits)).flatten();
        let landed = Cue::Goal(self.goal_name(first_goal));
        if let Some(meeting) = meeting {
            self.meet(meeting, world)?;
            self.say(landed, &meeting.say);
        } else if let Some(lines) = catalog.words.splashdown.get(&world.ocean.name) {
            let line = lines.choose(&mut self.rng);
            self.say(landed, line);
        }
        if place == 0 {
            // Every sea leads out by this one goal, which only has to follow a goal in a sea.
            self.add_goal(Task::Breach(Breach {}), "Breach toward the next world");
        }
        let line = self.stripped_lines.deal();
        self.say(Cue::Stripped(Named::new(&world.name)), line);
        let tuning = &catalog.voyage;
        Some(FleetStop {
            planet: Named::new(&world.name),
            at: (tuning.first_strip_seconds + tuning.strip_seconds * place as f32).round(),
            danger: world.danger,
            text,
            meeting: meeting.map(|meeting| Named::new(&meeting.id)),
            pieces: world.pieces().map(|piece| Named::new(&piece.id)).collect(),
        })
    }

    fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.collect();
        items.shuffle(&mut self.rng);
        items
    }

    /// Adds a goal, and returns what scenes call it.
    fn add_goal(&mut self, task: Task, text: impl Into<String>) -> Named<usize> {
        self.goals.push(Goal::new(task, text));
        self.goal_name(self.goals.len() - 1)
    }

    fn goal_name(&self, index: usize) -> Named<usize> {
        Named::new(Goal::ids(&self.goals)[index].to_string())
    }

    /// Has `lines` said over the radio at `cue`.
    fn say<'l>(&mut self, cue: Cue, lines: impl IntoIterator<Item = &'l RadioLine>) {
        let after = if matches!(cue, Cue::Goal(_)) { 2.5 } else { 0.0 };
        self.scenes.push(Scene {
            say: lines.into_iter().cloned().collect(),
            after,
            ..Scene::new(cue)
        });
    }
}
