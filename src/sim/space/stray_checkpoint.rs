//! What a checkpoint may hold of the strays and the rope.
//!
//! A stray is wound back by forgetting its fate, which returns it to the orbit that its mission
//! gave it.

use bevy::prelude::*;
use tidewell_content::{Mission, StrayId, StrayKind};
use tidewell_math::kepler::{Ellipse, Motion};
use tidewell_math::rails::BodyId;

use crate::goals::TaskRules;
use crate::{
    Checkpoint, CheckpointKind, CheckpointRule, CheckpointRules, Progress, Session, StrayFate,
};

/// A stray that has been moved is out of reach beyond this many times the distance of its own
/// orbit.
const FARTHEST: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    CheckpointRules::register(app, RopeHoldsItsLoad);
    CheckpointRules::register(app, StraysCanBeFetched);
}

/// The rope keeps a load only in mid-crossing, and only one that is still out there.
struct RopeHoldsItsLoad;

impl CheckpointRule for RopeHoldsItsLoad {
    fn is_winnable(&self, checkpoint: &Checkpoint, _: &Session) -> bool {
        let adrift = &checkpoint.progress.adrift;
        adrift.towing.is_none_or(|load| {
            matches!(checkpoint.arrival, CheckpointKind::InOrbit(_))
                && matches!(adrift.fate(load), Some(StrayFate::Moved { .. }))
        })
    }

    fn wind_back(&self, checkpoint: &mut Checkpoint, _: &Session) {
        let adrift = &mut checkpoint.progress.adrift;
        if let Some(load) = adrift.towing.take().filter(|load| adrift.is_loose(*load)) {
            adrift.fates.remove(&load);
        }
    }
}

/// Nothing that a goal still needs is lost, falling or escaping.
struct StraysCanBeFetched;

impl CheckpointRule for StraysCanBeFetched {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        beyond_fetching(&checkpoint.progress, &session.mission).is_empty()
    }

    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session) {
        for stray in beyond_fetching(&checkpoint.progress, &session.mission) {
            checkpoint.progress.adrift.fates.remove(&stray);
        }
    }
}

fn beyond_fetching(progress: &Progress, mission: &Mission) -> Vec<StrayId> {
    let is_beyond = |stray: &StrayId| {
        let mut goals = progress.tasks_left(mission).map(|task| task.rules());
        match progress.adrift.fate(*stray) {
            None | Some(StrayFate::Taken | StrayFate::Settled { .. }) => false,
            _ if progress.adrift.towing == Some(*stray) => false,
            Some(StrayFate::Moved { near, motion }) => {
                goals.any(|goal| goal.needs_stray(*stray, mission))
                    && !stays_within_reach(mission, *stray, near, motion)
            }
            Some(StrayFate::Lost | StrayFate::Splashed(_)) => goals.any(|goal| {
                goal.needs_stray(*stray, mission) && goal.has_failed(progress, mission)
            }),
        }
    };
    mission.each_stray().map(|(stray, _)| stray).filter(is_beyond).collect()
}

/// Whether a stray that has `motion` relative to the body `near` will go on circling its own body,
/// clear of the air and of every moon that could fling it away.
fn stays_within_reach(mission: &Mission, stray: StrayId, near: BodyId, motion: Motion) -> bool {
    let (plan, system) = (mission.stray(stray), &mission.system);
    // A freighter that has moved is on its way out.
    if near != plan.orbit.around.id || matches!(plan.kind, StrayKind::Freighter { .. }) {
        return false;
    }
    let Some(orbit) = Ellipse::through(motion, system.mu(near).into(), 0.0) else { return false };
    let is_clear_of = |moon: BodyId| {
        let reach = system.rails.hill_radius(moon);
        system.rails.ellipse(moon).is_none_or(|its| {
            orbit.farthest() < its.nearest() - reach || orbit.nearest() > its.farthest() + reach
        })
    };
    let mut moons = system
        .iter()
        .filter(|(id, body)| body.mass > 0.0 && system.rails.parent(*id) == Some(near));
    orbit.nearest() > system[near].air_radius() + plan.kind.radius()
        && orbit.farthest() < plan.orbit.ellipse().farthest() * FARTHEST
        && moons.all(|(moon, _)| is_clear_of(moon))
}
