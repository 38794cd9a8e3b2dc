//! What waits in space besides the bodies: asteroid belts and enemies on patrol.

use serde::Deserialize;

use super::check::{Mistake, Subject};
use super::named::Named;
use super::{Catalog, EnemyKindId, Orbit, StarSystem};
use crate::math::rails::BodyId;

const MOST_ASTEROIDS: u64 = 400;
const MOST_PATROLS: usize = 64;

/// A ring of asteroids. Lengths are in space units.
#[derive(Debug, Deserialize)]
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    pub kind: Named<EnemyKindId>,
    pub orbit: Orbit,
}

impl Belt {
    /// The circle `across` of the way over the ring, from -0.5 to 0.5.
    pub fn orbit(&self, across: f32, phase: f32) -> Orbit {
        let distance = self.distance + self.width * across;
        Orbit {
            around: self.around.clone(),
            distance,
            phase,
            eccentricity: 0.0,
            tilt: 0.0,
            clockwise: false,
        }
    }
}

pub(super) fn resolve(
    belts: &mut [Belt],
    patrols: &mut [Patrol],
    system: &StarSystem,
    catalog: &Catalog,
) -> Result<(), Mistake> {
    let asteroids = belts.iter().map(|belt| u64::from(belt.count)).sum();
    Subject::Mission.within("count", asteroids, 0..=MOST_ASTEROIDS)?;
    Subject::Mission.within("patrols", patrols.len(), 0..=MOST_PATROLS)?;
    for belt in belts {
        let who = Subject::Named("belts");
        who.within("size", belt.size, 2.0..=100.0)?;
        who.within("width", belt.width, 0.0..=10_000.0)?;
        let mut inner = belt.orbit(-0.5, 0.0);
        inner.resolve(who, belt.size, &system.bodies)?;
        belt.around = inner.around;
        system.check_stable("belts", &belt.orbit(0.5, 0.0))?;
    }
    for Patrol { kind, orbit } in patrols {
        catalog.resolve_flying(kind)?;
        orbit.resolve(Subject::Named(&kind.name), catalog[kind.id].radius, &system.bodies)?;
        system.check_stable(&kind.name, orbit)?;
    }
    Ok(())
}
