//! What the simulation tells the picture, the sound and the HUD.

use bevy::prelude::*;

use super::Arrival;
use super::combat::Landing;
use crate::content::{PickupKind, WeaponId};
use crate::math::kepler::Motion;

#[derive(Message, Clone, Copy, Debug)]
pub struct SimEvent {
    pub kind: SimEventKind,
    /// Where it happened, and how fast that place was moving.
    pub at: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SimEventKind {
    Arrived(Arrival),
    Fired {
        weapon: WeaponId,
        direction: Vec2,
    },
    WeaponChanged,
    EnemyWarned,
    EnemyFired,
    /// It is about to dash.
    EnemyCrouched {
        heavy: bool,
    },
    EnemyDashed,
    EnemyCrashed,
    EnemyArrived,
    WaveAnnounced,
    MineLaid,
    MineTripped,
    Blasted {
        radius: f32,
    },
    PickedUp(PickupKind),
    Hid,
    ShotLanded {
        hostile: bool,
        landing: Landing,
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
    RopeParted,
    Rescued,
    PodLost,
    FishEaten,
    FishSheltered,
    ClimbBegan,
    GoalReached,
    Docked,
    WarpChanged,
}

impl SimEventKind {
    pub(super) fn at(self, at: Motion) -> SimEvent {
        SimEvent { kind: self, at }
    }

    /// At a place that is not moving.
    pub(super) fn at_rest(self, position: Vec2) -> SimEvent {
        self.at(Motion { position, velocity: Vec2::ZERO })
    }
}
