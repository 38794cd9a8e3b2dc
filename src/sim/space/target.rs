//! What the ship is flying to: approaches, relative speed and advice are all about it.

use bevy::prelude::*;
use tidewell_content::{Mission, StrayId};
use tidewell_math::rails::BodyId;

use super::{SpaceObjective, Stray};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{OrderedQuery, Progress, Session, ShipCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, choose_target.in_set(SpaceSystems::ChooseTarget));
}

/// What a player is flying to in space.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Target {
    /// The body that the target is, or is at.
    pub body: BodyId,
    /// What is wanted at that body, if not the body itself.
    pub objective: Option<SpaceObjective>,
    /// The goal's own body and objective when they were last read. When they change, they replace
    /// the player's choice.
    goal: (Option<BodyId>, Option<SpaceObjective>),
}

impl Target {
    pub(super) fn new(progress: &Progress, mission: &Mission, otherwise: BodyId) -> Self {
        let (body, objective) = (progress.destination(mission), progress.objective(mission));
        Self { body: body.unwrap_or(otherwise), objective, goal: (body, objective) }
    }

    /// Each body and objective that a player can choose, in the order that they step through them.
    /// `loose` are the strays that are not on a rope.
    pub fn choices(
        progress: &Progress,
        mission: &Mission,
        loose: impl Iterator<Item = StrayId>,
    ) -> Vec<(BodyId, Option<SpaceObjective>)> {
        if mission.is_voyage() {
            return progress
                .voyage
                .worlds_to_visit(mission)
                .map(|stop| (stop.planet.id, None))
                .collect();
        }
        let of_goal = progress.objective(mission);
        let objectives =
            loose.map(SpaceObjective::Stray).filter(|it| Some(*it) != of_goal).chain(of_goal);
        let bodies = mission.system.iter().map(|(id, _)| (id, None));
        bodies.chain(objectives.map(|it| (it.hub(mission), Some(it)))).collect()
    }

    /// Whether this is the current goal's target, and not another that the player has chosen.
    pub fn is_goal(&self) -> bool {
        self.goal == (Some(self.body), self.objective)
    }
}

/// Follows the goal, and lets the player step through the bodies, the strays and the goal's
/// objective. In a voyage they step through the worlds that are left.
pub(super) fn choose_target(
    (session, progress): (Res<Session>, Res<Progress>),
    strays: OrderedQuery<&Stray>,
    mut players: OrderedQuery<(&ShipCommand, &mut Target)>,
) {
    let mission = &*session.mission;
    for (command, mut target) in &mut players {
        let fresh = Target::new(&progress, mission, target.body);
        let is_gone = matches!(target.objective, Some(SpaceObjective::Stray(id)) if progress.adrift.towing == Some(id) || !progress.adrift.is_loose(id));
        if fresh.goal != target.goal || is_gone {
            *target = fresh;
        }
        if command.next_target {
            let loose = strays.iter().filter(|it| !it.is_roped()).map(|it| it.id);
            let all = Target::choices(&progress, mission, loose);
            let next = all
                .iter()
                .position(|it| *it == (target.body, target.objective))
                .map_or(0, |at| at + 1);
            let (body, objective) = all[next % all.len()];
            target.body = body;
            target.objective = objective;
        }
    }
}
