//! `Gather`: have so many fish following, among all the ships.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Gather, TaskKind};

use super::{GoalRules, GoalSystems};
use crate::ocean::{DestinationFinder, Dive, Escort, FISH_WORTH_SHELTERING, GuideDestination};
use crate::tick::{Only, SimTick};
use crate::{OrderedQuery, Progress, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        check_escort_size.in_set(GoalSystems(TaskKind::Gather)).in_set(Only::InSea),
    );
}

impl GoalRules for Gather {
    fn fish_needed(&self, _: &Session) -> u32 {
        self.fish
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.nearest_school(FISH_WORTH_SHELTERING).or_else(|| finder.nearest_school(1))
    }
}

fn check_escort_size(
    (session, dive): (Res<Session>, Res<Dive>),
    escorts: OrderedQuery<&Escort>,
    mut progress: ResMut<Progress>,
) {
    if let Some(Task::Gather(goal)) = progress.task(&session.mission)
        && goal.planet.id == dive.planet
        && escorts.iter().map(Escort::count).sum::<u32>() >= goal.fish
    {
        progress.complete_current_goal();
    }
}
