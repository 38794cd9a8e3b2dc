//! What a sea holds for its goals and scenes to name: spots, herds and slabs of rock.

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::named::numbered;
use super::{Named, SeaDef, SpeciesId, StableId, Terrain};
use crate::schema::Point;

const MOST_SPOTS: usize = 200;
const MOST_HERDS: usize = 8;
const LONGEST_PATH: usize = 64;
/// The most slabs in one sea. Each set of them that can be standing has a distance field of its
/// own.
pub const MOST_SLABS: usize = 4;

/// A named circle in a sea, which goals and scenes can refer to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpotPlan {
    /// What goals and scenes call it.
    pub name: String,
    /// Its centre, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Its radius, in sea units.
    #[serde(default = "usual_radius")]
    pub radius: f32,
}

/// Returns the `radius` that is used when a file gives none, in sea units.
pub(super) fn usual_radius() -> f32 {
    200.0
}

impl SpotPlan {
    /// Whether `point` is inside the circle.
    pub fn holds(&self, point: Vec2) -> bool {
        point.distance(self.at) < self.radius
    }
}

/// A mother and her calf, who swim along a path while a ship keeps them company.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HerdPlan {
    /// What goals, scenes and saves call it.
    pub name: String,
    /// The species of both animals.
    pub species: Named<SpeciesId>,
    /// The points that the calf swims through, in sea units. Both animals begin at the first.
    #[schemars(with = "Vec<Point>")]
    pub path: Vec<Vec2>,
    /// How fast they swim, in sea units a second.
    #[serde(default = "usual_speed")]
    pub speed: f32,
}

/// Returns a herd's speed when its file gives none, in sea units a second.
pub(super) fn usual_speed() -> f32 {
    170.0
}

/// Rock that stands until a scene brings it down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SlabPlan {
    /// What scenes call it.
    pub name: String,
    /// The corners of its polygon, in sea units.
    #[schemars(with = "Vec<Point>")]
    pub corners: Vec<Vec2>,
}

impl SlabPlan {
    /// Returns the mean of its corners.
    pub fn middle(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / self.corners.len() as f32
    }

    /// Returns its outline, with rounded corners and rough sides like any other rock.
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

    /// Reports each spot, and each point of a herd's path, that is not in the water.
    pub(super) fn check_places_are_wet(&self, terrain: Option<&Terrain>, checker: &mut Checker) {
        checker.each("spots", self.spots.iter().take(MOST_SPOTS), |checker, spot| {
            self.check_in_water("at", &spot.name, spot.at, terrain, checker)
        });
        checker.each("herds", self.herds.iter().take(MOST_HERDS), |checker, herd| {
            checker.each("path", herd.path.iter().take(LONGEST_PATH), |checker, at| {
                self.check_in_water(Checker::HERE, &herd.name, *at, terrain, checker)
            });
        });
    }
}
