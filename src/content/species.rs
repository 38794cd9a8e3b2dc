//! What swims and sways. Lengths are in sea units and times in seconds.

use bevy::math::Vec2;
use serde::Deserialize;
use tidewell_math::effect_params::Gait;
use tidewell_math::flock::Temperament;

use super::named::Named;
use super::{AssetName, TraitId};

/// Anything drawn with the wobble: fish, jellyfish and plants.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// What missions and oceans call it.
    pub name: String,
    /// An SVG under `assets/art`, twice as long as it is high, with the head or root at the right.
    pub art: AssetName,
    /// Its length from head to tail, in sea units.
    pub length: f32,
    /// What the field guide says of it.
    #[serde(default)]
    pub about: String,
    /// The trait that it gives an escort.
    pub gives: Option<Named<TraitId>>,
    /// The room that one takes in an escort, where most fish take 1.
    #[serde(default = "usual_room")]
    pub room: f32,
    /// Whether every sea of an Expedition has plenty. The other species that can be gathered are prized.
    #[serde(default)]
    pub is_common: bool,
    /// How it swims in a school.
    #[serde(default)]
    pub temperament: Temperament,
    /// How its body bends as it moves.
    #[serde(default)]
    pub gait: Gait,
    /// How it hunts, if it is a predator.
    pub hunts: Option<Hunting>,
    /// Its flippers, wings or arms, if it has any.
    #[serde(default)]
    pub limbs: Vec<AnimalLimb>,
}

fn usual_room() -> f32 {
    1.0
}

/// A flipper, a wing or an arm: a strip like a species' own, with its root at the right.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimalLimb {
    /// The limb's picture: an SVG under `assets/art`.
    pub art: AssetName,
    /// How the limb bends. It beats with its body, so `speed` is unused.
    #[serde(default)]
    pub gait: Gait,
    /// Where it is attached: one joint for each such limb that the animal has.
    pub joints: Vec<Joint>,
}

/// Where one limb is attached to an animal, and how it moves. Each pair holds the values at the two
/// ends of a beat.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct Joint {
    /// How far it is from the head, and how far above the spine, in body lengths.
    pub at: Vec2,
    /// The limb's length, in body lengths.
    pub length: f32,
    /// The limb's direction, in degrees from the tail toward the belly.
    pub angle: f32,
    /// How far it swings to either side of `angle`, in degrees.
    pub swing: f32,
    /// How far it lags the body's beat, in degrees.
    pub phase: f32,
    /// The factors on its length. Below zero it has swung through to the other side.
    pub reach: (f32, f32),
    /// The factors on its width.
    pub breadth: (f32, f32),
    /// Whether the body hides it.
    pub behind: bool,
    /// The factor on its brightness.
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

    /// Whether it is one of the scarce fish that an Expedition's sanctuaries pay for.
    pub fn is_prized(&self) -> bool {
        self.is_prey() && !self.is_common && self.gives.is_some()
    }
}

/// How a predator hunts.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunting {
    /// It goes for the nearest school within this many sea units.
    pub range: f32,
    /// Seconds that each hunt lasts.
    pub chase: f32,
    /// Seconds of rest between hunts.
    pub rest: f32,
    /// The least seconds between its school's meals.
    pub digestion: f32,
}
