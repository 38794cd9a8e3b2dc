//! Attacks that come in waves, and the pickups that ease them.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::EnemyKindId;
use super::check::Checker;
use super::named::Named;

const MOST_WAVES: usize = 32;
const LARGEST_WAVE: u64 = 60;

/// It begins when the ship comes within `radius` of `at`. Each wave waits for the last to be beaten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

pub(super) fn usual_rest() -> f32 {
    4.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub(super) fn check(&mut self, checker: &mut Checker) {
        checker.about(&self.name);
        checker.within("radius", self.radius, 100.0..=20_000.0);
        checker.within("rest", self.rest, 0.0..=60.0);
        checker.limit("waves", "number of waves", self.waves.len(), 1..=MOST_WAVES);
        checker.each("waves", &mut self.waves, |checker, wave| {
            let size = wave.iter().map(|squad| u64::from(squad.count)).sum();
            checker.limit("", "size of a wave", size, 1..=LARGEST_WAVE);
            checker.each("", wave, |checker, squad| {
                checker.find_swimming_enemy("kind", &mut squad.kind);
            });
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::AsRefStr)]
pub enum PickupKind {
    /// Mends the hull.
    Repair,
    /// Every weapon reloads faster for a while.
    Overdrive,
    /// Nothing harms the ship for a while.
    Aegis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupPlan {
    /// What saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub kind: PickupKind,
    pub at: Vec2,
}
