//! What swims and sways. Lengths are in sea units and times in seconds.

use serde::Deserialize;

use super::AssetName;
use crate::math::effect_params::Gait;
use crate::math::flock::Temperament;

/// Anything drawn with the wobble: fish, jellyfish and plants.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub name: String,
    /// An SVG under `assets/art`, twice as long as it is high, with the head or root at the right.
    pub art: AssetName,
    pub length: f32,
    #[serde(default)]
    pub temperament: Temperament,
    #[serde(default)]
    pub gait: Gait,
    pub hunts: Option<Hunting>,
}

impl Species {
    /// Whether it is hunted, closes into a bait ball, and is worth leading to a sanctuary.
    pub fn is_prey(&self) -> bool {
        self.hunts.is_none() && self.temperament.timidity >= 0.9
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunting {
    /// It goes for the nearest school within this.
    pub range: f32,
    /// Seconds of each hunt, and of rest between them.
    pub chase: f32,
    pub rest: f32,
    /// The least seconds between its school's meals.
    pub digestion: f32,
}
