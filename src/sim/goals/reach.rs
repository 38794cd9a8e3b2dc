//! `Reach`: swim to a spot.

use bevy::prelude::*;
use tidewell_content::goals::{Reach, TaskKind};
use tidewell_content::{SeaIndex, Task};

use super::{GoalRules, GoalSystems};
use crate::ocean::{Bearing, BearingFinder, Dive};
use crate::tick::{Only, SimTick};
use crate::{Progress, Session, ShipState, Ships};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, arrive.in_set(GoalSystems(TaskKind::Reach)).in_set(Only::InSea));
}

impl GoalRules for Reach {
    fn bearing(&self, sea: &BearingFinder) -> Option<Bearing> {
        Some(sea.spot(self.spot.id))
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

fn arrive(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut progress: ResMut<Progress>,
) {
    if let Some(Task::Reach(goal)) = progress.task(&session.mission)
        && ships_in(goal.spot.id, &dive, &ships).next().is_some()
    {
        progress.reach_current_goal();
    }
}
