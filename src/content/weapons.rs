//! What is fired, by the ship and at it. Lengths are in sea units, times in seconds, and damage in
//! whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::Deserialize;
use tidewell_math::ease::turn;

use super::{AssetName, StableId};

/// What leaves a barrel.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub pellets: u32,
    /// The fan's whole width, in degrees.
    pub spread: f32,
    pub speed: f32,
    /// Seconds until a pellet is spent.
    pub life: f32,
    /// For each pellet.
    pub damage: f32,
    /// The velocity that a pellet gives a ship's mass.
    pub knock: f32,
    /// A pellet goes on through whatever it harms.
    #[serde(default)]
    pub pierces: bool,
    /// A pellet's downward acceleration in the sea.
    #[serde(default)]
    pub sinking: f32,
    /// What a pellet does where it lands or is spent.
    pub blast: Option<BlastSpec>,
}

impl Volley {
    pub fn reach(&self) -> f32 {
        self.speed * self.life
    }

    /// Each pellet's direction, in a fan round `aim`.
    pub fn directions(self, aim: Vec2) -> impl Iterator<Item = Vec2> {
        let across = move |pellet: u32| (pellet as f32 + 0.5) / self.pellets as f32 - 0.5;
        (0..self.pellets).map(move |pellet| turn(aim, across(pellet) * self.spread.to_radians()))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// What upgrades call it, if not its name.
    id: Option<StableId>,
    pub name: String,
    /// Seconds between firings.
    pub reload: f32,
    pub volley: Volley,
    /// A sound under `assets/audio`.
    pub sound: AssetName,
    /// An icon under `assets/art/marks`.
    icon: String,
    /// What hunts by sound does not hear it.
    #[serde(default)]
    pub silent: bool,
}

impl Weapon {
    pub fn icon(&self) -> AssetName {
        AssetName::derived(format!("marks/{}", self.icon))
    }

    pub fn id(&self) -> StableId {
        StableId::or_name(&self.id, &self.name)
    }
}

/// Rock shelters from a blast, but a shield does not.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlastSpec {
    pub radius: f32,
    /// To the ship and to pods.
    pub damage: f32,
    /// To enemies.
    pub wrecking: f32,
    pub knock: f32,
}
