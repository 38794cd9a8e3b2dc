//! What each species gives an escort, and what two of those make together.

use bevy::color::Srgba;
use serde::Deserialize;
use tidewell_math::effect_params::hex;

use super::named::Named;
use super::{AssetName, Change, Reaction, TraitId};

/// A species' trait, or a pair of traits: an entry of `traits.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitDef {
    /// What files, saves and the summary call it.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// What it does, in about five words.
    pub text: String,
    /// For a pair, the two traits that must both be awake.
    pub pair_of: Option<[Named<TraitId>; 2]>,
    /// Its colour on the HUD and in the water.
    #[serde(deserialize_with = "hex")]
    pub colour: Srgba,
    /// Its icon: an SVG under `assets/art`.
    pub icon: AssetName,
    /// What is heard when it wakes or acts, under `assets/audio`.
    pub sound: AssetName,
    /// What is seen when it acts, and on its fish while it is awake.
    pub look: TraitLook,
    /// What covers a secret that this trait opens. Without one, it opens none.
    pub opens: Option<SecretCover>,
    /// What it does to the player's numbers when it is strong. Awake, it does a share of that.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// What it does in play.
    #[serde(default)]
    pub reactions: Vec<Reaction>,
}

/// What keeps a secret shut.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecretCover {
    /// Its picture, which is drawn over the cache: an SVG under `assets/art`.
    pub art: AssetName,
    /// What the HUD calls it. It describes, and does not say what opens it.
    pub text: String,
}

/// How a trait is drawn at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TraitLook {
    /// Quick bright sparks.
    Sparks,
    /// Slow, pale flakes.
    Frost,
    /// Embers that rise.
    Flames,
    /// Jagged bolts.
    Lightning,
    /// Soft points of light.
    Motes,
    /// Bubbles.
    Bubbles,
    /// Jaws that snap shut.
    Jaws,
    /// A wide ring that spreads.
    Burst,
}

impl TraitDef {
    /// Whether `list` names this trait, whose id is `own_id`, or either half of it if it is a pair.
    pub fn is_among(&self, own_id: TraitId, list: &[Named<TraitId>]) -> bool {
        let halves = || self.pair_of.iter().flatten().map(|half| half.id);
        list.iter().any(|listed| listed.id == own_id || halves().any(|half| half == listed.id))
    }
}
