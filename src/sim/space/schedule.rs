//! The order of the systems that run in space, within each phase of a tick.

use bevy::prelude::*;

use crate::tick::{InSpace, SimTick, TickPhase};

/// What happens only in space. Each variant belongs to the feature that it names.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SpaceSystems {
    /// Follows the goal's target, or the player's choice of another.
    ChooseTarget,
    /// Catches, whirls and lets go of strays.
    WorkRope,
    /// Turns the ship, and gives it gravity and thrust.
    Fly,
    /// Turns the second player's turret.
    AimTurret,
    /// Gives gravity to shots, enemies and debris, bursts lobs, and holds moored guns.
    PullLooseThings,
    /// Moves the strays, and deals with those that hit something.
    MoveStrays,
    /// Turns wrecked enemies into shards.
    BreakUpDebris,
    /// Collects salvage and water, and pays for tricks and moonlets.
    CollectSalvage,
    /// Keeps a committed burn's path true, or ends its plan.
    UpdatePlan,
    /// Updates the path that the ship would coast along.
    PredictPath,
    /// Lets the navigator search for a burn.
    AdviseBurn,
    /// Predicts where a sling and a lob would go.
    PredictShots,
    /// Heats the ship, sets its warning, and limits the warp.
    WarnOfDangers,
    /// Slows time at the nearest point of a flyby.
    StageFlyby,
    /// Asks for a plunge if the ship has met a sea's air.
    EnterAtmosphere,
}

pub(super) fn plugin(app: &mut App) {
    // Matching speed needs this tick's target, and the engine must know of a new load on the rope.
    let steering = (
        SpaceSystems::ChooseTarget,
        SpaceSystems::WorkRope,
        SpaceSystems::Fly,
        SpaceSystems::AimTurret,
    );
    // A planned burn that has ended hands its path to the forecast, so the plan comes first. The
    // advice, the warnings and the flyby all read that forecast, and the warnings limit the warp by
    // the advice and the gunsight too. Entering the air depends on none of these: it only asks for
    // a plunge, which is made once the tick is over.
    let looking_ahead = (
        SpaceSystems::UpdatePlan,
        SpaceSystems::PredictPath,
        SpaceSystems::AdviseBurn,
        SpaceSystems::PredictShots,
        SpaceSystems::WarnOfDangers,
        SpaceSystems::StageFlyby,
        SpaceSystems::EnterAtmosphere,
    );
    app.configure_sets(
        SimTick,
        (
            steering.chain().in_set(InSpace(TickPhase::Steer)),
            SpaceSystems::PullLooseThings.in_set(InSpace(TickPhase::Attack)),
            SpaceSystems::MoveStrays.in_set(InSpace(TickPhase::Move)),
            SpaceSystems::BreakUpDebris.in_set(InSpace(TickPhase::Damage)),
            SpaceSystems::CollectSalvage.in_set(InSpace(TickPhase::Surroundings)),
            looking_ahead.chain().in_set(InSpace(TickPhase::LookAhead)),
        ),
    );
}
