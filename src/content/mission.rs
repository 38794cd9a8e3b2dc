//! A mission that has been checked: a star system, a start and a list of goals.

use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::ron_file::RonFile;
use super::{
    Belt, Catalog, EnemyKindId, FileErrors, Goal, MissionDef, MissionRevision, Par, Patrol, Ring,
    Sea, StarSystem, Start, StrayId, StrayPlan, Task, Trail,
};

/// A mission that is ready to play: it has been checked, its names are looked up and its rock is
/// built.
#[derive(Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::TypePath))]
pub struct Mission {
    /// The name that players see.
    pub title: String,
    /// A short description for menus.
    pub summary: String,
    /// The line that is said over the radio once it is won.
    pub debrief: String,
    /// The targets for medals and ranks. Without them there are no medals.
    pub par: Option<Par>,
    /// The stars, planets and carrier, with their seas.
    pub system: StarSystem,
    /// The belts of asteroids.
    pub belts: Vec<Belt>,
    /// The enemies in space.
    pub patrols: Vec<Patrol>,
    /// The loose things in space that the ship can take on its rope.
    pub strays: Vec<StrayPlan>,
    /// The rings of ice that give water.
    pub rings: Vec<Ring>,
    /// The trails of salvage to collect.
    pub salvage: Vec<Trail>,
    /// Where the ship begins.
    pub start: Start,
    /// The share of a full tank that the ship starts with.
    pub fuel: f32,
    /// If true, entering a planet's air never costs hull.
    pub forgiving: bool,
    /// If true, no machine braces against a surge.
    pub no_bracing: bool,
    /// The people in its pods.
    pub people: Vec<super::Person>,
    /// The rules of the mode that it is played in.
    pub rules: super::ModeRules,
    /// What the player must do, in order.
    pub goals: Vec<Goal>,
    /// The staged events, each of which plays once at its cue.
    pub scenes: Vec<super::Scene>,
    /// The worlds that the fleet strips, in order. It is empty unless this is a voyage.
    pub fleet: Vec<super::FleetStop>,
    /// The fittings that the ship starts with.
    pub fittings: Vec<super::FittingId>,
    /// The digest of everything in its file that affects play.
    pub course: MissionRevision,
}

/// An award for winning a mission in a certain way.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Medal {
    /// The run burned no more fuel than the par.
    Fuel,
    /// The run took no longer than the par.
    Time,
    /// The run rescued every pod of the mission, including those that no goal names.
    Lives,
}

impl Medal {
    /// Every medal, in order.
    pub const ALL: [Self; 3] = [Self::Fuel, Self::Time, Self::Lives];
}

impl Mission {
    /// Parses and checks the text of a mission file. `name` is what messages call the file.
    pub fn parse(name: &str, text: &str, catalog: &Catalog) -> Result<Self, FileErrors> {
        let mut file = RonFile::new(name, text);
        let compiled = MissionDef::read(&mut file, text).map(|def| def.compile(catalog));
        let mission = compiled.and_then(|compiled| compiled.map_err(|all| file.report(all)).ok());
        file.finish(mission)
    }

    /// Returns the stray with this id.
    pub fn stray(&self, id: StrayId) -> &StrayPlan {
        &self.strays[id.0]
    }

    /// Returns every stray with its id.
    pub fn each_stray(&self) -> impl Iterator<Item = (StrayId, &StrayPlan)> {
        self.strays.iter().enumerate().map(|(index, plan)| (StrayId(index), plan))
    }

    /// Returns the name of each crew's pod, in the seas and in space, with how many are aboard.
    pub fn crews(&self) -> impl Iterator<Item = (&str, u32)> {
        let sunk = self.seas().flat_map(|sea| &sea.pods).map(|pod| (&*pod.name, pod.crew));
        sunk.chain(self.strays.iter().map(|it| (&*it.name, it.kind.crew())))
            .filter(|(_, crew)| *crew > 0)
    }

    /// Every kind of enemy that can appear in it.
    pub fn enemy_kinds(&self, catalog: &Catalog) -> Vec<EnemyKindId> {
        let placed = self.seas().flat_map(|sea| &sea.enemies).map(|it| it.kind.id);
        let raiders = self
            .seas()
            .flat_map(|sea| &sea.raids)
            .flat_map(|it| it.waves.iter().flatten())
            .map(|it| it.kind.id);
        let sent = self.goals.iter().filter_map(|goal| match &goal.task {
            Task::Intercept(it) => Some(it.kind.id),
            _ => None,
        });
        let mut unvisited: Vec<_> = placed
            .chain(raiders)
            .chain(sent)
            .chain(self.patrols.iter().map(|it| it.kind.id))
            .collect();
        let mut kinds = Vec::new();
        while let Some(kind) = unvisited.pop() {
            if !kinds.contains(&kind) {
                kinds.push(kind);
                unvisited.extend(catalog[kind].offspring());
            }
        }
        kinds
    }

    /// Returns the spot with this id.
    pub fn spot(&self, id: super::SeaIndex) -> &super::SpotPlan {
        &self.sea(id.planet).spots[id.index]
    }

    /// Counts all the people who can be rescued, from the seas and from space.
    pub fn crew(&self) -> u32 {
        self.crews().map(|(_, crew)| crew).sum()
    }

    /// Returns every sea of the mission.
    pub fn seas(&self) -> impl Iterator<Item = &Sea> {
        self.system.bodies.iter().filter_map(|body| body.sea.as_ref())
    }

    /// Returns a planet's sea.
    ///
    /// # Panics
    /// If `planet` has no sea. Ids of dive sites come only from planets that do.
    pub fn sea(&self, planet: BodyId) -> &Sea {
        self.system[planet].sea.as_ref().expect("a dive site has a sea")
    }
}
