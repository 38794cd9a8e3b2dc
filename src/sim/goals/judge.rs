//! Moving on from goal to goal, and deciding when the mission is over.

use crate::voyage::in_voyage;
use bevy::prelude::*;

use super::GoalState;
use crate::events::TickEvents;
use crate::ship::ExplodeSystems;
use crate::tick::{SimTick, TickPhase};
use crate::{
    Checkpoint, CheckpointRule, CheckpointRules, OrderedQuery, Outcome, Place, Progress, Session,
    Ships, SimEventKind, TaskRules, Vitals,
};

/// Moves on to the next goal, and decides the outcome.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JudgeSystems;

/// The part of [`JudgeSystems`] that takes the goals in order. A voyage has its own in its place.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UsualJudge;

pub(super) fn plugin(app: &mut App) {
    // The mission is lost when no ship is left, so this tick's wrecks must be known.
    app.configure_sets(SimTick, JudgeSystems.in_set(TickPhase::Judge).after(ExplodeSystems))
        .configure_sets(SimTick, UsualJudge.in_set(JudgeSystems).run_if(not(in_voyage)))
        .add_systems(SimTick, advance_goals.in_set(UsualJudge));
    CheckpointRules::register(app, NoGoalHasFailed);
}

/// The rule that a checkpoint holds no failed goal. A save from an earlier release may hold one.
struct NoGoalHasFailed;

impl CheckpointRule for NoGoalHasFailed {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        checkpoint.progress.failure(&session.mission).is_none()
    }

    fn wind_back(&self, checkpoint: &mut Checkpoint, _: &Session) {
        checkpoint.progress.is_forfeit = false;
        checkpoint.progress.pods.lost.clear();
    }
}

impl GoalState<'_> {
    fn has_done(&self, index: usize) -> bool {
        let is_done = |goal: &tidewell_content::Goal| goal.task.rules().is_done(self);
        self.progress.reached.contains(&index)
            || self.session.mission.goals.get(index).is_some_and(is_done)
    }

    /// A later goal that can be done first, because the ship is in its sea.
    fn detour(&self) -> Option<usize> {
        let Place::Ocean(planet) = self.place else { return None };
        let left = self.session.mission.goals.iter().enumerate().skip(self.progress.goals_done);
        let mut here = left.filter(|(_, goal)| goal.task.dive_site() == Some(planet));
        let (index, goal) = here.find(|(index, _)| !self.has_done(*index))?;
        (goal.any_order && index > self.progress.goals_done).then_some(index)
    }
}

/// Moves past every goal that is done, and sets the outcome.
fn advance_goals(
    (session, place): (Res<Session>, Res<Place>),
    ships: Ships,
    players: OrderedQuery<&Vitals>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let mission = &*session.mission;
    let has_failed = progress.failure(mission).is_some();
    let Some(ship) = ships.iter().next().filter(|_| !has_failed) else {
        progress.outcome = Some(Outcome::Lost);
        return;
    };
    let afloat = ships.iter().filter_map(|it| players.get(it.player).ok());
    let (place, fuel) = (*place, afloat.map(|vitals| vitals.fuel).fold(1.0, f32::min));
    let has_done = |progress: &Progress, index| {
        GoalState { session: &session, progress, place, fuel }.has_done(index)
    };

    let mut reached = has_done(&progress, progress.goal_index());
    while has_done(&progress, progress.goals_done) {
        progress.goals_done += 1;
        progress.detour = None;
        reached = true;
        if progress.goals_done == mission.goals.len() {
            progress.outcome = Some(Outcome::Won);
        }
    }
    let detour = GoalState { session: &session, progress: &progress, place, fuel }.detour();
    if progress.detour != detour {
        progress.detour = detour;
    }
    if reached {
        events.write(SimEventKind::GoalReached.at(ship.motion));
    }
}
