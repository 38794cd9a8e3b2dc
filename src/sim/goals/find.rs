//! `Find`: follow the echoes of pings to a spot that nothing else points to.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Find, TaskKind};

use super::{GoalRules, GoalSystems, reach};
use crate::events::TickEvents;
use crate::ocean::{DestinationFinder, Dive, GuideDestination, GuideTarget};
use crate::tick::{Only, SimTick};
use crate::{Progress, Session, Ships, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        echo_pings_and_check_spot.in_set(GoalSystems(TaskKind::Find)).in_set(Only::InSea),
    );
}

impl GoalRules for Find {
    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        Some(GuideDestination { target: GuideTarget::Echo, ..finder.spot(self.spot.id) })
    }
}

fn echo_pings_and_check_spot(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let Some(Task::Find(Find { spot })) = progress.task(&session.mission) else { return };
    if spot.id.planet == dive.planet && events.iter().any(|it| it.kind == SimEventKind::Pinged) {
        events.write(SimEventKind::Echoed.at_rest(session.mission.spot(spot.id).at));
    }
    if reach::ships_in(spot.id, &dive, &ships).next().is_some() {
        progress.complete_current_goal();
    }
}
