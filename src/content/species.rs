//! What swims and sways. Lengths are in sea units and times in seconds.

use bevy::math::Vec2;
use serde::Deserialize;
use tidewell_math::effect_params::Gait;
use tidewell_math::flock::Temperament;

use super::AssetName;

/// Anything drawn with the wobble: fish, jellyfish and plants.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub name: String,
    /// An SVG under `assets/art`, twice as long as it is high, with the head or root at the right.
    pub art: AssetName,
    pub length: f32,
    /// What the field guide says of it.
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub temperament: Temperament,
    #[serde(default)]
    pub gait: Gait,
    pub hunts: Option<Hunting>,
    #[serde(default)]
    pub limbs: Vec<AnimalLimb>,
}

/// A flipper, a wing or an arm: a strip like a species' own, with its root at the right.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimalLimb {
    pub art: AssetName,
    /// It beats with its body, so `speed` is unused.
    #[serde(default)]
    pub gait: Gait,
    /// One for each that the animal has.
    pub joints: Vec<Joint>,
}

/// Lengths are shares of the body's, and angles are in degrees. Each pair holds the values at the
/// two ends of a beat.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Joint {
    /// How far from the head, and how far above the spine.
    pub at: Vec2,
    pub length: f32,
    /// From the tail toward the belly.
    pub angle: f32,
    pub swing: f32,
    /// How far it lags the body's beat.
    pub phase: f32,
    /// Scales its length. Below zero it has swung through to the other side.
    pub reach: (f32, f32),
    pub breadth: (f32, f32),
    /// Whether the body hides it.
    pub behind: bool,
    pub shade: f32,
}

impl Default for Joint {
    fn default() -> Self {
        Self {
            at: Vec2::X * 0.3,
            length: 0.3,
            angle: 0.0,
            swing: 0.0,
            phase: 0.0,
            reach: (1.0, 1.0),
            breadth: (1.0, 1.0),
            behind: false,
            shade: 1.0,
        }
    }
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
