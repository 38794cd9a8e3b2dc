//! What waits in space besides the bodies: asteroid belts and enemies on patrol.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::named::Named;
use super::{EnemyKindId, Orbit, StableId, SystemDraft};
use crate::schema::is_default;

const MOST_ASTEROIDS: u64 = 400;
const MOST_PATROLS: usize = 64;

/// A ring of asteroids round a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Belt {
    /// The body that it circles.
    pub around: Named<BodyId>,
    /// The distance from the body's centre to the middle of the ring, in space units.
    pub distance: f32,
    /// The distance from its inner edge to its outer edge, in space units.
    pub width: f32,
    /// The number of asteroids.
    pub count: u32,
    /// The radius of the largest asteroid, in space units.
    #[serde(default = "usual_size")]
    pub size: f32,
}

fn usual_size() -> f32 {
    12.0
}

/// An enemy that a mission places in space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    /// What saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The kind of enemy, which must be one that flies.
    pub kind: Named<EnemyKindId>,
    /// The orbit that it starts on.
    pub orbit: Orbit,
    /// If true, it does not circle, but holds its place: `phase` degrees round from its body's far
    /// side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moored: bool,
}

/// A patrol's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct PatrolId(pub usize);

impl Patrol {
    /// What saves call each. One with no name is numbered among its kind.
    pub fn ids(patrols: &[Self]) -> Vec<StableId> {
        StableId::fill_in(patrols.iter().map(|it| {
            ((!it.name.is_empty()).then(|| StableId::new(&it.name)), it.kind.name.clone())
        }))
    }
}

impl Belt {
    /// Returns a circular orbit in the belt. `across` runs from -0.5 at the inner edge to 0.5 at
    /// the outer, and `phase` is in degrees.
    pub fn orbit(&self, across: f32, phase: f32) -> Orbit {
        let distance = self.distance + self.width * across;
        Orbit::circle(self.around.clone(), distance, phase)
    }
}

/// Checks the number of asteroids and each belt's size, clearance and stability, and resolves the
/// body that it goes round.
pub(super) fn check_belts(belts: &mut [Belt], system: &SystemDraft, checker: &mut Checker) {
    let asteroids = belts.iter().map(|belt| u64::from(belt.count)).sum();
    checker.limit("belts", "count of asteroids", asteroids, 0..=MOST_ASTEROIDS);
    checker.each("belts", belts, |checker, belt| {
        checker.about("belts");
        let sized = checker.within("size", belt.size, 2.0..=100.0)
            & checker.within("width", belt.width, 0.0..=10_000.0);
        let mut inner = belt.orbit(-0.5, 0.0);
        if sized && system.check_clearance(&mut inner, belt.size, checker) {
            belt.around = inner.around;
            system.check_stable("belts", &belt.orbit(0.5, 0.0), checker);
        }
    });
}

/// Checks the patrols' number, names and orbits, and resolves each one's kind of flying enemy.
pub(super) fn check_patrols(patrols: &mut [Patrol], system: &SystemDraft, checker: &mut Checker) {
    checker.limit("patrols", "number of patrols", patrols.len(), 0..=MOST_PATROLS);
    let mut names = Vec::new();
    checker.each("patrols", patrols, |checker, Patrol { name, kind, orbit, .. }| {
        if !name.is_empty() {
            checker.claim("name", name, &mut names);
        }
        let known = checker.find_flying_enemy("kind", kind);
        let radius = if known { checker.catalog[kind.id].radius } else { 0.0 };
        checker.field("orbit", |checker| system.check_orbit(&kind.name, orbit, radius, checker));
    });
}
