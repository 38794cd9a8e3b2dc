//! A planet's dive site. `x` runs from `-width / 2` to `width / 2`, and `y` is 0 at mean sea level
//! and negative below it.

use bevy::math::{Rect, Vec2};
use serde::Deserialize;

use super::check::{Mistake, Subject};
use super::named::{Named, numbered};
use super::{Catalog, EnemyKindId, OceanId, PickupPlan, RaidPlan, SpeciesId, Terrain};
use crate::math::current::Current;

const MOST_FISH: u64 = 100_000;
const MOST_THINGS: usize = 200;
const MOST_CURRENTS: usize = 32;
const MOST_CORNERS: usize = 2000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    pub ocean: Named<OceanId>,
    pub width: f32,
    pub depth: f32,
    /// The `x` at which a plunge meets the water.
    #[serde(default)]
    pub entry: f32,
    /// How far the moons can raise or lower it.
    #[serde(default)]
    pub tide: f32,
    /// The way that the site faces in space, in degrees. The tide is high with a moon overhead.
    #[serde(default)]
    pub bearing: f32,
    /// The sea bed's corners from left to right. It runs on level to both ends.
    #[serde(default)]
    pub floor: Vec<Vec2>,
    /// The corners of each other rock: arches, overhangs, cave roofs.
    #[serde(default)]
    pub rocks: Vec<Vec<Vec2>>,
    #[serde(default)]
    pub schools: Vec<SchoolPlan>,
    #[serde(default)]
    pub enemies: Vec<EnemyPlan>,
    #[serde(default)]
    pub pods: Vec<PodPlan>,
    #[serde(default)]
    pub raids: Vec<RaidPlan>,
    #[serde(default)]
    pub pickups: Vec<PickupPlan>,
    #[serde(default)]
    pub currents: Vec<Current>,
    /// The places of its ocean's own hazard.
    #[serde(default)]
    pub hazards: Vec<Vec2>,
    /// The engine cannot burn it.
    #[serde(default)]
    pub brine: bool,
    pub sanctuary: Option<Sanctuary>,
    #[serde(skip)]
    terrain: Option<Terrain>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SchoolPlan {
    pub species: Named<SpeciesId>,
    pub count: u32,
    pub home: Vec2,
    /// How far it wanders from home each way.
    #[serde(default = "usual_range")]
    pub range: Vec2,
}

fn usual_range() -> Vec2 {
    Vec2::new(450.0, 120.0)
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyPlan {
    /// Needed only if a goal refers to it.
    #[serde(default)]
    pub name: String,
    pub kind: Named<EnemyKindId>,
    pub at: Vec2,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PodPlan {
    pub name: String,
    pub at: Vec2,
    #[serde(default = "usual_crew")]
    pub crew: u32,
}

fn usual_crew() -> u32 {
    3
}

/// The reef where fish that are led there are saved.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sanctuary {
    pub at: Vec2,
    pub radius: f32,
}

impl Sea {
    /// From the deepest point to mean sea level.
    pub fn area(&self) -> Rect {
        Rect::new(-self.width / 2.0, -self.depth, self.width / 2.0, 0.0)
    }

    /// How many of its fish could be led to safety.
    pub fn shelterable(&self, catalog: &Catalog) -> u32 {
        let prey = self.schools.iter().filter(|school| catalog[school.species.id].is_prey());
        self.sanctuary.map_or(0, |_| prey.map(|school| school.count).sum())
    }

    /// The velocity of the water at `point`.
    pub fn flow(&self, point: Vec2) -> Vec2 {
        self.currents.iter().map(|current| current.flow(point)).sum()
    }

    pub fn terrain(&self) -> &Terrain {
        self.terrain.as_ref().expect("loading a mission builds its seas")
    }

    /// Scales its rock and its water, but makes no island taller.
    pub(super) fn stretch(&mut self, by: Vec2) {
        (self.width, self.depth) = (self.width * by.x, self.depth * by.y);
        for corner in self.floor.iter_mut().chain(self.rocks.iter_mut().flatten()) {
            *corner = (*corner * by).with_y((corner.y * by.y).min(corner.y.max(0.0)));
        }
        self.terrain = Some(Terrain::new(self));
    }

    pub(super) fn resolve(&mut self, planet: Subject, catalog: &Catalog) -> Result<(), Mistake> {
        self.ocean
            .resolve("ocean", numbered(OceanId, catalog.oceans.iter().map(|ocean| &ocean.name)))?;
        self.check_limits(planet)?;
        self.terrain = Some(Terrain::new(self));
        for school in &mut self.schools {
            let known = catalog.species.iter().map(|species| &species.name);
            school.species.resolve("species", numbered(SpeciesId, known))?;
            let who = Subject::Named(&school.species.name);
            for reach in school.range.to_array() {
                who.within("range", reach, 0.0..=self.width)?;
            }
        }
        for enemy in &mut self.enemies {
            catalog.resolve_swimming(&mut enemy.kind)?;
        }
        self.raids.iter_mut().try_for_each(|raid| raid.resolve(catalog))?;
        for current in &self.currents {
            let who = Subject::Named("currents");
            who.within("width", current.width, 40.0..=4000.0)?;
            who.within("speed", current.speed, 0.0..=600.0)?;
            who.within("length", current.from.distance(current.to), 40.0..=40_000.0)?;
        }
        self.hazards.iter().try_for_each(|at| self.check_in_water("hazards", *at))?;
        self.pickups.iter().try_for_each(|pickup| self.check_in_water("pickups", pickup.at))?;
        for pod in &self.pods {
            Subject::Named(&pod.name).within("crew", pod.crew, 1..=99)?;
        }
        if let Some(sanctuary) = self.sanctuary {
            planet.within("sanctuary's radius", sanctuary.radius, 50.0..=1000.0)?;
            self.check_in_water("sanctuary", sanctuary.at)?;
        }
        let schools = self.schools.iter().map(|school| (&school.species.name, school.home));
        let enemies = self.enemies.iter().map(|enemy| (&enemy.kind.name, enemy.at));
        let pods = self.pods.iter().map(|pod| (&pod.name, pod.at));
        let raids = self.raids.iter().map(|raid| (&raid.name, raid.at));
        let squads = self.raids.iter().flat_map(|raid| raid.waves.iter().flatten());
        schools
            .chain(raids)
            .chain(squads.map(|squad| (&squad.kind.name, squad.at)))
            .chain(enemies)
            .chain(pods)
            .try_for_each(|(name, at)| self.check_in_water(name, at))?;
        self.check_in_water(&self.ocean.name, Vec2::new(self.entry, -self.tide - 30.0))
            .map_err(|_| Mistake::in_field("entry", "the `entry` is not over open water"))
    }

    fn check_limits(&self, planet: Subject) -> Result<(), Mistake> {
        planet.within("sea's width", self.width, 2000.0..=20_000.0)?;
        planet.within("sea's depth", self.depth, 500.0..=6000.0)?;
        planet.within("tide", self.tide, 0.0..=self.depth / 4.0)?;
        planet.within("bearing", self.bearing, -720.0..=720.0)?;
        let fish = self.schools.iter().map(|school| u64::from(school.count)).sum();
        planet.within("number of fish", fish, 0..=MOST_FISH)?;
        planet.within("number of schools", self.schools.len(), 0..=MOST_THINGS)?;
        planet.within("number of enemies", self.enemies.len(), 0..=MOST_THINGS)?;
        planet.within("number of pods", self.pods.len(), 0..=MOST_THINGS)?;
        planet.within("number of raids", self.raids.len(), 0..=MOST_THINGS)?;
        planet.within("number of hazards", self.hazards.len(), 0..=MOST_THINGS)?;
        planet.within("number of pickups", self.pickups.len(), 0..=MOST_THINGS)?;
        planet.within("number of currents", self.currents.len(), 0..=MOST_CURRENTS)?;
        planet.within("number of rocks", self.rocks.len(), 0..=MOST_THINGS)?;
        let corners = || self.floor.iter().chain(self.rocks.iter().flatten());
        planet.within("number of rock corners", corners().count(), 0..=MOST_CORNERS)?;
        for corner in corners() {
            planet.within("x of a rock corner", corner.x, -self.width / 2.0..=self.width / 2.0)?;
            planet.within("y of a rock corner", corner.y, -self.depth..=Terrain::HIGHEST)?;
        }
        for rock in &self.rocks {
            planet.within("number of corners in a rock", rock.len(), 3..=MOST_CORNERS)?;
        }
        let sides = self.rocks.iter().chain([&self.floor]).flat_map(|rock| rock.windows(2));
        let shore: f32 = sides.map(|side| side[0].distance(side[1])).sum();
        planet.within("total length of rock faces", shore, 0.0..=200_000.0)
    }

    pub(super) fn check_in_water(&self, name: &str, at: Vec2) -> Result<(), Mistake> {
        let cause = if !self.area().contains(at) {
            "is outside the sea"
        } else if self.terrain().field.distance(at) < 10.0 {
            "is inside rock"
        } else {
            return Ok(());
        };
        Err(Mistake::about(name, format!("{name:?} at ({}, {}) {cause}", at.x, at.y)))
    }
}
