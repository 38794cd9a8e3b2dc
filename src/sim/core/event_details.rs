//! The small enums that events carry.

use serde::{Deserialize, Serialize};

/// What a hit met, and so whether it did its full harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum HitOutcome {
    /// It met rock, or something else that cannot be harmed.
    Rock,
    /// It met the hull of a ship, an enemy or a pod.
    Hull,
    /// It did little or no harm, because of a shield, shut plates, stolen fish, a seal or an
    /// assist.
    Glancing,
}

/// A reason for which points are earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(rename_all = "lowercase")]
pub enum Award {
    /// Rescuing the crew of a pod.
    Rescue,
    /// Throwing a pod clear of the water.
    Throw,
    /// Leading fish to a sanctuary, or still having them at a breach or a win.
    Fish,
    /// Destroying an enemy.
    Wreck,
    /// Destroying an enemy soon after another.
    Chain,
    /// Countering an enemy's attack with a surge.
    Counter,
    /// Finding the secret of a sea.
    Secret,
    /// Catching an enemy in the shockwave of a slam.
    Slam,
    /// Passing close to a body in space.
    Flyby,
    /// Collecting a piece of salvage.
    Salvage,
    /// Taking water from a ring or a comet.
    Skim,
    /// Slinging a pod to the carrier. A longer flight earns more.
    Sling,
    /// A trick in space: a hit with a slung rock or a bent lob, or a pod slung round a moon.
    Trick,
    /// Stopping a freighter, or towing a moonlet to an orbit that holds the tide.
    Errand,
    /// Saving one of a voyage's worlds from the fleet.
    World,
    /// Having fuel left when the mission is won.
    Fuel,
    /// Winning in less than the par time.
    Time,
}

/// What has become of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum PlanEvent {
    /// A draft has been opened.
    Opened,
    /// The draft has been accepted, and the ship will fly it.
    Committed,
    /// The draft was not accepted, because it needs more fuel than there is.
    Refused,
    /// The plan has been cancelled.
    Dropped,
}

/// What a machine is heard to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum MachineSound {
    /// A mimic is about to call to the escort.
    MimicWarning,
    /// A mimic has begun its call, which steals fish.
    MimicCall,
    /// A machine is about to drop a charge.
    DropWarning,
    /// A machine has dropped a charge.
    Drop,
    /// A machine is about to haul in its full net.
    HaulWarning,
    /// A machine has begun to haul in its net.
    Haul,
    /// A gate has been shoved by a surge, and slides aside.
    Slide,
}

/// What came of a torrent striking a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum SurgeOutcome {
    /// It was too small to open the machine, or the machine cannot be opened now.
    Glanced,
    /// It laid the machine open.
    Opened,
    /// The machine was braced, so the torrent broke on it and lost many fish.
    Braced,
    /// It was let go while the machine was committed to an attack, so all its fish come home.
    Countered,
}
