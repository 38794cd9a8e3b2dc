//! What is fired, by the ship and at it. Lengths are in sea units, times in seconds, and damage in
//! whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::Deserialize;
use tidewell_math::ease::turn;

use super::{AssetName, StableId};

/// The fan of pellets that one shot fires.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Volley {
    /// The number of pellets.
    pub pellets: u32,
    /// The fan's whole width, in degrees.
    pub spread: f32,
    /// Each pellet's speed, in sea units a second.
    pub speed: f32,
    /// Seconds until a pellet is spent.
    pub life: f32,
    /// The harm that each pellet does, in whole hulls.
    pub damage: f32,
    /// The speed that a pellet gives a ship's mass, in sea units a second.
    pub knock: f32,
    /// If true, a pellet goes on through whatever it harms.
    #[serde(default)]
    pub pierces: bool,
    /// A pellet's downward acceleration in the sea, in sea units a second squared.
    #[serde(default)]
    pub sinking: f32,
    /// The explosion, if any, that a pellet makes where it lands or is spent.
    pub blast: Option<BlastSpec>,
}

impl Volley {
    /// Returns how far a pellet flies before it is spent, in sea units.
    pub fn reach(&self) -> f32 {
        self.speed * self.life
    }

    /// Each pellet's direction, in a fan round `aim`.
    pub fn directions(self, aim: Vec2) -> impl Iterator<Item = Vec2> {
        let across = move |pellet: u32| (pellet as f32 + 0.5) / self.pellets as f32 - 0.5;
        (0..self.pellets).map(move |pellet| turn(aim, across(pellet) * self.spread.to_radians()))
    }
}

/// One of the ship's weapons: an entry of `weapons.ron`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// What upgrades call it, if not its name.
    id: Option<StableId>,
    /// The name that players see.
    pub name: String,
    /// Seconds between firings.
    pub reload: f32,
    /// What each shot fires.
    pub volley: Volley,
    /// The sound of a shot, under `assets/audio`.
    pub sound: AssetName,
    /// An icon under `assets/art/marks`.
    icon: String,
    /// If true, enemies that hunt by sound do not hear it.
    #[serde(default)]
    pub silent: bool,
}

impl Weapon {
    /// Names its icon.
    pub fn icon(&self) -> AssetName {
        AssetName::derived(format!("marks/{}", self.icon))
    }

    /// Returns what upgrades call it.
    pub fn id(&self) -> StableId {
        StableId::or_name(&self.id, &self.name)
    }
}

/// An explosion. Rock shelters from it, but a shield does not.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct BlastSpec {
    /// How far it reaches, in sea units.
    pub radius: f32,
    /// The harm to the ship and to pods, in whole hulls.
    pub damage: f32,
    /// The harm to enemies, in whole hulls.
    pub wrecking: f32,
    /// The speed at which it pushes a ship's mass away, in sea units a second.
    pub knock: f32,
}
