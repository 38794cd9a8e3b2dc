//! The fish that follow a ship: its shield, its weapon and its multiplier.

mod follow;
mod gather;
mod muster;
mod powers;
mod reserve;
mod share;
mod shelter;
mod strike;
mod surge;

use bevy::prelude::*;
use tidewell_content::EscortPower;
use tidewell_math::train::{Ball, FishTrain, Torrent};

pub(crate) use self::muster::{SchoolCounts, restore_escorts};
pub use self::shelter::SavedFish;
use crate::ocean::schedule::OceanSystems;
use crate::tick;

/// The parts of [`OceanSystems::CommandEscort`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EscortSystems {
    Gather,
    Surge,
    Share,
    Strike,
    Powers,
}

pub(super) fn plugin(app: &mut App) {
    use EscortSystems::{Gather, Powers, Share, Strike, Surge};
    tick::split_set(
        app,
        OceanSystems::CommandEscort,
        [Gather, Surge, Share, Strike, Powers].into_iter(),
    );
    app.add_plugins((gather::plugin, surge::plugin, strike::plugin, powers::plugin)).add_plugins((
        shelter::plugin,
        follow::plugin,
        share::plugin,
        reserve::plugin,
    ));
}

/// The fish that follow a player's ship. It is a component of the player, and is empty outside a
/// dive.
#[derive(Component, Default)]
pub struct Escort {
    pub(crate) train: FishTrain,
    /// What the fish are doing now.
    pub stance: Stance,
    /// Seconds for which the sonar has been held.
    held: f32,
    /// How many more the ping that is spreading may gather.
    quota: u32,
    /// Seconds for which the ship has been in a sanctuary.
    at_sanctuary: f32,
}

/// What an escort is doing.
#[derive(Default)]
pub enum Stance {
    /// The fish swim with the ship.
    #[default]
    Following,
    /// The player is holding the sonar, and the fish are wound into a ball, ready to surge.
    Winding(Windup),
    /// The fish have been let go as a torrent, or are on their way back from it.
    Surging(Surge),
}

/// An escort that is wound into a ball, and the aim of the surge that it would make.
#[derive(Clone, Copy)]
pub struct Windup {
    /// The ball's position, velocity and radius.
    pub ball: Ball,
    /// The direction that the torrent would take from the ship, as a unit vector.
    pub direction: Vec2,
    /// How far the torrent would go before rock or its range stops it, in sea units.
    pub length: f32,
    /// The enemy that it is aimed at, if any.
    pub target: Option<Entity>,
    /// Seconds since the winding began.
    pub seconds: f32,
}

/// An escort that has been let go as a torrent.
pub struct Surge {
    /// The line that the fish stream along, and how far they have come.
    pub torrent: Torrent,
    /// How many fish set out in it, and in any torrent that it has joined.
    pub fish: u32,
    /// Whether it has met the other player's torrent, so that each has the force of both.
    pub is_joined: bool,
    /// The enemies that it has hit, so that it hits none twice.
    struck: Vec<Entity>,
}

impl Escort {
    /// The fish themselves.
    pub fn train(&self) -> &FishTrain {
        &self.train
    }

    /// How many fish there are.
    pub fn count(&self) -> u32 {
        self.train.count()
    }

    /// Whether the fish are away in a torrent, or on their way back from one.
    pub fn is_surging(&self) -> bool {
        matches!(self.stance, Stance::Surging(_))
    }

    /// The middle and the radius of the water that it lights, in an ocean that gives it that power.
    pub fn light(&self, power: EscortPower) -> Option<(Vec2, f32)> {
        let sample = self.train.followers().iter().step_by(self.count() as usize / 32 + 1);
        let share = (sample.len() as f32).recip();
        let middle = sample.map(|fish| fish.position * share).reduce(|sum, it| sum + it)?;
        (power == EscortPower::Light).then(|| (middle, 30.0 * (self.count() as f32).sqrt()))
    }
}
