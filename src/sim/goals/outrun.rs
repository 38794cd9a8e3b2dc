//! `Outrun`: tow a pod to a spot before the sea has drained from the way.

use bevy::prelude::*;
use tidewell_content::goals::{Outrun, TaskKind};
use tidewell_content::{Mission, SeaIndex, Task};
use tidewell_math::clock::DT;

use super::{GoalRules, GoalState, GoalSystems};
use crate::events::TickEvents;
use crate::ocean::{DestinationFinder, Dive, Guide, GuideDestination, Pod, Raids};
use crate::tick::{Only, SimTick};
use crate::{
    BodyMotion, Down, FlownBy, LegBegan, OrderedQuery, Progress, Session, SimEventKind, Towing,
};

/// The goal fails once the way has been dry for this many seconds. Until then, a leap can clear it.
const LONGEST_CUT_OFF_SECONDS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, check_race.in_set(GoalSystems(TaskKind::Outrun)).in_set(Only::InSea));
}

impl GoalRules for Outrun {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.pods.rescued.contains(&self.pod.id)
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        progress.pods.lost.contains(&self.pod.id)
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.nearest_pod(|pod| pod == self.pod.id)
    }

    fn cargo(&self) -> Option<SeaIndex> {
        Some(self.pod.id)
    }

    fn failure(&self) -> &'static str {
        "The pod did not get through"
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.pods.rescued.insert(self.pod.id);
    }

    fn count(&self, progress: &Progress, session: &Session, _: Option<&Raids>) -> Option<String> {
        let left = progress.staged.tide_left(&session.mission, self.pod.id.planet)?;
        Some(format!("dry in {:.0} s", left.ceil()))
    }

    fn guide_destination_with_cargo(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        Some(finder.spot(self.spot.id))
    }
}

fn check_race(
    mut commands: Commands,
    (session, dive, leg): (Res<Session>, Res<Dive>, Res<LegBegan>),
    (ships, guides): (OrderedQuery<(&FlownBy, Has<Towing>), Without<Down>>, OrderedQuery<&Guide>),
    pods: OrderedQuery<(Entity, &Pod, BodyMotion)>,
    (mut progress, mut events): (ResMut<Progress>, ResMut<TickEvents>),
    mut cut_off: Local<f32>,
) {
    let goal = match progress.task(&session.mission) {
        Some(Task::Outrun(goal)) if goal.pod.id.planet == dive.planet && !leg.is_changed() => goal,
        _ => return *cut_off = 0.0,
    };
    // Once the pod is on a rope, only the way of the ship that has it counts.
    let is_towed = ships.iter().any(|(_, is_towing)| is_towing);
    let mut racers = ships.iter().filter(|(_, is_towing)| *is_towing == is_towed);
    let is_cut_off = racers.all(|(it, _)| guides.get(it.0).is_ok_and(|it| it.awaits_tide));
    *cut_off = if is_cut_off { *cut_off + DT } else { 0.0 };
    let spot = session.mission.spot(goal.spot.id);
    if let Some((entity, pod, body)) =
        pods.iter().find(|(_, pod, body)| pod.placed == goal.pod.id && spot.holds(body.position()))
    {
        progress.pods.rescued.insert(pod.placed);
        commands.entity(entity).despawn();
        events.write(
            SimEventKind::Rescued { crew: dive.sea().pods[pod.placed.index].crew }
                .at(body.motion()),
        );
    } else if *cut_off > LONGEST_CUT_OFF_SECONDS {
        progress.is_forfeit = true;
    }
}
