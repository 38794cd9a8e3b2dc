//! The order of the systems that run in a sea, within each phase of a tick.

use bevy::prelude::*;

use crate::tick::{InSea, SimTick, TickPhase};

/// What happens only in a sea. Each variant belongs to the feature that it names.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum OceanSystems {
    /// Moves the tide and the waves, and stuns the machines that are left dry.
    MoveWater,
    /// Turns each player's command into a force on their ship.
    Swim,
    /// Latches and releases ropes, and sets the forces on pods.
    WorkWinch,
    /// Starts and spreads the sonar's rings.
    Ping,
    /// Gathers fish, winds them up, and deals the blows of a surge.
    CommandEscort,
    /// Drives a slamming ship down, and deals the blows of shockwaves and rollers.
    Slam,
    /// Opens or shuts each sealed machine.
    UpdateSeals,
    /// Sets how tough enemies are for the number of players.
    ScaleEnemiesForTwo,
    /// Works out the course that enemies expect of each ship.
    PredictShips,
    /// Damages flung machines that hit rock.
    CrashJoltedEnemies,
    /// Slows and hurts the ships that touch a hazard.
    ApplyHazards,
    /// Lets an upgraded boost ram enemies, and an upgraded ping stun them.
    ApplyUpgrades,
    /// Caps the speed of each swimming ship.
    LimitShipSpeed,
    /// Notes which ships have entered or left the water, and makes their splashes.
    CrossSurface,
    /// Starts the shockwave of a slam that has reached the water.
    LandSlam,
    /// Fills tanks, and starts and ends the climb to orbit.
    RefuelAndBreach,
    /// Rescues, loses or puts back each pod.
    RescuePods,
    /// Braces the machines that see a ball, and opens the windows in which they can be countered.
    UpdateGuards,
    /// Sets off the reactions of each player's traits and upgrades.
    RunReactions,
    /// Uncovers the sea's secret, and opens it for a ship that has come to it.
    OpenSecret,
    /// Dries out machines that are ashore, and takes each raid through its stages.
    AdvanceRaids,
    /// Drains or restores each calf, and moves its herd.
    MoveHerds,
    /// Drops, moves and collects pickups.
    MovePickups,
    /// Lists what pushes or frightens fish in this tick, apart from predators.
    GatherStimuli,
    /// Lets predators frighten, chase and eat other fish.
    Hunt,
    /// Moves fish from an escort into the sanctuary.
    ShelterFish,
    /// Moves each escort's fish, and sets the protection that they give.
    MoveEscorts,
    /// Wakes the traits that have fish enough, and puts the others to sleep.
    WakeTraits,
    /// Moves the wild and the sheltered fish.
    MoveSchools,
    /// Decides which ships are hidden in a wild school.
    HideShips,
    /// Picks the shoal that each ship's next ping would take.
    ChooseShoals,
    /// Finds each ship's way to the current goal.
    UpdateGuide,
    /// Allows time warp only while the ships are idle and safe.
    LimitWarp,
    /// Slows time for the moment after a counter.
    SlowForCounters,
}

pub(super) fn plugin(app: &mut App) {
    // The water moves first, since swimming needs its level. The escort comes after the sonar, so
    // that it gathers the fish within the ring as that has spread in this tick.
    let steering = (
        OceanSystems::MoveWater,
        OceanSystems::Swim,
        OceanSystems::WorkWinch,
        OceanSystems::Ping,
        OceanSystems::CommandEscort,
        OceanSystems::Slam,
    );
    // Enemies act in the next phase, and aim by the predictions. A prediction starts from the
    // heading that `Swim` has set, and a seal follows this tick's tide, surges and slams. Toughness
    // depends on nothing in `steering`, whose surges and slams use the value from the last tick.
    let readying_enemies =
        (OceanSystems::UpdateSeals, OceanSystems::ScaleEnemiesForTwo, OceanSystems::PredictShips);
    let harming =
        (OceanSystems::CrashJoltedEnemies, OceanSystems::ApplyHazards, OceanSystems::ApplyUpgrades);
    // A slam lands when `CrossSurface` has marked its ship as submerged. Refuelling, breaching and
    // rescuing go by height or depth, not by that mark.
    let at_the_surface = (
        OceanSystems::CrossSurface,
        OceanSystems::LandSlam,
        OceanSystems::RefuelAndBreach,
        OceanSystems::RescuePods,
    );
    // Guards and reactions follow from all that the earlier phases have done to ships and machines.
    let answering =
        (OceanSystems::UpdateGuards, OceanSystems::RunReactions, OceanSystems::OpenSecret);
    // Raids come before the stimuli are gathered, so that new raiders push fish aside at once.
    // Herds and pickups have no effect on fish.
    let stimuli = (
        OceanSystems::AdvanceRaids,
        OceanSystems::MoveHerds,
        OceanSystems::MovePickups,
        OceanSystems::GatherStimuli,
    );
    // `Hunt` adds the predators to the stimuli, so it follows `GatherStimuli`, which clears them.
    // Fish are eaten and sheltered before the rest move, and a ship hides among the wild ones where
    // they end.
    let fish = (
        OceanSystems::Hunt,
        OceanSystems::ShelterFish,
        OceanSystems::MoveEscorts,
        OceanSystems::WakeTraits,
        OceanSystems::MoveSchools,
        OceanSystems::HideShips,
    );
    let looking_ahead = (
        OceanSystems::ChooseShoals,
        OceanSystems::UpdateGuide,
        OceanSystems::LimitWarp,
        OceanSystems::SlowForCounters,
    );
    app.configure_sets(
        SimTick,
        (
            (steering.chain(), readying_enemies.chain()).chain().in_set(InSea(TickPhase::Steer)),
            harming.chain().in_set(InSea(TickPhase::Attack)),
            OceanSystems::LimitShipSpeed.in_set(InSea(TickPhase::Move)),
            at_the_surface.chain().in_set(InSea(TickPhase::Damage)),
            (answering.chain(), stimuli.chain(), fish.chain())
                .chain()
                .in_set(InSea(TickPhase::Surroundings)),
            looking_ahead.chain().in_set(InSea(TickPhase::LookAhead)),
        ),
    );
}
