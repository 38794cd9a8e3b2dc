//! What swims and what shoots. Lengths are in sea units and times in seconds.

use bevy::math::Vec2;
use serde::Deserialize;

use crate::math::ease::turn;
use crate::math::flock::Temperament;
use crate::math::looks::Gait;

/// Anything drawn with the wobble: fish, jellyfish and plants.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub name: String,
    /// An SVG under `assets/art`, twice as long as it is high, with the head or root at the right.
    pub art: String,
    pub length: f32,
    #[serde(default)]
    pub temperament: Temperament,
    #[serde(default)]
    pub gait: Gait,
}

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
    /// For each pellet, in whole hulls of the player's ship.
    pub damage: f32,
    /// The velocity that a pellet gives a ship's mass.
    pub knock: f32,
}

impl Volley {
    /// Each pellet's direction, in a fan round `aim`.
    pub fn directions(self, aim: Vec2) -> impl Iterator<Item = Vec2> {
        let across = move |pellet: u32| (pellet as f32 + 0.5) / self.pellets as f32 - 0.5;
        (0..self.pellets).map(move |pellet| turn(aim, across(pellet) * self.spread.to_radians()))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// Seconds between firings.
    pub reload: f32,
    pub volley: Volley,
    /// A sound under `assets/audio`.
    pub sound: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    pub name: String,
    /// An SVG under `assets/art`, and how wide it is drawn.
    pub art: String,
    pub width: f32,
    pub radius: f32,
    /// In whole hulls of the player's ship.
    pub hull: f32,
    /// It lives in space, and its lengths are in space units.
    #[serde(default)]
    pub flies: bool,
    pub gun: Option<GunSpec>,
    pub ram: Option<RamSpec>,
    pub intake: Option<IntakeSpec>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunSpec {
    pub range: f32,
    /// Seconds for which the aim is shown, and no longer follows the ship, before the shot.
    pub warning: f32,
    pub reload: f32,
    pub volley: Volley,
}

/// An engine that drives its owner into the ship.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RamSpec {
    pub range: f32,
    /// Seconds for which it shows that it has woken, before it moves.
    pub warning: f32,
    /// Its acceleration, and the speed at which it closes.
    pub thrust: f32,
    pub speed: f32,
    /// Seconds of chase, after which it bursts by itself.
    pub fuse: f32,
    /// In whole hulls of the player's ship.
    pub damage: f32,
}

impl EnemyKind {
    /// How near the ship must be for it to act.
    pub fn reach(&self) -> f32 {
        self.gun.map_or(0.0, |gun| gun.range).max(self.ram.map_or(0.0, |ram| ram.range))
    }
}

/// A mouth that inhales fish.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntakeSpec {
    /// From the machine's centre.
    pub mouth: Vec2,
    pub reach: f32,
    /// Acceleration toward the mouth and round it.
    pub suction: f32,
    pub swirl: f32,
    /// It stops when it holds this many fish.
    pub capacity: usize,
    /// The most fish swallowed in a second.
    pub appetite: f32,
}
