//! What waits in space besides the bodies: asteroid belts and enemies on patrol.

use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::named::Named;
use super::{EnemyKindId, Orbit, StableId, SystemDraft};

const MOST_ASTEROIDS: u64 = 400;
const MOST_PATROLS: usize = 64;

/// A ring of asteroids. Lengths are in space units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Belt {
    pub around: Named<BodyId>,
    /// To the middle of the ring.
    pub distance: f32,
    pub width: f32,
    pub count: u32,
    /// The radius of the largest asteroid.
    #[serde(default = "usual_size")]
    pub size: f32,
}

fn usual_size() -> f32 {
    12.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    /// What saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub kind: Named<EnemyKindId>,
    pub orbit: Orbit,
    /// It does not circle, but holds its place: `phase` degrees round from its body's far side.
    #[serde(default)]
    pub moored: bool,
}

/// A patrol's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The circle `across` of the way over the ring, from -0.5 to 0.5.
    pub fn orbit(&self, across: f32, phase: f32) -> Orbit {
        let distance = self.distance + self.width * across;
        Orbit::circle(self.around.clone(), distance, phase)
    }
}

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
