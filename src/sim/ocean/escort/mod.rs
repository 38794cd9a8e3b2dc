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
use tidewell_content::Power;
use tidewell_math::train::{Ball, FishTrain, Torrent};

pub(crate) use self::muster::{SchoolCounts, rejoin};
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

/// On a player. It is empty outside a dive.
#[derive(Component, Default)]
pub struct Escort {
    pub(crate) train: FishTrain,
    pub stance: Stance,
    /// Seconds for which the sonar has been held.
    held: f32,
    /// How many more the ping that is spreading may gather.
    quota: u32,
    /// Seconds for which the ship has been in a sanctuary.
    at_sanctuary: f32,
}

#[derive(Default)]
pub enum Stance {
    #[default]
    Following,
    Winding(Windup),
    Surging(Surge),
}

#[derive(Clone, Copy)]
pub struct Windup {
    pub ball: Ball,
    /// The line that the torrent would take from the ship, as far as rock lets it.
    pub direction: Vec2,
    pub length: f32,
    pub target: Option<Entity>,
    pub seconds: f32,
}

pub struct Surge {
    pub torrent: Torrent,
    /// How many set out in it, and in the one that it has joined.
    pub fish: u32,
    pub is_joined: bool,
    struck: Vec<Entity>,
}

impl Escort {
    pub fn train(&self) -> &FishTrain {
        &self.train
    }

    pub fn count(&self) -> u32 {
        self.train.count()
    }

    pub fn is_surging(&self) -> bool {
        matches!(self.stance, Stance::Surging(_))
    }

    /// The middle and the radius of the water that it lights, in an ocean that gives it that power.
    pub fn light(&self, power: Power) -> Option<(Vec2, f32)> {
        let sample = self.train.followers().iter().step_by(self.count() as usize / 32 + 1);
        let share = (sample.len() as f32).recip();
        let middle = sample.map(|fish| fish.position * share).reduce(|sum, it| sum + it)?;
        (power == Power::Light).then(|| (middle, 30.0 * (self.count() as f32).sqrt()))
    }
}
