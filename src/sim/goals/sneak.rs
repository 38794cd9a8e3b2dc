//! `Sneak`: be in a spot with no alarm raised.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Sneak, TaskKind};

use super::{GoalRules, GoalSystems, reach};
use crate::combat::Cover;
use crate::ocean::{DestinationFinder, Dive, GuideDestination};
use crate::tick::{Only, SimTick};
use crate::{OrderedQuery, Progress, Session, Ships};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        check_spot_reached_unseen.in_set(GoalSystems(TaskKind::Sneak)).in_set(Only::InSea),
    );
}

impl GoalRules for Sneak {
    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        Some(finder.spot(self.spot.id))
    }
}

fn check_spot_reached_unseen(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    players: OrderedQuery<&Cover>,
    mut progress: ResMut<Progress>,
) {
    if let Some(Task::Sneak(goal)) = progress.task(&session.mission)
        && players.iter().all(|it| !it.is_alarm_raised)
        && reach::ships_in(goal.spot.id, &dive, &ships).next().is_some()
    {
        progress.complete_current_goal();
    }
}
