//! Set pieces on a sea's floor. They are only seen, and play no part in the game.

use bevy::color::Srgba;
use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::effect_params::hex;
use tidewell_math::field::DistanceField;

use super::{AssetName, LandmarkId, Named, Ocean, SeaDef};
use crate::schema::{Point, is_default};

/// Its feet are this share of its width to either side of its middle.
const FOOT_OFFSET_SHARE: f32 = 0.36;
/// The most that it leans, as a slope.
const STEEPEST_SLOPE: f32 = 0.22;
/// A scattered landmark needs this many sea units of floor to itself, on each side.
const LEAST_SPACING: f32 = 1300.0;
/// A scattered landmark needs this many sea units of water above the floor.
const LEAST_DEPTH: f32 = 750.0;

/// An entry of `landmarks.ron`: a large piece of scenery that stands on the sea floor.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// What missions and oceans call it.
    pub name: String,
    /// Its picture: an SVG under `assets/art`, whose lowest part is buried.
    pub art: AssetName,
    /// Its width and height, in sea units.
    pub size: Vec2,
    /// The lights that glow on it.
    #[serde(default)]
    pub lamps: Vec<Lamp>,
}

/// A light that glows on a landmark.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    /// Its position, in shares of the picture from the top left corner.
    pub at: Vec2,
    #[serde(deserialize_with = "hex")]
    pub colour: Srgba,
}

/// A landmark that a mission places in a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LandmarkPlan {
    /// Which landmark it is.
    pub kind: Named<LandmarkId>,
    /// A position in sea units. The landmark settles on the rock below it.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// The factor on its usual size.
    #[serde(default = "usual_scale")]
    pub scale: f32,
    /// Whether it is mirrored from left to right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: bool,
}

fn usual_scale() -> f32 {
    1.0
}

impl Landmark {
    /// The share of its picture that is below the ground.
    pub const BURIED: f32 = 0.12;
}

impl LandmarkPlan {
    /// Returns the middle of its base and the direction along that, chosen so that both feet are on
    /// rock.
    pub fn footing(&self, landmark: &Landmark, rock: &DistanceField) -> (Vec2, Vec2) {
        let reach = landmark.size.x * self.scale * FOOT_OFFSET_SHARE;
        let ground = |from: Vec2| {
            let below = (0..).map(|step| from - Vec2::Y * 6.0 * step as f32);
            let mut within = below.take_while(|at| at.y > rock.area().min.y);
            within.find(|at| rock.distance(*at) < 0.0).unwrap_or(from.with_y(rock.area().min.y))
        };
        let middle = ground(self.at);
        // Over the edge of a cliff a foot is left to hang.
        let foot = |side: f32| {
            let from = middle + Vec2::new(side * reach, reach * STEEPEST_SLOPE);
            ground(from).y.max(middle.y - reach)
        };
        let (west, east) = (foot(-1.0), foot(1.0));
        let rise = ((east - west) / 2.0).clamp(-reach * STEEPEST_SLOPE, reach * STEEPEST_SLOPE);
        let height = middle.y.min(west + rise).min(east - rise);
        (middle.with_y(height), Vec2::new(reach, rise).normalize_or(Vec2::X))
    }
}

impl SeaDef {
    /// Stands the ocean's own landmarks on the flattest stretches of the floor.
    pub(super) fn scatter_landmarks(&mut self, ocean: &Ocean) {
        let mut stretches: Vec<_> =
            self.floor.windows(3).filter(|it| it[1].y < -LEAST_DEPTH).collect();
        let unevenness = |it: &[Vec2]| (it[0].y - it[1].y).abs() + (it[2].y - it[1].y).abs();
        stretches.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
        for kind in &ocean.landmarks {
            let is_free =
                |at: &Vec2| self.landmarks.iter().all(|it| (it.at.x - at.x).abs() > LEAST_SPACING);
            if let Some(at) = stretches.iter().map(|it| it[1] + Vec2::Y * 150.0).find(is_free) {
                self.landmarks.push(LandmarkPlan {
                    kind: kind.clone(),
                    at,
                    scale: 1.0,
                    flipped: false,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        AquariumStock, AssetFiles, Library, Mission, MissionDef, MissionRevision, MissionSource,
    };

    fn lagoon(landmarks: &str) -> String {
        format!(
            "(start: Sea(planet: \"P\", at: (0, -120)), bodies: [(name: \"P\", mass: 2e4, radius: 100,
                atmosphere: 20, sea: (ocean: \"reef\", width: 3000, depth: 900,
                landmarks: [{landmarks}]))])"
        )
    }

    #[test]
    fn every_mission_and_every_ocean_has_two_that_stand_on_rock() {
        let library = Library::open(AssetFiles::BuiltIn).unwrap();
        let catalog = &library.catalog;
        let tanks = (0..catalog.oceans.len()).map(|ocean| {
            MissionSource::Aquarium(AquariumStock {
                ocean: crate::OceanId(ocean),
                ..AquariumStock::USUAL
            })
        });
        for source in catalog.campaign.iter().cloned().map(MissionSource::Campaign).chain(tanks) {
            let mission = library.mission(&source).unwrap();
            let landmarks: usize = mission.seas().map(|sea| sea.landmarks.len()).sum();
            assert!(landmarks >= 2 || mission.seas().count() == 0, "{source:?}");
            for (sea, plan) in
                mission.seas().flat_map(|sea| sea.landmarks.iter().map(move |it| (sea, it)))
            {
                let (landmark, rock) = (&catalog[plan.kind.id], sea.terrain().field());
                let (base, along) = plan.footing(landmark, rock);
                let size = landmark.size * plan.scale;
                for side in [-FOOT_OFFSET_SHARE, 0.0, FOOT_OFFSET_SHARE] {
                    assert!(
                        rock.distance(base + along * size.x * side) < 12.0,
                        "{source:?}: {} floats",
                        landmark.name
                    );
                }
                assert!(
                    rock.distance(base + along.perp() * size.y * 0.4) > 0.0,
                    "{source:?}: {} is buried",
                    landmark.name
                );
            }
        }
    }

    #[test]
    fn one_more_leaves_the_course_as_it_was() {
        let course = |landmarks| {
            MissionRevision::of(&MissionDef::parse("lagoon", &lagoon(landmarks)).unwrap())
        };
        assert_eq!(course(""), course("(kind: \"pier\", at: (0, -700))"));
    }

    #[test]
    fn a_mistake_in_one_is_told_at_its_line() {
        let catalog = Library::open(AssetFiles::BuiltIn).unwrap().catalog;
        for (wrong, cause) in [
            (
                "(kind: \"peir\", at: (0, -700))",
                "there is no landmark \"peir\"; did you mean `pier`?",
            ),
            ("(kind: \"pier\", at: (0, NaN))", "the y of \"pier\" is NaN"),
            ("(kind: \"pier\", at: (0, -700), scale: 0)", "the scale of \"pier\" is 0"),
        ] {
            let told = Mission::parse("lagoon", &lagoon(wrong), &catalog).unwrap_err().to_string();
            assert!(told.starts_with("lagoon:3") && told.contains(cause), "{told}");
        }
    }
}
