//! Each player's upgrades, fittings and traits, and the numbers and reactions that come of them.

use bevy::prelude::*;
use tidewell_content::{Catalog, Fitting, FittingId, Reaction, ShipStats, TraitId, UpgradeId};

/// A player's upgrades, fittings and awake traits. Read a number that one of those can change from here, and
/// not from the catalog.
#[derive(Component, Clone, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Modifiers {
    upgrades: Vec<UpgradeId>,
    fittings: Vec<FittingId>,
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
    Fitting(FittingId),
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
        let stats = ShipStats::new(catalog, upgrades.iter().flat_map(|id| &catalog[*id].changes));
        Self { upgrades, fittings: Vec::new(), traits: Vec::new(), stats }
    }

    fn update_stats(&mut self, catalog: &Catalog) {
        let of_traits = self.traits.iter().flat_map(|awake| {
            catalog[awake.id].changes.iter().map(|change| change.scaled(awake.strength))
        });
        let of_traits: Vec<_> = of_traits.collect();
        let of_upgrades = self.upgrades.iter().flat_map(|id| &catalog[*id].changes);
        let of_fittings = self.fittings.iter().flat_map(|id| &catalog[*id].changes);
        self.stats = ShipStats::new(catalog, of_upgrades.chain(of_fittings).chain(&of_traits));
    }

    /// The fittings that the player has, in the order that they were taken.
    pub fn fittings(&self) -> &[FittingId] {
        &self.fittings
    }

    /// How many traits are awake, without counting pairs.
    pub fn single_traits(&self, catalog: &Catalog) -> u32 {
        self.traits.iter().filter(|awake| catalog[awake.id].pair_of.is_none()).count() as u32
    }

    /// The strength of a fitting's reactions, from 0 to 1. It is that of the trait that it needs.
    pub fn fitting_strength(&self, fitting: &Fitting) -> f32 {
        fitting.with.as_ref().map_or(1.0, |needed| self.strength(needed.id))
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
            self.upgrades.push(upgrade);
            self.update_stats(catalog);
        }
    }

    /// Replaces the fittings.
    pub(crate) fn set_fittings(&mut self, fittings: Vec<FittingId>, catalog: &Catalog) {
        self.fittings = fittings;
        self.update_stats(catalog);
    }

    /// Replaces the awake traits.
    pub(crate) fn set_traits(&mut self, traits: Vec<AwakeTrait>, catalog: &Catalog) {
        self.traits = traits;
        self.update_stats(catalog);
    }

    /// Every reaction that the player's upgrades, fittings and traits give them.
    pub(crate) fn reactions<'a>(
        &'a self,
        catalog: &'a Catalog,
    ) -> impl Iterator<Item = OwnedReaction<'a>> {
        let of_upgrades = (self.upgrades.iter())
            .map(|id| (ModifierSource::Upgrade(*id), 1.0, &catalog[*id].reactions));
        let of_traits = (self.traits.iter())
            .map(|it| (ModifierSource::Trait(it.id), it.strength, &catalog[it.id].reactions));
        let of_fittings = self.fittings.iter().filter_map(|id| {
            let strength = self.fitting_strength(&catalog[*id]);
            (strength > 0.0).then_some((
                ModifierSource::Fitting(*id),
                strength,
                &catalog[*id].reactions,
            ))
        });
        of_upgrades.chain(of_traits).chain(of_fittings).flat_map(|(source, strength, reactions)| {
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
