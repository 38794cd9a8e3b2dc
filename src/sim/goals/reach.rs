//! `Reach`: swim to a spot.

use bevy::prelude::*;
use tidewell_content::goals::{Reach, TaskKind};
use tidewell_content::{SeaIndex, Task};

use super::{GoalRules, GoalSystems};
use crate::ocean::{DestinationFinder, Dive, GuideDestination};
use crate::tick::{Only, SimTick};
use crate::{Progress, Session, ShipState, Ships};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        check_spot_reached.in_set(GoalSystems(TaskKind::Reach)).in_set(Only::InSea),
    );
}

impl GoalRules for Reach {
    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        Some(finder.spot(self.spot.id))
    }
}

/// The ships that are in a spot, with no rock between them and its middle.
pub(super) fn ships_in<'a>(
    spot: SeaIndex,
    dive: &'a Dive,
    ships: &'a Ships,
) -> impl Iterator<Item = ShipState> {
    let spot = dive.sea().spots.get(spot.index).filter(|_| spot.planet == dive.planet);
    let rock = dive.sea().terrain().field();
    ships.iter().filter(move |ship| {
        spot.is_some_and(|it| {
            it.holds(ship.motion.position) && rock.is_clear(ship.motion.position, it.at, 0.0)
        })
    })
}

fn check_spot_reached(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut progress: ResMut<Progress>,
) {
    if let Some(Task::Reach(goal)) = progress.task(&session.mission)
        && ships_in(goal.spot.id, &dive, &ships).next().is_some()
    {
        progress.complete_current_goal();
    }
}
