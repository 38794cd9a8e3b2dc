//! The escort's numbers. `assets/data/escort.ron` explains each and gives its unit.

use serde::Deserialize;

use super::named::same_name;
use super::{EnemyKind, Ocean};

/// The numbers for the escort: the fish that follow a ship.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EscortTuning {
    /// How many fish one ping gathers.
    pub gather: f32,
    /// Seconds for which a fish that has been lost ignores pings.
    pub deaf_seconds: f32,
    /// How many fish one second of loud fire frightens off.
    pub startled: f32,
    /// The number of fish that adds one to the points multiplier.
    fish_for_multiple: std::num::NonZero<u32>,
    /// The greatest points multiplier.
    top_multiplier: u32,
    /// The hull that is repaired for each fish that is sheltered, in whole hulls.
    pub mending: f32,
    /// How the escort shields the ship.
    pub shield: ShieldTuning,
    /// How the escort attacks in a surge.
    pub surge: SurgeTuning,
    oceans: Vec<OceanEscort>,
}

/// The numbers for an escort that takes blows in the ship's place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShieldTuning {
    /// The fewest fish that can turn a blow aside.
    pub least: u32,
    /// The radius of the shield round the ship, in sea units.
    pub radius: f32,
    /// How many fish any blow knocks loose.
    burst: f32,
    /// How many more are knocked loose for each hull that the blow would have cost.
    fish_for_hull: f32,
}

/// The numbers for a surge, in which the escort is let go at an enemy.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SurgeTuning {
    /// Seconds for which the sonar must be held before the fish wind into a ball.
    pub hold: f32,
    /// The fewest fish that can surge.
    pub least: u32,
    /// How far a surge reaches, in sea units.
    pub range: f32,
    /// How fast the fish surge, in sea units a second.
    pub speed: f32,
    /// The share of the fish, from 0 to 1, that does not come back.
    pub spent: f32,
    /// The number of fish that gives a surge a force of 1.
    pub fish_for_force: f32,
    /// The harm for each 1 of force, in whole hulls. It passes shields and plates.
    pub damage: f32,
    /// The fish needed to open a machine, for each sea unit of its radius. A boss takes twice that.
    fish_for_radius: f32,
    /// Seconds for which a machine stays open. Each 1 of force adds a quarter more.
    pub open_seconds: f32,
    /// The factor on all harm to a machine that is open.
    pub open_harm: f32,
}

/// What one ocean gives an escort.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OceanEscort {
    name: String,
    /// The most fish that an escort can hold there.
    pub most: u32,
    /// The escort's special effect there.
    pub power: EscortPower,
    #[serde(default)]
    clears: Vec<String>,
}

/// The special effect that an ocean gives an escort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum EscortPower {
    /// There is no special effect.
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
    /// Returns an ocean's entry. An ocean that is not listed gets the first entry.
    pub fn in_ocean(&self, ocean: &Ocean) -> &OceanEscort {
        static NONE: OceanEscort = OceanEscort {
            name: String::new(),
            most: 0,
            power: EscortPower::Plain,
            clears: Vec::new(),
        };
        let own = self.oceans.iter().find(|it| same_name(&it.name, &ocean.name));
        own.or(self.oceans.first()).unwrap_or(&NONE)
    }

    /// Returns the points multiplier for an escort of this many fish.
    pub fn multiplier(&self, fish: u32) -> u32 {
        (1 + fish / self.fish_for_multiple).min(self.top_multiplier)
    }

    /// Returns the fewest fish in a surge that opens this kind of enemy.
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
    /// Whether the escort removes the kind of hazard that has this name.
    pub fn clears(&self, hazard: &str) -> bool {
        self.clears.iter().any(|it| same_name(it, hazard))
    }
}
