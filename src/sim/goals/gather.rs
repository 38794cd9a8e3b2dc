//! `Gather`: have so many fish following, among all the ships.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Gather, TaskKind};

use super::{GoalRules, GoalSystems};
use crate::ocean::{Bearing, BearingFinder, Dive, Escort, WORTH_LEADING};
use crate::tick::{Only, SimTick};
use crate::{OrderedQuery, Progress, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, count_heads.in_set(GoalSystems(TaskKind::Gather)).in_set(Only::InSea));
}

impl GoalRules for Gather {
    fn fish_needed(&self, _: &Session) -> u32 {
        self.fish
    }

    fn bearing(&self, sea: &BearingFinder) -> Option<Bearing> {
        sea.nearest_school(WORTH_LEADING).or_else(|| sea.nearest_school(1))
    }
}

fn count_heads(
    (session, dive): (Res<Session>, Res<Dive>),
    escorts: OrderedQuery<&Escort>,
    mut progress: ResMut<Progress>,
) {
    if let Some(Task::Gather(goal)) = progress.task(&session.mission)
        && goal.planet.id == dive.planet
        && escorts.iter().map(Escort::count).sum::<u32>() >= goal.fish
    {
        progress.reach_current_goal();
    }
}
