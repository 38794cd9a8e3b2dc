//! What the simulation tells the picture, the sound and the HUD.

use bevy::prelude::*;

use super::Arrival;
use crate::content::WeaponId;
use crate::math::kepler::Motion;

#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub what: Happening,
    /// Where it happened, and how fast that place was moving.
    pub at: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Arrived(Arrival),
    Fired {
        weapon: WeaponId,
        direction: Vec2,
    },
    WeaponChanged,
    EnemyWarned,
    EnemyFired,
    ShotLanded {
        hostile: bool,
        on_armour: bool,
        normal: Vec2,
    },
    /// In whole hulls.
    Hurt {
        damage: f32,
    },
    Bumped,
    Exploded {
        radius: f32,
    },
    Splashed,
    Shockwave {
        radius: f32,
    },
    Pinged,
    Latched,
    Released,
    Rescued,
    FishSheltered,
    ClimbBegan,
    GoalReached,
    Docked,
    WarpChanged,
}

impl Happening {
    pub(super) fn at(self, at: Motion) -> Cue {
        Cue { what: self, at }
    }

    /// At a place that is not moving.
    pub(super) fn at_rest(self, position: Vec2) -> Cue {
        self.at(Motion { position, velocity: Vec2::ZERO })
    }
}
