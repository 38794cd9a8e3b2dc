//! A mission's star system: its bodies and their orbits.

use std::ops::Index;

use bevy::color::Srgba;
use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use tidewell_math::effect_params::hex;
use tidewell_math::kepler::{Ellipse, Motion};
use tidewell_math::rails::{BodyId, Rails};

use super::{Named, Sea, SeaDef, StableId, short_name};
use crate::schema::{Colour, Point, is_default};

/// What sort of thing a body is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum BodyKind {
    /// A sun, whose heat harms a ship that comes near.
    Star,
    /// A planet or a moon.
    #[default]
    Planet,
    /// The ship's home. It has no mass and nothing collides with it.
    Carrier,
}

/// A star, a planet, a moon or the carrier. `S` is the type of its sea: `SeaDef` before it is
/// checked, and `Sea` after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Body<S = Sea> {
    /// What saves and the rest of the file call it, if not its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<StableId>,
    /// The name that players see.
    pub name: String,
    /// What sort of body it is.
    #[serde(default)]
    pub kind: BodyKind,
    /// Its mass. Times the system's `gravity`, this gives the strength of its pull.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mass: f32,
    /// The radius of its surface, in space units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: f32,
    /// The depth of its air, in space units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub atmosphere: f32,
    /// Its colour. This is unused if it has a sea, whose ocean colours it.
    #[serde(default = "stone", deserialize_with = "hex", serialize_with = "as_hex")]
    #[schemars(with = "Colour")]
    pub colour: Srgba,
    /// Whether it wears a tilted ring, which is only seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dust_ring: bool,
    /// Where it stands if it has no orbit, in space units.
    #[serde(default)]
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Its orbit, if it moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orbit: Option<Orbit>,
    /// The sea that the ship can dive into, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sea: Option<S>,
}

/// A body as its file gives it.
pub type BodyDef = Body<SeaDef>;

fn stone() -> Srgba {
    Srgba::rgb_u8(176, 168, 160)
}

fn as_hex<S: Serializer>(colour: &Srgba, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&colour.to_hex())
}

/// An ellipse round a body, as a mission file gives it. Angles are in degrees, anticlockwise from
/// the x axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Orbit {
    /// The body that is circled.
    pub around: Named<BodyId>,
    /// The semi-major axis, in space units.
    pub distance: f32,
    /// How far round from its near point it starts, by time: the mean anomaly, in degrees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: f32,
    /// How stretched the ellipse is, from 0 for a circle up to 0.9.
    #[serde(default, skip_serializing_if = "is_default")]
    pub eccentricity: f32,
    /// The direction of its near point, in degrees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tilt: f32,
    /// Whether it is flown clockwise instead of anticlockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clockwise: bool,
}

impl Orbit {
    /// Makes an anticlockwise circle. `distance` is in space units, and `phase` in degrees.
    pub fn circle(around: Named<BodyId>, distance: f32, phase: f32) -> Self {
        Self { around, distance, phase, eccentricity: 0.0, tilt: 0.0, clockwise: false }
    }

    /// The distance of its far point.
    pub fn farthest(&self) -> f32 {
        self.distance * (1.0 + self.eccentricity)
    }

    /// Converts it to the form that the orbit maths uses, with angles in radians.
    pub fn ellipse(&self) -> Ellipse {
        Ellipse {
            semi_major: self.distance.into(),
            eccentricity: self.eccentricity.into(),
            tilt: f64::from(self.tilt).to_radians(),
            phase: f64::from(self.phase).to_radians(),
            clockwise: self.clockwise,
        }
    }
}

impl<S> Body<S> {
    /// Returns what saves and the rest of the file call it.
    pub fn id(&self) -> StableId {
        StableId::or_name(&self.id, &self.name)
    }

    /// Returns the distance from its centre to the top of its air, in space units.
    pub fn air_radius(&self) -> f32 {
        self.radius + self.atmosphere
    }
}

impl BodyDef {
    /// A planet at the origin, with everything else as a file would leave it.
    pub fn new(name: &str, mass: f32, radius: f32) -> Self {
        Self {
            id: None,
            name: name.to_owned(),
            kind: BodyKind::Planet,
            mass,
            radius,
            atmosphere: 0.0,
            colour: stone(),
            dust_ring: false,
            at: Vec2::ZERO,
            orbit: None,
            sea: None,
        }
    }

    /// Turns this definition into a `Body`, using `build` to make its sea if it has one.
    pub(super) fn with_sea(self, build: impl FnOnce(SeaDef) -> Option<Sea>) -> Body {
        let (id, name) = (Some(self.id()), short_name(&self.name));
        let Self { kind, mass, radius, atmosphere, colour, dust_ring, at, orbit, sea, .. } = self;
        Body {
            id,
            name,
            kind,
            mass,
            radius,
            atmosphere,
            colour,
            dust_ring,
            at,
            orbit,
            sea: sea.and_then(build),
        }
    }
}

/// The checked bodies of a mission, and how they move. Index it with a `BodyId`.
#[derive(Debug)]
pub struct StarSystem {
    /// Newton's `G`.
    pub gravity: f32,
    /// The bodies, with each parent before those that circle it.
    pub bodies: Vec<Body>,
    /// The fixed paths that give every body's position at any time.
    pub rails: Rails,
}

impl StarSystem {
    /// Returns every body with its id.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> + Clone {
        self.bodies.iter().enumerate().map(|(index, body)| (BodyId(index), body))
    }

    /// Returns the first carrier, if there is one.
    pub fn carrier(&self) -> Option<BodyId> {
        self.iter().find(|(_, body)| body.kind == BodyKind::Carrier).map(|(id, _)| id)
    }

    /// `G` times the body's mass.
    pub fn mu(&self, body: BodyId) -> f32 {
        self.gravity * self[body].mass
    }

    /// The motion of something weightless that has kept to `orbit` since the mission began.
    pub fn on_orbit(&self, orbit: &Orbit, seconds: f64) -> Motion {
        let parent = orbit.around.id;
        self.rails.at(seconds)[parent.0] + orbit.ellipse().motion(self.mu(parent), seconds)
    }
}

impl Index<BodyId> for StarSystem {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }
}
