//! The order of the systems that run in a sea, within each phase of a tick.

use bevy::prelude::*;

use crate::tick::{InSea, SimTick, TickPhase};

/// What happens only in a sea. Each variant belongs to the feature that it names.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum OceanSystems {
    MoveWater,
    Swim,
    WorkWinch,
    Ping,
    CommandEscort,
    Slam,
    UpdateSeals,
    ScaleEnemiesForTwo,
    PredictShips,
    CrashJoltedEnemies,
    ApplyHazards,
    ApplyUpgrades,
    LimitShipSpeed,
    CrossSurface,
    LandSlam,
    RefuelAndBreach,
    RescuePods,
    AdvanceRaids,
    MoveHerds,
    MovePickups,
    GatherStimuli,
    Hunt,
    ShelterFish,
    MoveEscorts,
    MoveSchools,
    HideShips,
    UpdateGuide,
    LimitWarp,
}

pub(super) fn plugin(app: &mut App) {
    // The water moves first, since swimming needs its level. A ping gathers fish in the same tick,
    // so the escort follows the sonar.
    let steering = (
        OceanSystems::MoveWater,
        OceanSystems::Swim,
        OceanSystems::WorkWinch,
        OceanSystems::Ping,
        OceanSystems::CommandEscort,
        OceanSystems::Slam,
    );
    // Enemies act next, and must meet the seals, hulls and ships as the players have left them.
    let readying_enemies =
        (OceanSystems::UpdateSeals, OceanSystems::ScaleEnemiesForTwo, OceanSystems::PredictShips);
    let harming =
        (OceanSystems::CrashJoltedEnemies, OceanSystems::ApplyHazards, OceanSystems::ApplyUpgrades);
    // Crossing the surface decides whether a slam has landed, and whether a ship can breach.
    let at_the_surface = (
        OceanSystems::CrossSurface,
        OceanSystems::LandSlam,
        OceanSystems::RefuelAndBreach,
        OceanSystems::RescuePods,
    );
    // Whatever frightens or lures fish moves before the stimuli are gathered.
    let stimuli = (
        OceanSystems::AdvanceRaids,
        OceanSystems::MoveHerds,
        OceanSystems::MovePickups,
        OceanSystems::GatherStimuli,
    );
    // Fish are eaten and sheltered before the rest move, and a ship hides among them where they end.
    let fish = (
        OceanSystems::Hunt,
        OceanSystems::ShelterFish,
        OceanSystems::MoveEscorts,
        OceanSystems::MoveSchools,
        OceanSystems::HideShips,
    );
    let looking_ahead = (OceanSystems::UpdateGuide, OceanSystems::LimitWarp);
    app.configure_sets(
        SimTick,
        (
            (steering.chain(), readying_enemies.chain()).chain().in_set(InSea(TickPhase::Steer)),
            harming.chain().in_set(InSea(TickPhase::Attack)),
            OceanSystems::LimitShipSpeed.in_set(InSea(TickPhase::Move)),
            at_the_surface.chain().in_set(InSea(TickPhase::Damage)),
            (stimuli.chain(), fish.chain()).chain().in_set(InSea(TickPhase::Surroundings)),
            looking_ahead.chain().in_set(InSea(TickPhase::LookAhead)),
        ),
    );
}
