//! What a trait, an upgrade or a fitting does in play: when it acts, on what, and to what effect. Lengths are
//! in sea units, times in seconds, and damage in whole hulls of the player's ship.

use serde::Deserialize;

use super::Volley;

/// One thing that a trait, an upgrade or a fitting does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// What sets it off.
    pub when: Trigger,
    /// What must also be true of the player, if anything.
    pub only: Option<Condition>,
    /// Seconds after it has acted in which it cannot act again.
    #[serde(default)]
    pub rest: f32,
    /// Where it acts from.
    #[serde(default)]
    pub from: Source,
    /// What must be true of a machine for it to be a target, if anything.
    pub against: Option<MachineState>,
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
    /// A hit harms the ship's hull.
    Hurt,
    /// A shoal answers the player's ping.
    Gathered,
    /// One of the player's shots meets a machine.
    ShotHits,
    /// The ship leaves the water.
    Leap,
    /// The ship comes back into the water after a leap.
    Splash,
    /// The ship meets the water at the end of its fall from orbit.
    Plunge,
    /// The ship's rope catches a pod.
    Latched,
    /// The ship brings a crew to safety.
    Rescued,
    /// A trait wakes in the escort.
    TraitWakes,
}

/// Something about a player that a [`Reaction`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Condition {
    /// The ship is under water, and no deeper than [`Condition::SHALLOWS`].
    Shallow,
    /// The ship is deeper than that.
    Deep,
    /// The ship is out of the water.
    Airborne,
    /// The ship is boosting under water.
    Boosting,
    /// The ship has a pod on its rope.
    Towing,
    /// The escort is wound into a ball.
    Winding,
    /// The escort is away in a surge.
    Surging,
    /// Enemies have lost sight of the ship.
    Hidden,
    /// The escort takes less room than [`Condition::BIG_SCHOOL`].
    SmallSchool,
    /// The escort takes at least that much room.
    BigSchool,
    /// At least this many traits are awake, without counting pairs.
    Traits(u32),
    /// A flyby has stored a charge. Acting uses one up.
    Charged,
}

impl Condition {
    /// The depth at which shallow water ends, in sea units.
    pub const SHALLOWS: f32 = 620.0;
    /// The room from which an escort counts as big.
    pub const BIG_SCHOOL: u32 = 900;
}

/// Something about a machine that a [`Reaction`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum MachineState {
    /// It is frozen.
    Frozen,
    /// It has been laid open.
    Open,
    /// It is in the air, or no deeper than [`Condition::SHALLOWS`].
    Shallow,
}

/// Where a [`Reaction`] acts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Source {
    /// The place where its trigger happened.
    #[default]
    Trigger,
    /// The ship's mirror image, as far above the surface as the ship is below it.
    Reflection,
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
    /// Every machine in the sea, whatever rock is in the way, from the nearest on.
    Everywhere,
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
    /// Pushes a machine away at this speed. Less than zero pulls it nearer.
    Shove(f32),
    /// Turns round the enemies' shots that are within this distance, and makes them the player's.
    Reflect(f32),
    /// Keeps the ship from all harm for this long.
    Aegis(f32),
    /// Makes the ship's gun reload faster for this long.
    Overdrive(f32),
    /// Sends out the shockwave of a slam of this power, from 0 to 1.
    Shockwave(f32),
    /// Does nothing but be seen and heard, for something whose changes have just mattered.
    Show,
}
