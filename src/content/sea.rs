//! A planet's dive site. `x` runs from `-width / 2` to `width / 2`, and `y` is 0 at mean sea level
//! and negative below it.

use std::sync::OnceLock;

use bevy::math::{Rect, Vec2};
use bevy::prelude::Deref;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::current::Current;
use tidewell_math::rails::BodyId;

use super::{
    Catalog, EnemyKindId, HazardPlan, HerdPlan, LandmarkPlan, Named, OceanId, PickupPlan, RaidPlan,
    Seal, SlabPlan, SpeciesId, SpotPlan, StableId, Terrain,
};
use crate::schema::{CurrentSchema, Point, is_default};

/// A sea that has been checked, with its rock.
#[derive(Debug, Deref)]
pub struct Sea {
    #[deref]
    def: SeaDef,
    /// Its rock, without its slabs.
    terrain: Terrain,
    /// The same sea with each set of them standing, by [`Standing`].
    with_slabs: Box<[OnceLock<Sea>]>,
}

/// Which of a sea's slabs are standing: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Standing(usize);

impl Standing {
    /// Whether the slab with this index is standing.
    pub fn has(self, slab: usize) -> bool {
        self.0 >> slab & 1 == 1
    }
}

impl FromIterator<usize> for Standing {
    fn from_iter<I: IntoIterator<Item = usize>>(slabs: I) -> Self {
        Self(slabs.into_iter().fold(0, |bits, slab| bits | 1 << slab))
    }
}

/// A sea as its mission file gives it: its size, its rock and everything that is placed in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Sea")]
pub struct SeaDef {
    /// The ocean that gives it its look and its life.
    pub ocean: Named<OceanId>,
    /// The distance from its west end to its east end, in sea units.
    pub width: f32,
    /// The distance from mean sea level to its deepest point, in sea units.
    pub depth: f32,
    /// The `x` at which a plunge meets the water, if the ship has not chosen where.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: f32,
    /// The least and greatest `x` at which the ship can choose to land. With `None`, it has the
    /// whole sea.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landing: Option<(f32, f32)>,
    /// How far the moons can raise or lower the surface, in sea units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tide: f32,
    /// The way that the site faces in space, in degrees. The tide is high with a moon overhead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bearing: f32,
    /// The sea bed's corners from left to right. It runs on level to both ends.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Point>")]
    pub floor: Vec<Vec2>,
    /// The corners of each other rock: arches, overhangs, cave roofs.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Vec<Point>>")]
    pub rocks: Vec<Vec<Vec2>>,
    /// The schools of wild fish.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schools: Vec<SchoolPlan>,
    /// The enemies that are placed one by one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemies: Vec<EnemyPlan>,
    /// The sunken pods.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pods: Vec<PodPlan>,
    /// The attacks that come in waves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub raids: Vec<RaidPlan>,
    /// The pickups that are placed in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pickups: Vec<PickupPlan>,
    /// The streams of moving water.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<CurrentSchema>")]
    pub currents: Vec<Current>,
    /// The things that hurt or hold the ship, and cannot be shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazards: Vec<HazardPlan>,
    /// If true, the engine cannot burn this water, so the tank does not refill here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brine: bool,
    /// The reef that fish can be led to, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sanctuary: Option<Sanctuary>,
    /// The set pieces on its floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub landmarks: Vec<LandmarkPlan>,
    /// The named circles that goals and scenes refer to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spots: Vec<SpotPlan>,
    /// The pairs of animals that a ship can lead along a path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub herds: Vec<HerdPlan>,
    /// The rocks that stand until a scene brings them down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slabs: Vec<SlabPlan>,
    /// What it hides off the marked way, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<super::SecretPlan>,
}

/// A school of fish that a mission places in a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchoolPlan {
    /// What saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The species of its fish.
    pub species: Named<SpeciesId>,
    /// The number of fish.
    pub count: u32,
    /// The point that it wanders round, in sea units.
    #[schemars(with = "Point")]
    pub home: Vec2,
    /// How far it wanders from home along each axis, in sea units.
    #[serde(default = "usual_range")]
    #[schemars(with = "(f32, f32)")]
    pub range: Vec2,
}

/// Returns how far something wanders from home along each axis when its file does not say, in sea
/// units.
pub(super) fn usual_range() -> Vec2 {
    Vec2::new(450.0, 120.0)
}

/// An enemy that a mission places in a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyPlan {
    /// What goals and saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The kind of enemy.
    pub kind: Named<EnemyKindId>,
    /// Where it starts, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Where a sentry's lamp points at the start, in degrees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: f32,
    /// The seal on each of its first phases, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seals: Vec<Seal>,
}

/// A sunken pod, with a crew to rescue, that a mission places in a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PodPlan {
    /// What goals, scenes and saves call it.
    pub name: String,
    /// Where it starts, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// The number of people aboard.
    #[serde(default = "usual_crew")]
    pub crew: u32,
}

fn usual_crew() -> u32 {
    3
}

/// The reef where fish that are led there are saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sanctuary {
    /// Its centre, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Its radius, in sea units.
    pub radius: f32,
}

/// An enemy, pod, raid, school or pickup, by its planet and its place in that sea's list. It holds
/// only while one mission is loaded; saves use [`SeaDef::ids`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct SeaIndex {
    /// The planet whose sea holds the thing.
    pub planet: BodyId,
    /// The thing's index in its list.
    pub index: usize,
}

/// The lists of a sea whose members a save remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum SeaList {
    /// The enemies that are placed one by one.
    Enemies,
    /// The sunken pods.
    Pods,
    /// The attacks that come in waves.
    Raids,
    /// The schools of wild fish.
    Schools,
    /// The placed pickups.
    Pickups,
    /// The named circles.
    Spots,
    /// The pairs of animals that follow a path.
    Herds,
    /// The rocks that a scene can bring down.
    Slabs,
}

impl Sea {
    pub(super) fn new(def: SeaDef, terrain: Terrain) -> Self {
        let with_slabs = (0..1 << def.slabs.len().min(super::places::MOST_SLABS))
            .map(|_| OnceLock::new())
            .collect();
        Self { def, terrain, with_slabs }
    }

    /// The same sea, with those slabs among its rocks.
    pub fn with(&self, standing: Standing) -> &Self {
        if standing == Standing::default() {
            return self;
        }
        self.with_slabs[standing.0].get_or_init(|| {
            let mut def = self.def.clone();
            let slabs = std::mem::take(&mut def.slabs).into_iter().enumerate();
            def.rocks
                .extend(slabs.filter(|(index, _)| standing.has(*index)).map(|(_, it)| it.corners));
            let terrain = Terrain::new(&def);
            def.slabs.clone_from(&self.slabs);
            Self { def, terrain, with_slabs: Box::default() }
        })
    }

    /// The same sea before any of its slabs has fallen.
    pub(super) fn with_every_slab(&self) -> &Self {
        self.with((0..self.slabs.len()).collect())
    }

    /// Builds its rock, as it will be if the slabs fall in the order that they are listed. Each
    /// takes several frames.
    pub fn prepare(&self) {
        for fallen in 0..=self.slabs.len() {
            self.with((fallen..self.slabs.len()).collect()).terrain().field();
        }
    }

    /// Returns its rock.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Whether something of this `radius` could fall from the sky into water that is at `level`.
    pub fn has_open_water(&self, level: f32, radius: f32) -> bool {
        let columns = 1..(self.width / radius) as u32;
        columns.map(|column| self.area().min.x + column as f32 * radius).any(|x| {
            let (sky, water) = (Vec2::new(x, Terrain::HIGHEST), Vec2::new(x, level - radius));
            self.terrain.field().is_clear(sky, water, radius)
        })
    }

    /// Gives access to its schools, so that it can be stocked past the limits on players' files.
    pub fn schools_mut(&mut self) -> &mut Vec<SchoolPlan> {
        &mut self.def.schools
    }

    /// Scales its rock and its water, but makes no island taller.
    pub(super) fn stretch(&mut self, by: Vec2) {
        let def = &mut self.def;
        def.width *= by.x;
        def.depth *= by.y;
        for corner in def.floor.iter_mut().chain(def.rocks.iter_mut().flatten()) {
            *corner = (*corner * by).with_y((corner.y * by.y).min(corner.y.max(0.0)));
        }
        def.landmarks.iter_mut().for_each(|it| it.at *= by);
        self.terrain = Terrain::new(def);
    }
}

impl SeaDef {
    /// The greatest speed of the water, in sea units a second.
    pub(super) const FASTEST_CURRENT: f32 = 600.0;

    /// Makes a sea of open water with nothing in it. Its size is in sea units.
    pub fn new(ocean: &str, width: f32, depth: f32) -> Self {
        Self {
            ocean: Named::new(ocean),
            width,
            depth,
            entry: 0.0,
            landing: None,
            tide: 0.0,
            bearing: 0.0,
            floor: Vec::new(),
            rocks: Vec::new(),
            schools: Vec::new(),
            enemies: Vec::new(),
            pods: Vec::new(),
            raids: Vec::new(),
            pickups: Vec::new(),
            currents: Vec::new(),
            hazards: Vec::new(),
            brine: false,
            sanctuary: None,
            landmarks: Vec::new(),
            spots: Vec::new(),
            herds: Vec::new(),
            slabs: Vec::new(),
            secret: None,
        }
    }

    /// The name of each thing in a list, which may be empty, and what kind of thing it is.
    pub(super) fn names(&self, list: SeaList) -> Vec<(&str, &str)> {
        match list {
            SeaList::Enemies => self.enemies.iter().map(|it| (&*it.name, &*it.kind.name)).collect(),
            SeaList::Pods => self.pods.iter().map(|it| (&*it.name, "pod")).collect(),
            SeaList::Pickups => {
                self.pickups.iter().map(|it| (&*it.name, it.kind.as_ref())).collect()
            }
            SeaList::Raids => self.raids.iter().map(|it| (&*it.name, "raid")).collect(),
            SeaList::Spots => self.spots.iter().map(|it| (&*it.name, "spot")).collect(),
            SeaList::Herds => self.herds.iter().map(|it| (&*it.name, "herd")).collect(),
            SeaList::Slabs => self.slabs.iter().map(|it| (&*it.name, "slab")).collect(),
            SeaList::Schools => {
                self.schools.iter().map(|it| (&*it.name, &*it.species.name)).collect()
            }
        }
    }

    /// Where the mission puts a thing.
    pub fn place_of(&self, list: SeaList, index: usize) -> Vec2 {
        match list {
            SeaList::Enemies => self.enemies[index].at,
            SeaList::Pods => self.pods[index].at,
            SeaList::Raids => self.raids[index].at,
            SeaList::Schools => self.schools[index].home,
            SeaList::Pickups => self.pickups[index].at,
            SeaList::Spots => self.spots[index].at,
            SeaList::Herds => self.herds[index].path[0],
            SeaList::Slabs => self.slabs[index].middle(),
        }
    }

    /// The schools that would answer a ping, without one that is shut in its secret.
    fn open_prey(&self, catalog: &Catalog) -> impl Iterator<Item = &SchoolPlan> {
        let open = self.schools.iter().enumerate().filter(|(index, _)| !self.hides(*index));
        open.map(|(_, school)| school).filter(|school| catalog[school.species.id].is_prey())
    }

    /// Whether the school with this index stays inside the secret until that is opened.
    pub fn hides(&self, school: usize) -> bool {
        self.secret.iter().flat_map(|secret| &secret.shoal).any(|shoal| shoal.id == school)
    }

    /// How many of its fish would answer a ping.
    pub fn prey(&self, catalog: &Catalog) -> u64 {
        self.open_prey(catalog).map(|school| u64::from(school.count)).sum()
    }

    /// The room that those fish would take in an escort.
    pub fn prey_room(&self, catalog: &Catalog) -> u64 {
        let room = |school: &SchoolPlan| school.count as f32 * catalog[school.species.id].room;
        self.open_prey(catalog).map(|school| room(school) as u64).sum()
    }

    /// What saves call each thing in a list. One with no name is numbered among its kind.
    pub fn ids(&self, list: SeaList) -> Vec<StableId> {
        StableId::fill_in(
            self.names(list).into_iter().map(|(name, kind)| {
                ((!name.is_empty()).then(|| StableId::new(name)), kind.to_owned())
            }),
        )
    }

    /// Returns the rectangle of its water, from the deepest point up to mean sea level.
    pub fn area(&self) -> Rect {
        Rect::new(-self.width / 2.0, -self.depth, self.width / 2.0, 0.0)
    }

    /// How many of its fish could be led to safety.
    pub fn shelterable(&self, catalog: &Catalog) -> u64 {
        self.sanctuary.map_or(0, |_| self.prey(catalog))
    }

    /// The velocity of the water at `point`. Where currents overlap, it is no faster than one may
    /// be.
    pub fn flow(&self, point: Vec2) -> Vec2 {
        self.currents
            .iter()
            .map(|current| current.flow(point))
            .sum::<Vec2>()
            .clamp_length_max(Self::FASTEST_CURRENT)
    }
}
