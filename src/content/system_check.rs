//! Checks a mission's bodies and orbits, and builds its star system from them.

use tidewell_math::rails::{BodyId, Rails, Track};

use super::check::Checker;
use super::named::{numbered, same_name};
use super::{BodyDef, BodyKind, Named, Orbit, Sea, StarSystem, Terrain};

const MOST_BODIES: usize = 32;
/// Beyond this many units from the origin, single precision is too coarse to fly in.
const FARTHEST: f32 = 50_000.0;

/// A star system that may have mistakes in it, against which the rest of a mission is checked.
pub struct SystemDraft {
    gravity: f32,
    /// The bodies, with each parent before those that circle it. The other lists are in the same
    /// order.
    pub bodies: Vec<BodyDef>,
    /// Whether each body's size is within its limits.
    sized: Vec<bool>,
    /// The rock of each sea whose shape is within its limits.
    pub terrains: Vec<Option<Terrain>>,
    /// The bodies' paths, which exist only if every mass and orbit is sound.
    rails: Option<Rails>,
}

impl SystemDraft {
    /// Checks the bodies and their seas. Returns `None` if there are too few or too many bodies to
    /// go on with.
    pub fn check(gravity: f32, listed: &[BodyDef], checker: &mut Checker) -> Option<Self> {
        let mut sound = checker.within("gravity", gravity, 0.001..=1000.0);
        if !(1..=MOST_BODIES).contains(&listed.len()) {
            let cause =
                format!("there are {} bodies, but must be 1 to {MOST_BODIES}", listed.len());
            checker.refuse("bodies", cause);
            return None;
        }
        let (mut ids, mut order) = (Vec::new(), Vec::new());
        sound &= checker.passes(|checker| {
            checker.each("bodies", listed, |checker, body| match &body.id {
                Some(id) => checker.claim("id", &id.to_string(), &mut ids),
                None => checker.claim("name", &body.name, &mut ids),
            });
            order = parents_first(listed, checker);
        });

        let bodies = order.iter().map(|index| listed[*index].clone()).collect();
        let mut draft =
            Self { gravity, bodies, sized: Vec::new(), terrains: Vec::new(), rails: None };
        checker.field("bodies", |checker| {
            for (place, index) in order.iter().enumerate() {
                checker.item(*index, |checker| {
                    checker.about(&listed[*index].name);
                    sound &= checker.passes(|checker| draft.check_body(place, checker));
                    let sea = draft.bodies[place].sea.as_mut();
                    draft
                        .terrains
                        .push(sea.and_then(|sea| checker.field("sea", |it| sea.check(it))));
                });
            }
            draft.rails = sound.then(|| draft.lay_rails());
            for (body, index) in draft.bodies.iter().zip(&order) {
                let Some(orbit) = &body.orbit else { continue };
                checker.item(*index, |checker| {
                    checker
                        .field("orbit", |checker| draft.check_stable(&body.name, orbit, checker));
                });
            }
        });
        Some(draft)
    }

    /// Builds the star system. Returns `None` if a mistake has left it without orbits.
    pub fn build(self) -> Option<StarSystem> {
        let bodies = self.bodies.into_iter().zip(self.terrains);
        let bodies =
            bodies.map(|(body, terrain)| body.with_sea(|sea| Some(Sea::new(sea, terrain?))));
        Some(StarSystem { gravity: self.gravity, bodies: bodies.collect(), rails: self.rails? })
    }

    fn check_body(&mut self, place: usize, checker: &mut Checker) {
        let body = &mut self.bodies[place];
        let mut sized = true;
        if body.kind == BodyKind::Carrier {
            body.mass = 0.0;
            body.radius = 0.0;
            body.atmosphere = 0.0;
            body.sea = None;
            if body.orbit.is_none() {
                checker.refuse("orbit", "a carrier needs an `orbit`");
            }
        } else {
            let thinnest = if body.sea.is_some() { 10.0 } else { 0.0 };
            checker.within("mass", body.mass, 0.001..=1e9);
            sized = checker.within("radius", body.radius, 5.0..=5000.0)
                & checker.within("atmosphere", body.atmosphere, thinnest..=1000.0);
        }
        checker.limit("at", "distance from the origin", body.at.length(), 0.0..=FARTHEST);
        let (radius, mut orbit) = (if sized { body.radius } else { 0.0 }, body.orbit.take());
        self.sized.push(sized);
        if let Some(orbit) = &mut orbit {
            checker.field("orbit", |checker| self.check_clearance(orbit, radius, checker));
        }
        self.bodies[place].orbit = orbit;
    }

    fn lay_rails(&self) -> Rails {
        let track = |body: &BodyDef| match &body.orbit {
            Some(orbit) => (body.mass.into(), Track::Round(orbit.around.id, orbit.ellipse())),
            None => (body.mass.into(), Track::Fixed(body.at.as_dvec2())),
        };
        Rails::new(self.gravity.into(), &self.bodies.iter().map(track).collect::<Vec<_>>())
    }

    /// Each body with the name that the rest of the file must use for it.
    fn names(&self) -> impl Iterator<Item = (BodyId, String)> {
        let name = |body: &BodyDef| body.id.as_ref().map_or(body.name.clone(), ToString::to_string);
        numbered(BodyId, self.bodies.iter().map(name))
    }

    /// Returns whether any of the system's bodies is a carrier.
    pub fn has_carrier(&self) -> bool {
        self.bodies.iter().any(|body| body.kind == BodyKind::Carrier)
    }

    /// Looks up `planet` by its name, and fills in its id. If it is not a planet with a sea, this
    /// reports a mistake at `field` and returns false.
    pub fn resolve_sea(
        &self,
        field: &'static str,
        planet: &mut Named<BodyId>,
        checker: &mut Checker,
    ) -> bool {
        let seas = self.names().filter(|(id, _)| self.bodies[id.0].sea.is_some());
        checker.find_in_file(field, planet, "planet with a sea", seas)
    }

    /// Checks the orbit of something weightless that has this `radius`.
    pub fn check_orbit(&self, name: &str, orbit: &mut Orbit, radius: f32, checker: &mut Checker) {
        checker.about(name);
        if self.check_clearance(orbit, radius, checker) {
            self.check_stable(name, orbit, checker);
        }
    }

    /// Looks up the parent, and checks that something `radius` wide clears it.
    pub fn check_clearance(&self, orbit: &mut Orbit, radius: f32, checker: &mut Checker) -> bool {
        checker.passes(|checker| {
            checker.within("phase", orbit.phase, -720.0..=720.0);
            checker.within("tilt", orbit.tilt, -720.0..=720.0);
            let closed = checker.within("eccentricity", orbit.eccentricity, 0.0..=0.9);
            if !checker.find_in_file("around", &mut orbit.around, "body", self.names()) {
                return;
            }
            let parent = &self.bodies[orbit.around.id.0];
            if parent.kind == BodyKind::Carrier {
                checker.refuse("around", "nothing can orbit a carrier");
            } else if closed && self.sized.get(orbit.around.id.0) == Some(&true) {
                let lowest = (parent.air_radius() + radius) / (1.0 - orbit.eccentricity) + 1.0;
                checker.within("distance", orbit.distance, lowest..=FARTHEST);
            }
        })
    }

    /// Reports a mistake if `orbit` reaches beyond half its parent's Hill radius. It does nothing
    /// if the system has no rails.
    pub fn check_stable(&self, name: &str, orbit: &Orbit, checker: &mut Checker) {
        let Some(rails) = &self.rails else { return };
        let limit = rails.hill_radius(orbit.around.id) / 2.0;
        let (farthest, parent) = (orbit.farthest(), &orbit.around.name);
        if farthest > limit {
            let cause = format!(
                "the orbit of {name:?} cannot be stable: it reaches {farthest:.0} from {parent:?}, \
                 which holds nothing beyond {limit:.0}"
            );
            checker.refuse_place("distance", cause);
        }
    }
}

/// Files may list a moon before its planet; rails need them the other way round.
fn parents_first(listed: &[BodyDef], checker: &mut Checker) -> Vec<usize> {
    let (mut waiting, mut order): (Vec<usize>, _) = ((0..listed.len()).collect(), Vec::new());
    while let Some(&first) = waiting.first() {
        let parent_of = |index: usize| {
            let around = &listed[index].orbit.as_ref()?.around.name;
            waiting.iter().copied().find(|it| same_name(&listed[*it].id().to_string(), around))
        };
        let ready = waiting.iter().copied().find(|index| parent_of(*index).is_none());
        let next = ready.unwrap_or_else(|| {
            // Whatever leads into a cycle is on it after this many steps.
            let mut ancestors = std::iter::successors(Some(first), |index| parent_of(*index));
            let looped = ancestors.nth(waiting.len()).unwrap_or(first);
            let cause =
                format!("the orbit of {:?} leads into a cycle of orbits", listed[looped].name);
            checker.field("bodies", |it| it.item(looped, |it| it.refuse("orbit", cause)));
            looped
        });
        waiting.retain(|index| *index != next);
        order.push(next);
    }
    order
}
