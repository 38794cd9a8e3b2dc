//! `Deliver`: get a pod to an enemy, which stops it for good, whatever seals it.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_content::goals::{Deliver, TaskKind};
use tidewell_content::{Mission, SeaIndex, Task};

use super::{GoalRules, GoalState, GoalSystems};
use crate::combat::{Enemy, Health, Origin};
use crate::events::TickEvents;
use crate::ocean::{DestinationFinder, Dive, GuideDestination, GuideTarget, Pod};
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, OrderedQuery, Progress, Session, SimEventKind};

/// The enemy takes a pod that comes within this many sea units of its hull.
const DELIVERY_RANGE: f32 = 75.0;

/// The enemy steers a thrown pod that is within this many sea units to either side of it.
const STEERING_RANGE: f32 = 380.0;
/// The sideways speed that it steers toward, in sea units a second for each unit of offset.
const STEERING_RATE: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (steer_thrown_pod, deliver_pod)
            .chain()
            .in_set(GoalSystems(TaskKind::Deliver))
            .in_set(Only::InSea),
    );
}

impl GoalRules for Deliver {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.wrecks.destroyed.contains(&self.enemy.id)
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

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.pods.rescued.insert(self.pod.id);
        progress.wrecks.destroyed.insert(self.enemy.id);
    }

    fn guide_destination_with_cargo(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        let enemy = finder.nearest_enemy(Origin::Placed(self.enemy.id))?;
        // One that is under water is simply swum up to.
        let target = if enemy.at.y > finder.level { GuideTarget::Hatch } else { GuideTarget::Pod };
        Some(GuideDestination { target, ..enemy })
    }
}

/// Steers a thrown pod toward the enemy. A pod swings on its rope, so no throw is quite straight.
fn steer_thrown_pod(
    (session, progress): (Res<Session>, Res<Progress>),
    enemies: OrderedQuery<(&Enemy, &Transform)>,
    mut pods: OrderedQuery<(&Pod, &Transform, &mut Velocity)>,
) {
    let Some(Task::Deliver(goal)) = progress.task(&session.mission) else { return };
    let Some((_, hatch)) = enemies.iter().find(|(it, _)| it.placed() == Some(goal.enemy.id)) else {
        return;
    };
    for (_, at, mut velocity) in
        pods.iter_mut().filter(|(pod, ..)| pod.placed == goal.pod.id && pod.thrown > 0.0)
    {
        let aside = hatch.translation.x - at.translation.x;
        if aside.abs() < STEERING_RANGE {
            velocity.linear.x = velocity.linear.x.lerp(aside * STEERING_RATE, 0.2);
        }
    }
}

fn deliver_pod(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    pods: OrderedQuery<(Entity, &Pod, BodyMotion)>,
    mut enemies: OrderedQuery<(&Enemy, &Transform, &mut Health)>,
    (mut progress, mut events): (ResMut<Progress>, ResMut<TickEvents>),
) {
    let Some(Task::Deliver(goal)) = progress.task(&session.mission) else { return };
    let Some((enemy, at, mut health)) =
        enemies.iter_mut().find(|(it, ..)| it.placed() == Some(goal.enemy.id))
    else {
        return;
    };
    let reach = session.catalog[enemy.kind].radius + DELIVERY_RANGE;
    if let Some((entity, pod, body)) = pods.iter().find(|(_, pod, body)| {
        pod.placed == goal.pod.id && body.position().distance(at.translation.xy()) < reach
    }) {
        progress.pods.rescued.insert(pod.placed);
        commands.entity(entity).despawn();
        events.write(
            SimEventKind::Rescued { crew: dive.sea().pods[pod.placed.index].crew }
                .at(body.motion()),
        );
    }
    // Through every phase that it has left.
    if progress.pods.rescued.contains(&goal.pod.id) {
        health.lose_share_ignoring_seal(1.0);
    }
}
