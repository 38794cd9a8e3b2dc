//! Attacks that come in waves, and the pickups that ease them.

use bevy::math::Vec2;
use serde::Deserialize;

use super::check::{Mistake, Subject};
use super::named::Named;
use super::{Catalog, EnemyKindId};

const MOST_WAVES: usize = 32;
const LARGEST_WAVE: u64 = 60;

/// It begins when the ship comes within `radius` of `at`. Each wave waits for the last to be beaten.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaidPlan {
    pub name: String,
    pub at: Vec2,
    pub radius: f32,
    /// Seconds of quiet between waves.
    #[serde(default = "usual_rest")]
    pub rest: f32,
    pub waves: Vec<Vec<Squad>>,
}

fn usual_rest() -> f32 {
    4.0
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub kind: Named<EnemyKindId>,
    #[serde(default = "one")]
    pub count: u32,
    pub at: Vec2,
}

fn one() -> u32 {
    1
}

impl RaidPlan {
    pub(super) fn resolve(&mut self, catalog: &Catalog) -> Result<(), Mistake> {
        let who = Subject::Named(&self.name);
        who.within("radius", self.radius, 100.0..=20_000.0)?;
        who.within("rest", self.rest, 0.0..=60.0)?;
        who.within("number of waves", self.waves.len(), 1..=MOST_WAVES)?;
        for wave in &mut self.waves {
            let size = wave.iter().map(|squad| u64::from(squad.count)).sum();
            who.within("size of a wave", size, 1..=LARGEST_WAVE)?;
            wave.iter_mut().try_for_each(|squad| catalog.resolve_swimming(&mut squad.kind))?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum PickupKind {
    /// Mends the hull.
    Repair,
    /// Every weapon reloads faster for a while.
    Overdrive,
    /// Nothing harms the ship for a while.
    Aegis,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupPlan {
    pub kind: PickupKind,
    pub at: Vec2,
}
