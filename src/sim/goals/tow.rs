//! `Tow`: leave a moonlet on an orbit near enough to hold the tide.

use bevy::prelude::*;
use tidewell_content::goals::Tow;
use tidewell_content::{Mission, Orbit, StrayId, StrayKind, Task};
use tidewell_math::clock::Tick;

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Checkpoint, CheckpointRule, CheckpointRules, Progress, Session, StrayFate};

pub(super) fn plugin(app: &mut App) {
    CheckpointRules::register(app, TideStaysHeld);
}

/// The goals that follow a tow count on its tide, so the moonlet must be where that goal left it.
struct TideStaysHeld;

impl CheckpointRule for TideStaysHeld {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        undone_tows(&checkpoint.progress, &session.mission).is_empty()
    }

    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session) {
        let progress = &mut checkpoint.progress;
        for tow in undone_tows(progress, &session.mission) {
            progress.adrift.towing.take_if(|load| *load == tow.moonlet.id);
            tow.skip(progress, session);
        }
    }
}

fn undone_tows<'a>(progress: &Progress, mission: &'a Mission) -> Vec<&'a Tow> {
    let done = progress.finished_tows(mission);
    done.filter(|tow| !progress.adrift.holds_tide(mission, tow.moonlet.id)).collect()
}

impl Progress {
    /// The `Tow` goals that are done.
    pub(crate) fn finished_tows<'a>(&self, mission: &'a Mission) -> impl Iterator<Item = &'a Tow> {
        mission.goals.iter().enumerate().filter_map(|(index, goal)| match &goal.task {
            Task::Tow(tow) if self.has_reached(index) => Some(tow),
            _ => None,
        })
    }
}

impl GoalRules for Tow {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.adrift.holds_tide(&state.session.mission, self.moonlet.id)
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        !progress.adrift.is_loose(self.moonlet.id)
    }

    fn failure(&self) -> &'static str {
        "The moonlet was lost"
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        let plan = session.mission.stray(self.moonlet.id);
        if let StrayKind::Moonlet { within, .. } = plan.kind {
            let orbit = Orbit { distance: within * 0.99, eccentricity: 0.0, ..plan.orbit.clone() };
            let motion = orbit.ellipse().motion(session.system().mu(orbit.around.id), 0.0);
            progress
                .adrift
                .fates
                .insert(self.moonlet.id, StrayFate::Settled { since: Tick(0), motion });
        }
    }

    fn needs_stray(&self, stray: StrayId, _: &Mission) -> bool {
        stray == self.moonlet.id
    }

    fn objective(&self, progress: &Progress, _: &Mission) -> Option<SpaceObjective> {
        let is_held = progress.adrift.towing == Some(self.moonlet.id);
        Some(if is_held {
            SpaceObjective::Berth(self.moonlet.id)
        } else {
            SpaceObjective::Stray(self.moonlet.id)
        })
    }
}
