//! Each player's own numbers, as their upgrades leave them.

use bevy::prelude::*;
use tidewell_content::{Catalog, ShipStats, UpgradeId};

/// A player's upgrades, and the numbers that come of them. Read a number that an upgrade can change
/// from here, and not from the catalog.
#[derive(Component, Clone, Deref)]
pub struct Modifiers {
    upgrades: Vec<UpgradeId>,
    #[deref]
    stats: ShipStats,
}

impl Modifiers {
    /// The modifiers of a player who has these `upgrades`, whose changes apply in that order.
    pub fn new(upgrades: Vec<UpgradeId>, catalog: &Catalog) -> Self {
        let changes = upgrades.iter().flat_map(|upgrade| &catalog[*upgrade].changes);
        Self { stats: ShipStats::new(catalog, changes), upgrades }
    }

    /// The upgrades that the player has, in the order that they were gained.
    pub fn upgrades(&self) -> &[UpgradeId] {
        &self.upgrades
    }

    /// Adds an upgrade, unless the player has it already.
    pub(crate) fn gain(&mut self, upgrade: UpgradeId, catalog: &Catalog) {
        if !self.upgrades.contains(&upgrade) {
            *self = Self::new([&self.upgrades[..], &[upgrade]].concat(), catalog);
        }
    }
}
