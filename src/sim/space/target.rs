//! What the ship is flying to: approaches, relative speed and advice are all about it.

use bevy::prelude::*;
use tidewell_content::Mission;
use tidewell_math::rails::BodyId;

use super::{SpaceObjective, Stray};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{OrderedQuery, Progress, Session, ShipCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, choose.in_set(SpaceSystems::ChooseTarget));
}

#[derive(Component, Clone, Copy)]
pub struct Target {
    pub body: BodyId,
    /// What is wanted at that body, if not the body itself.
    pub errand: Option<SpaceObjective>,
    /// The goal's, when last looked at. New ones take over from the player's choice.
    goal: (Option<BodyId>, Option<SpaceObjective>),
}

impl Target {
    pub(super) fn new(progress: &Progress, mission: &Mission, otherwise: BodyId) -> Self {
        let goal = (progress.destination(mission), progress.errand(mission));
        Self { body: goal.0.unwrap_or(otherwise), errand: goal.1, goal }
    }

    pub fn is_goal(&self) -> bool {
        self.goal == (Some(self.body), self.errand)
    }
}

/// The player steps through the bodies, the strays, and the goal's errand.
pub(super) fn choose(
    (session, progress): (Res<Session>, Res<Progress>),
    strays: OrderedQuery<&Stray>,
    mut players: OrderedQuery<(&ShipCommand, &mut Target)>,
) {
    let mission = &*session.mission;
    for (command, mut target) in &mut players {
        let fresh = Target::new(&progress, mission, target.body);
        let is_gone = matches!(target.errand, Some(SpaceObjective::Stray(id)) if progress.adrift.towing == Some(id) || !progress.adrift.is_loose(id));
        if fresh.goal != target.goal || is_gone {
            *target = fresh;
        }
        if command.next_target {
            let loose =
                strays.iter().filter(|it| !it.is_roped()).map(|it| SpaceObjective::Stray(it.id));
            let errands = loose.filter(|it| Some(*it) != fresh.errand).chain(fresh.errand);
            let bodies = mission.system.iter().map(|(id, _)| (id, None));
            let all: Vec<_> = bodies.chain(errands.map(|it| (it.hub(mission), Some(it)))).collect();
            let next = all
                .iter()
                .position(|it| *it == (target.body, target.errand))
                .map_or(0, |at| at + 1);
            (target.body, target.errand) = all[next % all.len()];
        }
    }
}
