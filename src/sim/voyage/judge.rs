//! Choosing the goal in a voyage, whose worlds are taken in any order, and deciding when it is over.

use super::{Giver, VoyageSystems};
use crate::goals::{GoalState, TaskRules};
use crate::points::{Award, PointsAwarder};
use crate::tick::SimTick;
use crate::{OrderedQuery, Outcome, Place, Progress, Session, Ships, SimEventKind, Vitals};
use bevy::app::App;
use bevy::prelude::*;
use tidewell_content::{Mission, Task};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, advance_voyage.in_set(VoyageSystems::Judge));
}

/// The indexes of the goals that can still be done in the sea of `planet`, in order. Where the
/// fleet came first, only the mission's last goal can.
fn goals_left<'a>(
    mission: &'a Mission,
    progress: &'a Progress,
    planet: BodyId,
) -> impl Iterator<Item = usize> {
    let is_stripped = progress.voyage.stripped.contains(&planet);
    let here = mission
        .goals
        .iter()
        .enumerate()
        .filter(move |(_, goal)| goal.task.dive_site() == Some(planet));
    here.map(|(index, _)| index).filter(move |index| {
        !progress.reached.contains(index) && (!is_stripped || index + 1 == mission.goals.len())
    })
}

/// A goal that has failed is passed over, since a voyage is lost only with its ships.
fn advance_voyage(
    place: Res<Place>,
    ships: Ships,
    players: OrderedQuery<&Vitals>,
    mut awarder: PointsAwarder,
) {
    let session = awarder.session.clone();
    let mission = &*session.mission;
    let Some(ship) = ships.iter().next() else {
        awarder.progress.outcome = Some(Outcome::Lost);
        // A wreck chooses nothing. The checkpoint still holds its offers, for the retry.
        awarder.progress.voyage.offers.clear();
        return;
    };
    let mut detour = None;
    if let Place::Ocean(planet) = *place {
        let fuel = players.iter().map(|vitals| vitals.fuel).fold(1.0, f32::min);
        let is_over = |progress: &Progress, index: usize| {
            let rules = mission.goals[index].task.rules();
            rules.has_failed(progress, mission)
                || progress.is_forfeit && progress.detour == Some(index)
                || rules.is_done(&GoalState { session: &session, progress, place: *place, fuel })
        };
        let left: Vec<_> = goals_left(mission, &awarder.progress, planet).collect();
        let over: Vec<_> =
            left.iter().copied().take_while(|index| is_over(&awarder.progress, *index)).collect();
        let progress = &mut *awarder.progress;
        progress.reached.extend(&over);
        progress.is_forfeit = false;
        let breach = mission.goals.iter().position(|goal| matches!(goal.task, Task::Breach(_)));
        let next = left.get(over.len()).copied();
        detour = next.or(breach);

        // A goal whose own systems decide it has been marked as reached already.
        let is_reached =
            !over.is_empty() || progress.detour.is_some_and(|it| progress.reached.contains(&it));
        if is_reached {
            awarder.events.write(SimEventKind::GoalReached.at(ship.motion));
            if next.is_none() {
                save_world(planet, ship.motion, &mut awarder);
            }
        }
    }
    let progress = &mut awarder.progress;
    if progress.detour != detour {
        progress.detour = detour;
    }
    let is_flagship_down = progress.reached.contains(&(mission.goals.len() - 1));
    if is_flagship_down && progress.voyage.offers.is_empty() {
        progress.goals_done = mission.goals.len();
        progress.detour = None;
        progress.outcome = Some(Outcome::Won);
    }
}

/// Pays for a world whose goals are all over. A flagship's wreck also gives up a fitting.
fn save_world(planet: BodyId, ship: Motion, awarder: &mut PointsAwarder) {
    let Session { mission, catalog, .. } = awarder.session.clone();
    let Some(stop) = mission.stop_at(planet) else { return };
    let voyage = &mut awarder.progress.voyage;
    voyage.saved.insert(planet);
    if mission.flagship_world() == Some(planet) {
        voyage.queue_offer(planet, Giver::Flagship);
    }
    awarder.pay(
        Award::World,
        catalog.voyage.world_points.saturating_mul(stop.danger),
        ship.position,
    );
}
