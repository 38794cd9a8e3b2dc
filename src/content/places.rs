//! What a sea holds for its goals and scenes to name: spots, herds and slabs of rock.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::named::numbered;
use super::{Named, SeaDef, SpeciesId, StableId, Terrain};

const MOST_SPOTS: usize = 200;
const MOST_HERDS: usize = 8;
const LONGEST_PATH: usize = 64;
/// Each set of them that can be standing has a distance field of its own.
pub const MOST_SLABS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpotPlan {
    pub name: String,
    pub at: Vec2,
    #[serde(default = "usual_radius")]
    pub radius: f32,
}

pub(super) fn usual_radius() -> f32 {
    200.0
}

impl SpotPlan {
    pub fn holds(&self, point: Vec2) -> bool {
        point.distance(self.at) < self.radius
    }
}

/// A mother and her calf, who swim along a path while a ship keeps them company.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HerdPlan {
    pub name: String,
    pub species: Named<SpeciesId>,
    /// The calf's. They begin at its first point.
    pub path: Vec<Vec2>,
    #[serde(default = "usual_speed")]
    pub speed: f32,
}

pub(super) fn usual_speed() -> f32 {
    170.0
}

/// Rock that stands until a scene brings it down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlabPlan {
    pub name: String,
    pub corners: Vec<Vec2>,
}

impl SlabPlan {
    pub fn middle(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / self.corners.len() as f32
    }

    pub fn outline(&self) -> Vec<Vec2> {
        tidewell_math::outline::weather(&self.corners)
    }
}

impl SeaDef {
    /// `names` are those that its enemies, pods and raids have taken.
    pub(super) fn check_named_places(&mut self, names: &mut Vec<StableId>, checker: &mut Checker) {
        if checker.limit("spots", "number of spots", self.spots.len(), 0..=MOST_SPOTS) {
            checker.each("spots", &self.spots, |checker, spot| {
                checker.claim("name", &spot.name, names);
                checker.about(&spot.name);
                checker.within("radius", spot.radius, 50.0..=5000.0);
            });
        }
        if checker.limit("herds", "number of herds", self.herds.len(), 0..=MOST_HERDS) {
            checker.each("herds", &mut self.herds, |checker, herd| {
                checker.claim("name", &herd.name, names);
                let known = numbered(SpeciesId, checker.catalog.species.iter().map(|it| &it.name));
                checker.find_in_catalog("species", &mut herd.species, "species", known);
                checker.about(&herd.name);
                checker.within("speed", herd.speed, 20.0..=300.0);
                checker.limit("path", "length of the path", herd.path.len(), 2..=LONGEST_PATH);
            });
        }
        checker.each("slabs", self.slabs.iter().take(MOST_SLABS), |checker, slab| {
            checker.claim("name", &slab.name, names)
        });
    }

    pub(super) fn check_places_are_wet(&self, terrain: Option<&Terrain>, checker: &mut Checker) {
        checker.each("spots", self.spots.iter().take(MOST_SPOTS), |checker, spot| {
            self.check_in_water("at", &spot.name, spot.at, terrain, checker)
        });
        checker.each("herds", self.herds.iter().take(MOST_HERDS), |checker, herd| {
            checker.each("path", herd.path.iter().take(LONGEST_PATH), |checker, at| {
                self.check_in_water("", &herd.name, *at, terrain, checker)
            });
        });
    }
}
