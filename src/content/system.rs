//! A mission's star system: its bodies, their orbits and their checks.

use std::ops::Index;

use bevy::color::Srgba;
use bevy::math::Vec2;
use serde::Deserialize;

use super::check::{Mistake, Subject, all_different};
use super::named::{Named, numbered};
use super::{Catalog, Sea};
use crate::math::effect_params::hex;
use crate::math::kepler::{Ellipse, Motion};
use crate::math::rails::{BodyId, Rails, Track};

const MOST_BODIES: usize = 32;
/// Beyond this many units from the origin, single precision is too coarse to fly in.
pub(super) const FARTHEST: f32 = 50_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum BodyKind {
    Star,
    #[default]
    Planet,
    /// The ship's home. It has no mass and nothing collides with it.
    Carrier,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub name: String,
    #[serde(default)]
    pub kind: BodyKind,
    #[serde(default)]
    pub mass: f32,
    #[serde(default)]
    pub radius: f32,
    /// The depth of its air, in space units.
    #[serde(default)]
    pub atmosphere: f32,
    /// Unused if it has a sea, whose ocean colours it.
    #[serde(default = "stone", deserialize_with = "hex")]
    pub colour: Srgba,
    /// Where it stands, if it has no orbit.
    #[serde(default)]
    pub at: Vec2,
    pub orbit: Option<Orbit>,
    pub sea: Option<Sea>,
}

fn stone() -> Srgba {
    Srgba::rgb_u8(176, 168, 160)
}

/// Angles are in degrees, anticlockwise from the x axis.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orbit {
    pub around: Named<BodyId>,
    /// The semi-major axis.
    pub distance: f32,
    /// How far round from its near point it starts, by time.
    #[serde(default)]
    pub phase: f32,
    #[serde(default)]
    pub eccentricity: f32,
    /// The direction of its near point.
    #[serde(default)]
    pub tilt: f32,
    #[serde(default)]
    pub clockwise: bool,
}

impl Orbit {
    pub fn ellipse(&self) -> Ellipse {
        Ellipse {
            semi_major: self.distance.into(),
            eccentricity: self.eccentricity.into(),
            tilt: f64::from(self.tilt).to_radians(),
            phase: f64::from(self.phase).to_radians(),
            clockwise: self.clockwise,
        }
    }

    /// Looks up the parent among `bodies`, and checks that something `radius` wide clears it.
    pub(super) fn resolve(
        &mut self,
        who: Subject,
        radius: f32,
        bodies: &[Body],
    ) -> Result<(), Mistake> {
        self.around.resolve("body", numbered(BodyId, bodies.iter().map(|body| &body.name)))?;
        let parent = &bodies[self.around.id.0];
        if parent.kind == BodyKind::Carrier {
            return Err(Mistake::about(&parent.name, "nothing can orbit a carrier"));
        }
        who.within("eccentricity", self.eccentricity, 0.0..=0.9)?;
        let lowest = (parent.air_radius() + radius) / (1.0 - self.eccentricity) + 1.0;
        who.within("distance", self.distance, lowest..=FARTHEST)?;
        who.within("phase", self.phase, -720.0..=720.0)?;
        who.within("tilt", self.tilt, -720.0..=720.0)
    }
}

impl Body {
    /// From its centre to the top of its air.
    pub fn air_radius(&self) -> f32 {
        self.radius + self.atmosphere
    }

    fn check(&mut self, earlier: &[Body], catalog: &Catalog) -> Result<(), Mistake> {
        let who = Subject::Named(&self.name);
        if self.kind == BodyKind::Carrier {
            (self.mass, self.radius, self.atmosphere, self.sea) = (0.0, 0.0, 0.0, None);
            if self.orbit.is_none() {
                return Err(Mistake::about(&self.name, "a carrier needs an `orbit`"));
            }
        } else {
            who.within("mass", self.mass, 0.001..=1e9)?;
            who.within("radius", self.radius, 5.0..=5000.0)?;
            let thinnest = if self.sea.is_some() { 10.0 } else { 0.0 };
            who.within("atmosphere", self.atmosphere, thinnest..=1000.0)?;
        }
        who.within("distance from the origin", self.at.length(), 0.0..=FARTHEST)?;
        if let Some(orbit) = &mut self.orbit {
            orbit.resolve(who, self.radius, earlier)?;
        }
        self.sea.as_mut().map_or(Ok(()), |sea| sea.resolve(who, catalog))
    }
}

#[derive(Debug)]
pub struct StarSystem {
    /// Newton's `G`.
    pub gravity: f32,
    pub bodies: Vec<Body>,
    pub rails: Rails,
}

impl StarSystem {
    pub(super) fn new(gravity: f32, listed: Vec<Body>, catalog: &Catalog) -> Result<Self, Mistake> {
        Subject::Mission.within("gravity", gravity, 0.001..=1000.0)?;
        if !(1..=MOST_BODIES).contains(&listed.len()) {
            let cause =
                format!("there are {} bodies, but must be 1 to {MOST_BODIES}", listed.len());
            return Err(Mistake::in_field("bodies", cause));
        }
        all_different(listed.iter().map(|body| &body.name))?;
        let mut bodies = Vec::new();
        for mut body in parents_first(listed)? {
            body.check(&bodies, catalog)?;
            bodies.push(body);
        }
        let track = |body: &Body| match &body.orbit {
            Some(orbit) => (body.mass.into(), Track::Round(orbit.around.id, orbit.ellipse())),
            None => (body.mass.into(), Track::Fixed(body.at.as_dvec2())),
        };
        let rails = Rails::new(gravity.into(), &bodies.iter().map(track).collect::<Vec<_>>());
        let system = Self { gravity, bodies, rails };
        for (_, body) in system.iter() {
            body.orbit.as_ref().map_or(Ok(()), |orbit| system.check_stable(&body.name, orbit))?;
        }
        Ok(system)
    }

    pub(super) fn resolve_sea(&self, planet: &mut Named<BodyId>) -> Result<(), Mistake> {
        let seas = self.iter().filter(|(_, body)| body.sea.is_some());
        planet.resolve("planet with a sea", seas.map(|(id, body)| (id, body.name.as_str())))
    }

    pub(super) fn check_stable(&self, name: &str, orbit: &Orbit) -> Result<(), Mistake> {
        let limit = self.rails.hill_radius(orbit.around.id) / 2.0;
        let farthest = orbit.distance * (1.0 + orbit.eccentricity);
        if farthest <= limit {
            return Ok(());
        }
        let parent = &orbit.around.name;
        let cause = format!(
            "the orbit of {name:?} cannot be stable: it reaches {farthest:.0} from {parent:?}, \
             which holds nothing beyond {limit:.0}"
        );
        Err(Mistake::about(name, cause))
    }

    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> + Clone {
        self.bodies.iter().enumerate().map(|(index, body)| (BodyId(index), body))
    }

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
        let (position, velocity) = orbit.ellipse().at(self.mu(parent).into(), seconds);
        self.rails.at(seconds)[parent.0]
            + Motion { position: position.as_vec2(), velocity: velocity.as_vec2() }
    }
}

impl Index<BodyId> for StarSystem {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }
}

/// Files may list a moon before its planet; rails need them the other way round.
fn parents_first(mut waiting: Vec<Body>) -> Result<Vec<Body>, Mistake> {
    let mut ordered = Vec::new();
    while let Some(first) = waiting.first() {
        let is_waiting = |orbit: &Orbit| {
            waiting.iter().any(|body| super::named::same_name(&body.name, &orbit.around.name))
        };
        match waiting.iter().position(|body| !body.orbit.as_ref().is_some_and(is_waiting)) {
            Some(ready) => ordered.push(waiting.remove(ready)),
            None => {
                let cause = format!("the orbit of {:?} leads into a cycle of orbits", first.name);
                return Err(Mistake::about(&first.name, cause));
            }
        }
    }
    Ok(ordered)
}
