//! What fish do for a ship that every enemy has to respect: hiding it, and shielding it.

use bevy::prelude::*;

/// Whether enemies have lost sight of a player's ship. Only a school of fish can bring that about.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Cover {
    /// Whether the ship is hidden inside a wild school.
    pub hidden: bool,
    /// Seconds for which a trait hides it from all but sentries.
    pub(crate) vanished: f32,
    /// Seconds for which its last shot still gives it away.
    pub(crate) revealed: f32,
    /// How near the sentries are to raising the alarm, or to giving it up, from 0 to 1.
    pub suspicion: f32,
    /// Whether the sentries have spotted the ship, so that their beams follow it and hurt it.
    pub is_alarm_raised: bool,
}

impl Cover {
    /// Whether a trait is hiding the ship. A loud shot gives it away for a moment.
    pub fn has_vanished(&self) -> bool {
        self.vanished > 0.0 && self.revealed <= 0.0
    }
}

/// The protection that a player's escort gives against shots and lunges.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct EscortShield {
    /// How far from the ship it stops them, in sea units. It is zero while the escort is too small,
    /// or is away in a surge.
    pub radius: f32,
}
