//! Each player's upgrades and traits, and the numbers and reactions that come of them.

use bevy::prelude::*;
use tidewell_content::{Catalog, Reaction, ShipStats, TraitId, UpgradeId};

/// A player's upgrades and awake traits. Read a number that one of those can change from here, and
/// not from the catalog.
#[derive(Component, Clone, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Modifiers {
    upgrades: Vec<UpgradeId>,
    traits: Vec<AwakeTrait>,
    #[deref]
    stats: ShipStats,
}

/// A trait or a pair that is at work in an escort.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct AwakeTrait {
    /// Which trait it is.
    pub id: TraitId,
    /// How strong it is, from 0 to 1.
    pub strength: f32,
}

/// What gives a player a reaction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(crate) enum ModifierSource {
    Upgrade(UpgradeId),
    Trait(TraitId),
}

/// One of a player's reactions.
#[derive(Clone, Copy)]
pub(crate) struct OwnedReaction<'a> {
    pub source: ModifierSource,
    /// Its place among the reactions of its source.
    pub place: usize,
    /// The strength of its source, from 0 to 1.
    pub strength: f32,
    pub reaction: &'a Reaction,
}

impl Modifiers {
    /// The modifiers of a player who has these `upgrades`, whose changes apply in that order.
    pub fn new(upgrades: Vec<UpgradeId>, catalog: &Catalog) -> Self {
        Self::with_traits(upgrades, Vec::new(), catalog)
    }

    fn with_traits(upgrades: Vec<UpgradeId>, traits: Vec<AwakeTrait>, catalog: &Catalog) -> Self {
        let of_traits = traits.iter().flat_map(|awake| {
            catalog[awake.id].changes.iter().map(|change| change.scaled(awake.strength))
        });
        let of_traits: Vec<_> = of_traits.collect();
        let of_upgrades = upgrades.iter().flat_map(|upgrade| &catalog[*upgrade].changes);
        Self { stats: ShipStats::new(catalog, of_upgrades.chain(&of_traits)), upgrades, traits }
    }

    /// The upgrades that the player has, in the order that they were gained.
    pub fn upgrades(&self) -> &[UpgradeId] {
        &self.upgrades
    }

    /// The traits and pairs that are awake, in the catalog's order.
    pub fn traits(&self) -> &[AwakeTrait] {
        &self.traits
    }

    /// The strength of a trait, from 0 to 1. It is 0 while the trait sleeps.
    pub fn strength(&self, id: TraitId) -> f32 {
        self.traits.iter().find(|awake| awake.id == id).map_or(0.0, |awake| awake.strength)
    }

    /// Adds an upgrade, unless the player has it already.
    pub(crate) fn gain(&mut self, upgrade: UpgradeId, catalog: &Catalog) {
        if !self.upgrades.contains(&upgrade) {
            let upgrades = [&self.upgrades[..], &[upgrade]].concat();
            *self = Self::with_traits(upgrades, self.traits.clone(), catalog);
        }
    }

    /// Replaces the awake traits.
    pub(crate) fn set_traits(&mut self, traits: Vec<AwakeTrait>, catalog: &Catalog) {
        *self = Self::with_traits(self.upgrades.clone(), traits, catalog);
    }

    /// Every reaction that the player's upgrades and traits give them.
    pub(crate) fn reactions<'a>(
        &'a self,
        catalog: &'a Catalog,
    ) -> impl Iterator<Item = OwnedReaction<'a>> {
        let of_upgrades = (self.upgrades.iter())
            .map(|id| (ModifierSource::Upgrade(*id), 1.0, &catalog[*id].reactions));
        let of_traits = (self.traits.iter())
            .map(|it| (ModifierSource::Trait(it.id), it.strength, &catalog[it.id].reactions));
        of_upgrades.chain(of_traits).flat_map(|(source, strength, reactions)| {
            let numbered = reactions.iter().enumerate();
            numbered.map(move |(place, reaction)| OwnedReaction {
                source,
                place,
                strength,
                reaction,
            })
        })
    }
}
