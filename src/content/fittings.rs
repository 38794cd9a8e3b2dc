//! Fittings: what the crews of an Expedition offer, and which of them an offer holds.

use crate::{
    AssetName, Catalog, Change, FittingId, Named, Reaction, StableId, Stat, TraitId, TraitLook,
};
use bevy::color::Srgba;
use fnv::FnvHasher;
use rand::RngExt;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;
use serde::Deserialize;
use std::fmt::{self, Display, Formatter};
use std::hash::Hasher;
use tidewell_math::effect_params::hex;

/// A change to a ship that lasts for one voyage: an entry of `expedition/fittings.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    /// What files, saves and the summary call it.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// What it does, in one line.
    pub text: String,
    /// How seldom it is offered.
    pub rarity: Rarity,
    /// What taking it costs, if anything.
    pub price: Option<Price>,
    /// The trait that its reactions need. They are as strong as that trait is.
    pub with: Option<Named<TraitId>>,
    /// Its colour in the water.
    #[serde(deserialize_with = "hex")]
    pub colour: Srgba,
    /// What is seen when it acts.
    pub look: TraitLook,
    /// What is heard when it acts, under `assets/audio`.
    pub sound: AssetName,
    /// How much the built-in pilot wants it, from 1 to 4.
    #[serde(default)]
    pub worth: u32,
    /// What it does to the player's numbers.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// What it does in play.
    #[serde(default)]
    pub reactions: Vec<Reaction>,
}

/// How seldom a fitting is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
pub enum Rarity {
    /// It is offered most often.
    Common,
    /// It is offered less often.
    Uncommon,
    /// It is seldom offered, except on the most dangerous worlds.
    Rare,
    /// It is one ship's own rule, and is never offered.
    Innate,
}

/// What taking a fitting costs.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Price {
    /// This share of the hull.
    Hull(f32),
    /// This many prized fish, which stay behind when the ship leaves the sea.
    Fish(u32),
    /// This many seconds of the fleet's clock.
    Seconds(f32),
}

impl Display for Price {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Hull(share) => write!(out, "Costs {:.0}% of your hull", share * 100.0),
            Self::Fish(heads) => write!(out, "Costs {heads} prized fish"),
            Self::Seconds(seconds) => write!(out, "Gives the fleet {seconds:.0} seconds"),
        }
    }
}

impl Rarity {
    /// The rarity of the fitting that a world of this `danger` is sure to offer.
    pub fn for_danger(danger: u32) -> Self {
        match danger {
            ..=1 => Self::Common,
            2 => Self::Uncommon,
            _ => Self::Rare,
        }
    }

    /// How likely it is to fill one of an offer's other places, beside the other rarities.
    fn weight(self) -> f32 {
        match self {
            Self::Common => 1.0,
            Self::Uncommon => 0.7,
            Self::Rare => 0.35,
            Self::Innate => 0.0,
        }
    }
}

impl Fitting {
    /// Names its icon.
    pub fn icon(&self) -> AssetName {
        AssetName::derived(format!("fittings/{}", self.id))
    }

    /// Whether it changes this number.
    pub fn alters(&self, stat: &Stat) -> bool {
        self.changes.iter().any(|change| change.stat() == stat)
    }
}

impl Catalog {
    /// The fitting that saves call `id`.
    pub fn fitting_with_id(&self, id: &StableId) -> Option<FittingId> {
        self.fittings.iter().position(|it| StableId::new(&it.id) == *id).map(FittingId)
    }

    /// Every fitting that can be offered.
    pub fn offerable_fittings(&self) -> impl Iterator<Item = FittingId> {
        (0..self.fittings.len()).map(FittingId).filter(|id| self[*id].rarity != Rarity::Innate)
    }

    /// The fittings that are not `owned`, in the order that `giver` offers them on this `seed`. The
    /// first has the `promised` rarity, if any such is left.
    ///
    /// Each fitting draws its own lot, so taking one does not shuffle the others.
    pub fn offer(
        &self,
        seed: u64,
        giver: &str,
        promised: Rarity,
        owned: &[FittingId],
    ) -> Vec<FittingId> {
        let lot = |id: &FittingId| {
            let mut hasher = FnvHasher::with_key(seed);
            hasher.write(giver.as_bytes());
            hasher.write(self[*id].id.as_bytes());
            Pcg32::seed_from_u64(hasher.finish()).random::<f32>() / self[*id].rarity.weight()
        };
        let unowned = self.offerable_fittings().filter(|id| !owned.contains(id));
        let mut lots: Vec<_> = unowned.map(|id| (lot(&id), id)).collect();
        lots.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut order: Vec<_> = lots.into_iter().map(|(_, id)| id).collect();
        if let Some(place) = order.iter().position(|id| self[*id].rarity == promised) {
            order[..=place].rotate_right(1);
        }
        order
    }
}
