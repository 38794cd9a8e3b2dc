//! `Deliver`: get a pod to an enemy, which stops it for good, whatever seals it.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_content::goals::{Deliver, TaskKind};
use tidewell_content::{Mission, SeaIndex, Task};

use super::{GoalRules, GoalState, GoalSystems};
use crate::combat::{Enemy, Health, Origin};
use crate::events::TickEvents;
use crate::ocean::{Bearing, BearingFinder, Dive, GuideTarget, Pod};
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, OrderedQuery, Progress, Session, SimEventKind};

/// It takes a pod that comes within this many sea units of its hull.
const HATCH: f32 = 75.0;

/// It steers one that is thrown within this many sea units to either side, and how keenly, per second.
const TRACTOR: (f32, f32) = (380.0, 3.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (draw_in, hand_over).chain().in_set(GoalSystems(TaskKind::Deliver)).in_set(Only::InSea),
    );
}

impl GoalRules for Deliver {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.destroyed.contains(&self.enemy.id)
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        progress.lost.contains(&self.pod.id)
    }

    fn bearing(&self, sea: &BearingFinder) -> Option<Bearing> {
        sea.nearest_pod(|pod| pod == self.pod.id)
    }

    fn cargo(&self) -> Option<SeaIndex> {
        Some(self.pod.id)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.rescued.insert(self.pod.id);
        progress.destroyed.insert(self.enemy.id);
    }

    fn laden_bearing(&self, sea: &BearingFinder) -> Option<Bearing> {
        let enemy = sea.nearest_enemy(Origin::Placed(self.enemy.id))?;
        // One that is under water is simply swum up to.
        let target = if enemy.at.y > sea.level { GuideTarget::Hatch } else { GuideTarget::Pod };
        Some(Bearing { target, ..enemy })
    }
}

/// A pod swings on its rope, so no throw is quite straight.
fn draw_in(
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
        if aside.abs() < TRACTOR.0 {
            velocity.linear.x = velocity.linear.x.lerp(aside * TRACTOR.1, 0.2);
        }
    }
}

fn hand_over(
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
    let reach = session.catalog[enemy.kind].radius + HATCH;
    if let Some((entity, pod, body)) = pods.iter().find(|(_, pod, body)| {
        pod.placed == goal.pod.id && body.position().distance(at.translation.xy()) < reach
    }) {
        progress.rescued.insert(pod.placed);
        commands.entity(entity).despawn();
        events.write(
            SimEventKind::Rescued { crew: dive.sea().pods[pod.placed.index].crew }
                .at(body.motion()),
        );
    }
    // Through every phase that it has left.
    if progress.rescued.contains(&goal.pod.id) {
        health.wear(1.0);
    }
}
