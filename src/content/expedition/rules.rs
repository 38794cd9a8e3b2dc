//! The Expedition's numbers, ships and tiers. The files in `assets/data/expedition` give the units.

use crate::{
    AssetName, Catalog, Change, ExpeditionSystem, FittingId, Named, Seal, ShipId, SpeciesId,
    StableId, WeaponId,
};
use serde::Deserialize;
use std::num::NonZero;
use std::sync::Arc;

/// The numbers of a voyage that matter in play, from `rules.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect), reflect(opaque))]
pub struct VoyageTuning {
    /// How many star systems a voyage must cross to be won.
    pub systems: u32,
    /// How many retries a whole voyage has.
    pub retries: u32,
    /// The hull that is mended between two systems.
    pub system_mending: f32,
    /// Seconds until the fleet strips its first world.
    pub first_strip_seconds: f32,
    /// Seconds from one world that it strips to the next.
    pub strip_seconds: f32,
    /// The seconds that a dive gives the fleet, however long it takes.
    pub dive_seconds: f32,
    /// The seconds that being fetched by the tug gives the fleet.
    pub tug_seconds: f32,
    /// The least fuel that the tug leaves a ship with, in tanks.
    pub tug_fuel: f32,
    /// The mass that each 1 of a school's room adds to the ship in flight.
    pub school_mass: f32,
    /// The speed that a breach leaves once the ship is clear of the world, in space units a second.
    pub breach_speed: f32,
    /// Seconds in which a world turns once.
    pub turn_seconds: f32,
    /// How many fittings an offer holds.
    pub choices: u32,
    /// The hull that is mended for taking none of them.
    pub refusal_mending: f32,
    /// The prized fish that a sanctuary asks for a voyage's first fitting.
    pub sanctuary_price: u32,
    /// How many more it asks for each later one.
    pub price_rise: u32,
    /// The hull that is mended for each prized fish that is sheltered.
    pub fish_mending: f32,
    /// The points for saving a world, for each 1 of its danger.
    pub world_points: u32,
    /// The heads in a world's own prized shoal.
    pub prized_shoal: u32,
    /// The heads in each of its common schools.
    pub common_shoal: u32,
    /// How many machines a world has.
    pub budget: Budget,
    #[serde(deserialize_with = "shared_list")]
    pub(super) machines: Arc<[MachinePrice]>,
    #[serde(deserialize_with = "shared_list")]
    pub(super) flagships: Arc<[Flagship]>,
    /// What every voyage changes in the game's numbers.
    #[serde(deserialize_with = "shared_list")]
    changes: Arc<[Change]>,
    /// What each system after the first changes in them, on top of the one before.
    #[serde(deserialize_with = "shared_list")]
    each_system: Arc<[Change]>,
    /// The share by which prized fish breed on a crossing. Only a fitting gives it.
    #[serde(skip)]
    pub breeding: f32,
    /// The seconds by which a flyby puts the fleet back. Only a fitting gives them.
    #[serde(skip)]
    pub flyby_delay: f32,
    /// The fuel that a flyby gives, in tanks. Only a fitting gives it.
    #[serde(skip)]
    pub flyby_fuel: f32,
    /// The charges that a flyby stores. Only a fitting gives them.
    #[serde(skip)]
    pub flyby_charge: u32,
}

/// Reads a list that copies can share, since each player has a copy of these numbers.
fn shared_list<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Arc<[T]>, D::Error> {
    Vec::deserialize(from).map(Arc::from)
}

/// What a world's machines may cost in all, where a mite costs 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    least: u32,
    each_system: u32,
    each_danger: u32,
    /// The factor on the whole.
    pub scale: f32,
}

impl Budget {
    /// No world has more, however long a voyage sails on.
    const MOST: u32 = 70;

    /// The budget of a world of this `danger` in this `system`. Both are counted from 1.
    pub(super) fn of(self, system: u32, danger: u32) -> u32 {
        let sum = self.least + self.each_system * (system - 1) + self.each_danger * (danger - 1);
        ((sum as f32 * self.scale) as u32).min(Self::MOST)
    }
}

/// A kind of machine that a world can be stocked with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MachinePrice {
    pub kind: String,
    /// What one takes from the budget.
    pub price: NonZero<u32>,
    /// The first system that it is met in, counted from 1.
    pub first_system: u32,
}

/// A boss that can end a system.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Flagship {
    pub kind: String,
    /// The `y` at which it is put, in sea units.
    pub height: f32,
    #[serde(default)]
    pub seals: Vec<Seal>,
}

/// A ship that a voyage can be made in: an entry of `ships.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipDef {
    /// What saves and `--ship` call it.
    pub id: StableId,
    /// The name that players see.
    pub name: String,
    /// What the names of its two pictures begin with.
    art: String,
    /// The fitting that is its own rule.
    pub rule: Named<FittingId>,
    /// The weapon that it starts with in hand.
    pub weapon: Named<WeaponId>,
    /// The fish that it sets out with.
    pub school: Vec<(Named<SpeciesId>, u32)>,
    /// What unlocks it. Without one, it is open from the start.
    pub deed: Option<Deed>,
}

impl ShipDef {
    /// Names its picture from the side.
    pub fn side_art(&self) -> AssetName {
        AssetName::derived(format!("{}-side", self.art))
    }

    /// Names its picture from above.
    pub fn top_art(&self) -> AssetName {
        AssetName::derived(format!("{}-top", self.art))
    }
}

/// Something to do in a voyage, which unlocks a ship.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Deed {
    /// Make this many counters in one voyage.
    Counters(u32),
    /// Reach this many worlds of one system before the fleet.
    Worlds(u32),
    /// Have this many traits awake at once, without counting pairs.
    Traits(u32),
}

/// One step of the Expedition's difficulty: an entry of `tiers.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// The name of its rule.
    pub name: String,
    /// What its rule does, in one line.
    pub text: String,
    #[serde(default)]
    changes: Vec<Change>,
}

impl Catalog {
    /// The catalog as it is in one system of a voyage.
    pub fn in_system(&self, ExpeditionSystem { number, tier, .. }: ExpeditionSystem) -> Self {
        let of_tiers = self.tiers.iter().take(tier as usize).flat_map(|tier| &tier.changes);
        let of_systems = (1..number).flat_map(|_| self.voyage.each_system.iter());
        let all = self.voyage.changes.iter().chain(of_tiers).chain(of_systems);
        self.with_changes(&Vec::from_iter(all.cloned()))
    }

    /// The ship that saves and `--ship` call `id`.
    pub fn ship_with_id(&self, id: &StableId) -> Option<ShipId> {
        self.ships.iter().position(|ship| ship.id == *id).map(ShipId)
    }

    /// The ship whose own rule is among `fittings`. Outside a voyage there is none.
    pub fn ship_with(&self, fittings: &[FittingId]) -> Option<&ShipDef> {
        self.ships.iter().find(|ship| fittings.contains(&ship.rule.id))
    }
}

impl Deed {
    /// What the player is told to do.
    pub fn text(self) -> String {
        match self {
            Self::Counters(count) => format!("Make {count} counters in one voyage"),
            Self::Worlds(count) => format!("Reach {count} worlds of one system before the fleet"),
            Self::Traits(count) => format!("Have {count} traits awake at once in a voyage"),
        }
    }
}
