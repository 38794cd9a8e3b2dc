//! The fish that follow a ship: its shield, its weapon and its multiplier.

mod bands;
mod call;
mod follow;
mod gather;
mod muster;
mod reserve;
mod share;
mod shelter;
mod strike;
mod surge;
mod trade;

use bevy::prelude::*;
use tidewell_content::SpeciesId;
use tidewell_math::train::{Ball, FishTrain, Torrent};

pub use self::bands::Band;
pub use self::call::CallableShoal;
pub(crate) use self::muster::{SchoolCounts, restore_escorts};
pub(super) use self::reserve::wild_fish_for;
pub use self::shelter::SavedFish;
use crate::ocean::schedule::OceanSystems;
use crate::tick;

/// A counter opens a machine with this many times fewer fish than another surge needs.
pub const COUNTER_LEVERAGE: u32 = 2;

/// The parts of [`OceanSystems::CommandEscort`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EscortSystems {
    Gather,
    Surge,
    Share,
    Strike,
}

pub(super) fn plugin(app: &mut App) {
    use EscortSystems::{Gather, Share, Strike, Surge};
    tick::split_set(app, OceanSystems::CommandEscort, [Gather, Surge, Share, Strike].into_iter());
    app.add_plugins((gather::plugin, surge::plugin, strike::plugin, call::plugin)).add_plugins((
        shelter::plugin,
        follow::plugin,
        share::plugin,
        reserve::plugin,
        trade::plugin,
    ));
}

/// The fish that follow a player's ship. It is a component of the player, and is empty outside a
/// dive.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Escort {
    pub(crate) train: FishTrain,
    /// What the fish are doing now.
    pub stance: Stance,
    /// The shoal that a ping would take now, if any is near enough.
    pub next_call: Option<CallableShoal>,
    /// Its fish by species, with the one that was called longest ago first.
    bands: Vec<Band>,
    /// The index of the school that the ping which is spreading has called.
    called: Option<usize>,
    /// How much more room that ping may fill.
    quota: f32,
    /// Seconds for which the ship has been in a sanctuary.
    at_sanctuary: f32,
}

/// What an escort is doing.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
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
#[cfg_attr(feature = "inspect", derive(Reflect))]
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
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Surge {
    /// The line that the fish stream along, and how far they have come.
    pub torrent: Torrent,
    /// The room that its fish take, with those of any torrent that it has joined.
    pub room: u32,
    /// Whether it has met the other player's torrent, so that each has the force of both.
    pub is_joined: bool,
    /// The enemies that it has hit, so that it hits none twice.
    struck: Vec<Entity>,
    /// The machines that were braced as it was let go.
    braced: Vec<Entity>,
    /// The machines that were committed to an attack as it was let go.
    committed: Vec<Entity>,
    /// The share of its fish that will not come back, from 0 to 1.
    spent: f32,
    /// The species that a machine which it struck has scattered.
    punished: Vec<SpeciesId>,
    /// The value of its torrent's `age` when it first countered a machine, if it has.
    countered_at: Option<f32>,
}

impl Surge {
    /// Whether it has broken on a machine that was braced.
    pub fn has_met_brace(&self) -> bool {
        self.struck.iter().any(|machine| self.braced.contains(machine))
    }

    /// Whether `machine` braced against it, and it has yet to pass or to give up.
    pub(super) fn is_awaited_by(&self, machine: Entity) -> bool {
        let is_reeling =
            self.struck.contains(&machine) && self.torrent.seconds_since_turning_back() < 0.0;
        (self.torrent.is_flowing() || is_reeling) && self.braced.contains(&machine)
    }
}

impl Escort {
    /// The fish themselves.
    pub fn train(&self) -> &FishTrain {
        &self.train
    }

    /// How many heads there are, whatever room they take.
    pub fn count(&self) -> u32 {
        self.train.count()
    }

    /// Whether the fish are away in a torrent, or on their way back from one.
    pub fn is_surging(&self) -> bool {
        matches!(self.stance, Stance::Surging(_))
    }

    /// Roughly the middle of its fish, or `None` if it has none.
    pub fn middle(&self) -> Option<Vec2> {
        let sample = self.train.followers().iter().step_by(self.count() as usize / 32 + 1);
        let share = (sample.len() as f32).recip();
        sample.map(|fish| fish.position * share).reduce(|sum, it| sum + it)
    }
}
