//! Owning upgrades, and fitting a few of them.

use std::cmp::Reverse;

use tidewell_content::{Catalog, StatModifiers};

use super::Career;

impl Career {
    /// The most upgrades that the ship can have fitted at once.
    pub const UPGRADE_SLOTS: usize = 5;

    /// Whether `upgrade` has been bought or found.
    pub fn owns(&self, upgrade: &StatModifiers) -> bool {
        self.upgrades.contains(&upgrade.id()) || self.found_upgrades.contains(&upgrade.id())
    }

    /// The upgrades that are fitted, in the catalog's order. A save may own more than there are slots
    /// for, and have stored none. Then the dearest are fitted.
    pub fn fitted<'a>(&self, catalog: &'a Catalog) -> Vec<&'a StatModifiers> {
        let is_in_use =
            |it: &StatModifiers| self.owns(it) && !self.stored_upgrades.contains(&it.id());
        let mut fitted: Vec<_> =
            catalog.upgrades.iter().enumerate().filter(|(_, it)| is_in_use(it)).collect();
        fitted.sort_by_key(|(_, upgrade)| Reverse(upgrade.cost));
        fitted.truncate(Self::UPGRADE_SLOTS);
        fitted.sort_by_key(|(place, _)| *place);
        fitted.into_iter().map(|(_, upgrade)| upgrade).collect()
    }

    /// Whether `upgrade` is on the ship.
    pub fn is_fitted(&self, upgrade: &StatModifiers, catalog: &Catalog) -> bool {
        self.fitted(catalog).iter().any(|it| it.id() == upgrade.id())
    }

    /// Whether another upgrade could be fitted.
    pub fn has_free_slot(&self, catalog: &Catalog) -> bool {
        self.fitted(catalog).len() < Self::UPGRADE_SLOTS
    }

    /// The salvage that is left to spend. It is worked out, never stored, so none can be lost.
    pub fn salvage(&self, catalog: &Catalog) -> u32 {
        let earned = self.missions.values().map(|it| u32::from(it.won) + it.medals().len() as u32);
        let bought = catalog.upgrades.iter().filter(|it| self.upgrades.contains(&it.id()));
        earned.sum::<u32>().saturating_sub(bought.map(|upgrade| upgrade.cost).sum())
    }

    /// The upgrades that were bought, and are not fitted.
    pub fn refundable<'a>(&self, catalog: &'a Catalog) -> Vec<&'a StatModifiers> {
        let bought = catalog.upgrades.iter().filter(|it| self.upgrades.contains(&it.id()));
        bought.filter(|it| !self.is_fitted(it, catalog)).collect()
    }

    /// Takes `upgrade` off the ship if it is fitted. Otherwise buys it if need be, and fits it if a
    /// slot is free.
    pub fn toggle_upgrade(&mut self, upgrade: &StatModifiers, catalog: &Catalog) {
        let fits = !self.is_fitted(upgrade, catalog) && self.has_free_slot(catalog);
        self.store_the_unfitted(catalog);
        if !self.owns(upgrade) {
            self.upgrades.insert(upgrade.id());
        }
        if fits {
            self.stored_upgrades.remove(&upgrade.id());
        } else {
            self.stored_upgrades.insert(upgrade.id());
        }
    }

    /// Sells back every upgrade that is bought and not fitted, for all that it cost.
    pub fn refund_stored(&mut self, catalog: &Catalog) {
        for upgrade in self.refundable(catalog) {
            self.upgrades.remove(&upgrade.id());
            self.stored_upgrades.remove(&upgrade.id());
        }
    }

    /// Gains an upgrade from a secret, and fits it if a slot is free. Returns whether it is new.
    pub fn find_upgrade(&mut self, upgrade: &StatModifiers, catalog: &Catalog) -> bool {
        let is_new = !self.owns(upgrade);
        if is_new {
            self.toggle_upgrade(upgrade, catalog);
            self.upgrades.remove(&upgrade.id());
            self.found_upgrades.insert(upgrade.id());
        }
        is_new
    }

    /// Writes down which are in the store, so that none moves up by itself into a slot that is freed.
    fn store_the_unfitted(&mut self, catalog: &Catalog) {
        let unfitted =
            catalog.upgrades.iter().filter(|it| self.owns(it) && !self.is_fitted(it, catalog));
        let unfitted: Vec<_> = unfitted.map(StatModifiers::id).collect();
        self.stored_upgrades.extend(unfitted);
    }
}
