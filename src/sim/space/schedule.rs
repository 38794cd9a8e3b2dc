//! The order of the systems that run in space, within each phase of a tick.

use bevy::prelude::*;

use crate::tick::{InSpace, SimTick, TickPhase};

/// What happens only in space. Each variant belongs to the feature that it names.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SpaceSystems {
    ChooseTarget,
    WorkRope,
    Fly,
    AimTurret,
    PullLooseThings,
    MoveStrays,
    BreakUpDebris,
    CollectSalvage,
    UpdatePlan,
    PredictPath,
    AdviseBurn,
    PredictShots,
    WarnOfDangers,
    StageFlyby,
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
    // The path is predicted from the plan, and all that follows reads the path. Entering the air
    // ends the leg, so it comes last.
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
