//! The escort's numbers. `assets/data/escort.ron` explains each and gives its unit.

use serde::Deserialize;

use super::EnemyKind;

/// The numbers for the escort: the fish that follow a ship. Amounts of fish count the room that they
/// take, unless they say heads.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct EscortTuning {
    /// The most fish that an escort holds.
    pub room: f32,
    /// How many fish one ping gathers.
    pub gather: f32,
    /// Seconds for which a fish that has been lost ignores pings.
    pub deaf_seconds: f32,
    /// How many heads one second of loud fire frightens off.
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
    /// When traits wake, and how strong they are.
    pub traits: TraitTuning,
    /// The share of all losses, from 0 to 1, that fall first on fish that take less than a whole
    /// room.
    #[serde(skip)]
    pub small_losses: f32,
    /// How far the escort lights the water, in sea units.
    #[serde(skip)]
    pub light: f32,
}

/// When a species' trait wakes, and how strong it is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct TraitTuning {
    /// The heads of one species that wake its trait.
    pub wakes_at: u32,
    /// The heads that make it strong.
    pub strong_at: u32,
    /// The strength of a trait that is only awake. A strong one has a strength of 1.
    pub awake_strength: f32,
    /// A full escort first lets go of the heads of one species that are over this many.
    pub spare_over: u32,
}

/// The numbers for an escort that takes blows in the ship's place.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct ShieldTuning {
    /// The fewest fish that can turn a blow aside.
    pub least: u32,
    /// The radius of the shield round the ship, in sea units.
    pub radius: f32,
    /// How many heads any blow knocks loose.
    pub(super) burst: f32,
    /// How many more are knocked loose for each hull that the blow would have cost.
    pub(super) fish_for_hull: f32,
}

/// The numbers for a surge, in which the escort is let go at an enemy.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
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
    /// The share that does not come back from a machine that is braced.
    pub spent_on_brace: f32,
    /// Seconds for which the rest then reel, which leaves the ship bare.
    pub reeling_seconds: f32,
    /// Seconds that the last fish takes to come back, after which the ship is guarded again.
    pub return_seconds: f32,
    /// The factor on the seconds for which a counter opens a machine.
    pub counter_opening: f32,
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

impl EscortTuning {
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

impl TraitTuning {
    /// The strength of the trait of a species with so many `heads`. It is 0 while that sleeps.
    pub fn strength(&self, heads: u32) -> f32 {
        match heads {
            _ if heads >= self.strong_at => 1.0,
            _ if heads >= self.wakes_at => self.awake_strength,
            _ => 0.0,
        }
    }
}
