//! What a trait or an upgrade does in play: when it acts, on what, and to what effect. Lengths are
//! in sea units, times in seconds, and damage in whole hulls of the player's ship.

use serde::Deserialize;

use super::Volley;

/// One thing that a trait or an upgrade does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// What sets it off.
    pub when: Trigger,
    /// The machines that it acts on. If there are none, nothing happens.
    #[serde(default)]
    pub on: Targets,
    /// What it does to each of them, in order.
    pub then: Vec<Effect>,
}

/// Something that happens to a player in a sea, and that can set a [`Reaction`] off.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Trigger {
    /// It acts whenever it has a target, and then rests for this many seconds.
    Every(f32),
    /// The player pings.
    Ping,
    /// The player lets a surge go.
    SurgeLeaves,
    /// A surge strikes a machine that is not braced.
    SurgeHits,
    /// A surge strikes a machine that is braced.
    SurgeBraced,
    /// A surge counters a machine's attack. `SurgeHits` happens too.
    Counter,
    /// The escort turns a shot or a lunge aside.
    ShieldHit,
    /// The ship slams into the water.
    Slam,
    /// A machine is wrecked near the ship.
    Wreck,
}

/// What a [`Reaction`] acts on. Distances are from where its trigger happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Targets {
    /// The player's own ship and escort, and no machine.
    #[default]
    Ship,
    /// The machine that the surge struck.
    Struck,
    /// Every machine within this distance.
    Within(f32),
    /// The nearest machine, if it is within this distance.
    Nearest(f32),
    /// The nearest machine but the one that was struck, then the nearest to that, and so on, for
    /// this many leaps.
    Chain(u32),
}

/// What a [`Reaction`] does. Its first number is scaled by the strength of its trait.
#[derive(Clone, Debug, Deserialize)]
pub enum Effect {
    /// Takes this much hull from a machine, past any shield or plates.
    Damage(f32),
    /// Stops a machine for this long. It does nothing to a boss.
    Stun(f32),
    /// Freezes a machine for this long, or keeps an open one open for so much longer.
    Freeze(f32),
    /// Sets a machine alight for this long.
    Burn(f32),
    /// Lays a machine open for this long, as a surge would.
    Open(f32),
    /// Shows a machine's weak points for this long, so that shots do it more harm.
    Expose(f32),
    /// Cuts a net to pieces, or the plates off any machine but a boss.
    Cut,
    /// Fires this volley for the player, at the machine or, with none, straight ahead.
    Fire(Volley),
    /// Hides the ship from all but sentries for this long.
    Vanish(f32),
    /// Leaves a false eye beside the ship for this long, which machines aim at.
    Decoy(f32),
    /// Wild fish join the escort, even those that would not answer a ping.
    Recruit {
        /// The most that join.
        fish: f32,
        /// How near they must be.
        reach: f32,
    },
    /// Up to this many of the trait's own fish become the species that the escort has most of.
    Grow(f32),
    /// Repairs this much of the ship's hull.
    Mend(f32),
    /// Removes the hazards of this name that the escort touches.
    Clear(String),
}
