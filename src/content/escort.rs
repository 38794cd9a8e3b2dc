//! The escort's numbers. `assets/data/escort.ron` explains each and gives its unit.

use serde::Deserialize;

use super::named::same_name;
use super::{EnemyKind, Ocean};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EscortTuning {
    pub gather: f32,
    pub deaf_seconds: f32,
    pub startled: f32,
    fish_for_multiple: std::num::NonZero<u32>,
    top_multiplier: u32,
    pub mending: f32,
    pub shield: ShieldTuning,
    pub surge: SurgeTuning,
    oceans: Vec<OceanEscort>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShieldTuning {
    pub least: u32,
    pub radius: f32,
    burst: f32,
    fish_for_hull: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SurgeTuning {
    pub hold: f32,
    pub least: u32,
    pub range: f32,
    pub speed: f32,
    pub spent: f32,
    pub fish_for_force: f32,
    pub damage: f32,
    fish_for_radius: f32,
    pub open_seconds: f32,
    pub open_harm: f32,
}

/// What one ocean gives an escort.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OceanEscort {
    name: String,
    pub most: u32,
    pub power: Power,
    #[serde(default)]
    clears: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Power {
    Plain,
    /// A surge does several times the harm.
    Cuts,
    /// What a surge opens stays open longer.
    Freezes,
    /// What a surge strikes goes on losing hull.
    Burns,
    /// A surge's blow leaps from machine to machine.
    Lightning,
    /// The escort lights the water.
    Light,
}

impl EscortTuning {
    pub fn in_ocean(&self, ocean: &Ocean) -> &OceanEscort {
        static NONE: OceanEscort =
            OceanEscort { name: String::new(), most: 0, power: Power::Plain, clears: Vec::new() };
        let own = self.oceans.iter().find(|it| same_name(&it.name, &ocean.name));
        own.or(self.oceans.first()).unwrap_or(&NONE)
    }

    pub fn multiplier(&self, fish: u32) -> u32 {
        (1 + fish / self.fish_for_multiple).min(self.top_multiplier)
    }

    /// The smallest surge that opens it.
    pub fn fish_to_open(&self, kind: &EnemyKind) -> u32 {
        (kind.radius * self.surge.fish_for_radius) as u32 * if kind.boss.is_some() { 2 } else { 1 }
    }
}

impl ShieldTuning {
    /// The fish that are knocked loose by a blow that would have cost this much hull.
    pub fn cost(&self, damage: f32, frailty: f32) -> u32 {
        ((self.burst + damage * self.fish_for_hull) * frailty).round() as u32
    }
}

impl OceanEscort {
    pub fn clears(&self, hazard: &str) -> bool {
        self.clears.iter().any(|it| same_name(it, hazard))
    }
}
