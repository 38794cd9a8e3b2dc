//! Pods: latching on, swinging on the rope, snagging, and being lost or brought aboard.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::{Dive, SwimState, Swimmer};
use crate::content::{SeaIndex, TowTuning};
use crate::math::clock::DT;
use crate::sim::combat::Health;
use crate::sim::physics::{self, Drive, Lifetime};
use crate::sim::*;

/// A rope stretched to this many times its length lets go at once.
const OVERSTRETCHED: f32 = 1.6;
/// Seconds that a loose pod lies out of reach before its crew blow it clear.
const PATIENCE: f32 = 4.0;

#[derive(Component)]
pub struct Pod {
    pub placed: SeaIndex,
    pub towed: bool,
    /// Whether a grab would latch on to it now.
    pub in_reach: bool,
    /// Seconds for which its rope has been bent over rock.
    pub snagged: f32,
    /// Seconds for which it has lain where no ship could latch on.
    marooned: f32,
}

pub(super) fn pod(arena: Entity, placed: SeaIndex, at: Vec2, tuning: &TowTuning) -> impl Bundle {
    (
        Pod { placed, towed: false, in_reach: false, snagged: 0.0, marooned: 0.0 },
        Lifetime::Leg,
        physics::placed(at, Vec2::X),
        physics::ball(arena, Vec2::ZERO, tuning.pod_radius, tuning.pod_mass, physics::CARGO),
    )
}

pub(super) fn grab(
    mut commands: Commands,
    command: Res<ShipCommand>,
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<(Entity, &Swimmer, BodyMotion)>,
    mut pods: Query<(Entity, &mut Pod, BodyMotion)>,
    mut events: MessageWriter<SimEvent>,
) {
    let (ship, swimmer, body) = ship.into_inner();
    let (tuning, rock) = (&session.tuning().tow, &dive.sea().terrain().field);
    let gap = |pod: Vec2| pod.distance(body.position());
    let in_sight = |pod: Vec2| rock.is_clear(body.position(), pod, 0.0);
    let free = swimmer.state == SwimState::Swimming && pods.iter().all(|(_, pod, _)| !pod.towed);
    let nearest = (pods.iter().map(|(entity, _, pod)| (entity, pod.position())))
        .filter(|(_, at)| free && gap(*at) < tuning.reach && in_sight(*at))
        .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        .map(|(entity, _)| entity);

    for (entity, mut pod, pod_body) in &mut pods {
        let at = pod_body.position();
        pod.in_reach = nearest == Some(entity);
        pod.snagged = if pod.towed && !in_sight(at) { pod.snagged + DT } else { 0.0 };
        let parted = pod.snagged > tuning.snag_seconds
            || gap(at) > tuning.reach.max(tuning.rope) * OVERSTRETCHED;
        if pod.towed && (command.grab || parted || swimmer.state != SwimState::Swimming) {
            pod.towed = false;
            commands.entity(entity).remove::<ImpulseJoint>();
            let what = if parted { SimEventKind::RopeParted } else { SimEventKind::Released };
            events.write(what.at(pod_body.motion()));
        } else if pod.in_reach && command.grab {
            (pod.towed, pod.in_reach) = (true, false);
            // Until now it lay dark, and nothing harmed it: no crew is lost before help can come.
            commands.entity(entity).insert_if_new(Health::new(tuning.pod_hull, false)).insert((
                ImpulseJoint::new(ship, RopeJointBuilder::new(tuning.rope)),
                CollisionGroups::new(physics::POD, Group::ALL),
            ));
            events.write(SimEventKind::Latched.at(pod_body.motion()));
        }
    }
}

pub(super) fn drift(
    session: Res<Session>,
    dive: Res<Dive>,
    mut pods: Query<(Has<Health>, BodyMotion, Drive), With<Pod>>,
) {
    let tuning = session.tuning();
    for (unmoored, body, mut drive) in &mut pods {
        let at = body.position();
        let flow = if unmoored { dive.sea().flow(at) } else { Vec2::ZERO };
        drive.accelerate(if dive.depth(at) > 0.0 {
            Vec2::NEG_Y * tuning.tow.pod_sinking
                + (flow - body.motion().velocity) * tuning.tow.pod_drag
        } else {
            Vec2::NEG_Y * tuning.swim.gravity
        });
    }
}

pub(super) fn rescue(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    pods: Query<(Entity, &Pod, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    for (entity, pod, body) in &pods {
        if pod.towed && dive.depth(body.position()) < session.tuning().tow.rescue_depth {
            progress.rescued.insert(pod.placed);
            commands.entity(entity).despawn();
            events.write(SimEventKind::Rescued.at(body.motion()));
        }
    }
}

pub(super) fn lose(
    mut commands: Commands,
    mut pods: Query<(Entity, &Pod, &mut Health, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    for (entity, pod, mut health, body) in &mut pods {
        health.since_hit += DT;
        if health.share() <= 0.0 {
            progress.lost.insert(pod.placed);
            commands.entity(entity).despawn();
            events.write(SimEventKind::PodLost.at(body.motion()));
        }
    }
}

/// A pod is wider than the ship, so the ship fits wherever one can drift. One that is dropped on
/// land or forced into rock goes back to where it was found.
pub(super) fn recover(
    dive: Res<Dive>,
    mut pods: Query<(&mut Pod, &mut Transform, &mut Velocity), With<Health>>,
    mut events: MessageWriter<SimEvent>,
) {
    let (sea, waters) = (dive.sea(), dive.waters(0.0));
    for (mut pod, mut transform, mut velocity) in &mut pods {
        let at = transform.translation.xy();
        let reachable = waters.area.contains(at) && waters.rock.distance(at) > 0.0;
        pod.marooned = if pod.towed || reachable { 0.0 } else { pod.marooned + DT };
        if pod.marooned > PATIENCE {
            let home = sea.pods[pod.placed.index].at;
            (transform.translation, *velocity, pod.marooned) = (home.extend(0.0), default(), 0.0);
            events.write_batch([at, home].map(|place| SimEventKind::Released.at_rest(place)));
        }
    }
}
