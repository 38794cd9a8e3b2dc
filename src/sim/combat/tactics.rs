//! What an enemy's behaviours tell the rest of the game about it. The prompts, the pilot, the warp
//! and the fish go by these, and so need to know no behaviour.

use bevy::prelude::*;
use tidewell_content::{Catalog, EnemyKind, Seal};
use tidewell_math::kepler::Motion;

/// What the rest of the game needs to know about fighting an enemy. Each behaviour fills in its
/// part when it is attached.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Tactics {
    /// How near a ship must be for it to act. Only space reads this, to end a time warp before a ship
    /// comes that near.
    pub reach: f32,
    /// Whether it is worth shooting at.
    pub is_target: bool,
    /// How much nearer it counts as, in sea units, when choosing what to shoot first.
    pub urgency: f32,
    /// Most harm glances off it while it is awake.
    pub plated: bool,
    /// The seal that protects it from all harm until that is opened, if it has one.
    pub seal: Option<Seal>,
    /// How far its wreck does harm, in sea units, if it does.
    pub blast_radius: Option<f32>,
    /// The kind of weapon that works best against it, if any does.
    pub weakness: Option<Weakness>,
    /// It opens when fish are led into it.
    pub takes_bait: bool,
    /// How much it frightens the fish that swerve round it, from 0 to 1. With none, they swim in.
    pub fright: Option<f32>,
    /// Whether its end is an explosion. If not, its behaviour shows that.
    pub explodes: bool,
    /// It lives on the surface or above it, so the air does not strand it.
    pub aloft: bool,
    /// Stolen fish take most of the harm that is meant for it.
    pub screened: bool,
    /// The advice that a player is shown on meeting it, if there is any.
    pub tip: Option<Tip>,
    /// What a player with an escort is told instead.
    pub surge_tip: Option<&'static str>,
}

impl Default for Tactics {
    fn default() -> Self {
        Self {
            reach: 0.0,
            is_target: true,
            urgency: 0.0,
            plated: false,
            seal: None,
            blast_radius: None,
            weakness: None,
            takes_bait: false,
            fright: Some(0.0),
            explodes: true,
            aloft: false,
            screened: false,
            tip: None,
            surge_tip: None,
        }
    }
}

impl Tactics {
    /// The least surge that opens it, if any does.
    pub fn fish_to_open(&self, kind: &EnemyKind, catalog: &Catalog) -> Option<u32> {
        match self.seal {
            None => Some(catalog.escort.fish_to_open(kind)),
            Some(Seal::Surge(fish)) => Some(fish),
            Some(_) => None,
        }
    }

    /// Whether a trait can stop it. A boss or a sealed machine has to be opened.
    pub(crate) fn can_be_stunned(&self, kind: &EnemyKind) -> bool {
        kind.boss.is_none() && self.seal.is_none()
    }

    /// Seals it, and has its tip say what opens it.
    pub(crate) fn seal_with(&mut self, seal: Seal) {
        let (counter, text) = match seal {
            Seal::Open => return,
            Seal::Feeding => (
                Some(TipControl::Sonar),
                "Sealed. Gather fish and feed them to it, and it will choke",
            ),
            Seal::Tide => (None, "Sealed. Stay alive until the tide leaves it dry, then fire"),
            Seal::Slam => {
                (Some(TipControl::Slam), "Sealed. Leap beside it, then boost down: a slam opens it")
            }
            Seal::Surge(_) => {
                (Some(TipControl::Sonar), "Sealed. Only the greatest surge will open it")
            }
            Seal::Shut => (None, "Nothing that you can fire will harm it"),
        };
        self.seal = Some(seal);
        self.tip = Some(Tip { counter, text });
        self.surge_tip = None;
    }
}

/// The kind of weapon that answers an enemy best.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Weakness {
    /// A weapon whose shots explode. This matters only while the enemy is awake.
    Blast,
    /// A weapon whose shots pass through one target and on to the next.
    Piercing,
    /// A weapon that fires a fan of shots, used at close range.
    Spread,
}

/// The advice that a player is shown on meeting an enemy.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Tip {
    /// The control that is shown with the text, if any.
    pub counter: Option<TipControl>,
    /// The words that are shown.
    pub text: &'static str,
}

/// The control that a tip is about.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum TipControl {
    /// The control that fires the weapon.
    Fire,
    /// The control that pings, and so gathers fish.
    Sonar,
    /// The control that changes the weapon.
    NextWeapon,
    /// The controls for a slam: down and boost together.
    Slam,
}

/// An attack that is coming, described as a disc that waits and then moves in a straight line.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Threat {
    /// Where the disc starts, and its velocity once it moves.
    pub motion: Motion,
    /// Seconds until it starts to move. It is dangerous where it stands until then.
    pub delay: f32,
    /// The disc's radius, in sea or space units. It is zero for a shot.
    pub radius: f32,
}

/// The attacks that an enemy is showing. Behaviours list them afresh each tick.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Threats {
    /// The attacks that it has warned of, and that the pilot should dodge.
    pub coming: Vec<Threat>,
    /// It is winding up, or giving chase.
    pub is_attacking: bool,
    /// It has begun an attack that it cannot call off, so that a surge could counter it.
    pub is_committed: bool,
}
