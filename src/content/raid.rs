//! Attacks that come in waves, and the pickups that ease them.

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EnemyKindId;
use super::check::Checker;
use super::named::Named;
use crate::schema::Point;

const MOST_WAVES: usize = 32;
const LARGEST_WAVE: u64 = 60;

/// An attack in waves. It begins when the ship comes within `radius` of `at`, and each wave waits
/// for the last to be beaten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RaidPlan {
    /// What goals, scenes and saves call it.
    pub name: String,
    /// The centre of the circle that starts it, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// The radius of the circle that starts it, in sea units.
    pub radius: f32,
    /// Seconds of quiet between waves.
    #[serde(default = "usual_rest")]
    pub rest: f32,
    /// The waves in order, each a list of squads.
    pub waves: Vec<Vec<Squad>>,
}

/// Returns the seconds of quiet between waves when a file gives none.
pub(super) fn usual_rest() -> f32 {
    4.0
}

/// A group of enemies of one kind, in one wave of a raid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    /// The kind of enemy.
    pub kind: Named<EnemyKindId>,
    /// The number of enemies.
    #[serde(default = "one")]
    pub count: u32,
    /// Where they appear, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
}

fn one() -> u32 {
    1
}

impl RaidPlan {
    /// Checks the raid's radius, rest and the number and size of its waves, and resolves each
    /// squad's kind of enemy.
    pub(super) fn check(&mut self, checker: &mut Checker) {
        checker.about(&self.name);
        checker.within("radius", self.radius, 100.0..=20_000.0);
        checker.within("rest", self.rest, 0.0..=60.0);
        checker.limit("waves", "number of waves", self.waves.len(), 1..=MOST_WAVES);
        checker.each("waves", &mut self.waves, |checker, wave| {
            let size = wave.iter().map(|squad| u64::from(squad.count)).sum();
            checker.limit(Checker::HERE, "size of a wave", size, 1..=LARGEST_WAVE);
            checker.each(Checker::HERE, wave, |checker, squad| {
                checker.find_swimming_enemy("kind", &mut squad.kind);
            });
        });
    }
}

/// What a pickup does for the ship that collects it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::AsRefStr,
)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum PickupKind {
    /// Mends the hull.
    Repair,
    /// Every weapon reloads faster for a while.
    Overdrive,
    /// Nothing harms the ship for a while.
    Aegis,
}

/// A pickup that a mission places in a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PickupPlan {
    /// What saves call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What it does.
    pub kind: PickupKind,
    /// Its position, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
}
