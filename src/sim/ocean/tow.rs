//! Pods: latching on, swinging on the rope, and coming aboard at the surface.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::{Dive, Stroke, Swimmer};
use crate::content::{Placed, TowTuning};
use crate::sim::physics::{self, Drive, Lifetime};
use crate::sim::*;

/// A rope stretched to this many times its length has snagged, and lets go.
const SNAGGED: f32 = 1.6;

#[derive(Component)]
pub struct Pod {
    pub placed: Placed,
    pub towed: bool,
    /// Whether a grab would latch on to it now.
    pub in_reach: bool,
}

pub(super) fn pod(arena: Entity, placed: Placed, at: Vec2, tuning: &TowTuning) -> impl Bundle {
    (
        Pod { placed, towed: false, in_reach: false },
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
    ship: Single<(Entity, &Swimmer, Kinetics)>,
    mut pods: Query<(Entity, &mut Pod, Kinetics)>,
    mut cues: MessageWriter<Cue>,
) {
    let (ship, swimmer, body) = ship.into_inner();
    let (tuning, rock) = (&session.tuning().tow, &dive.sea().terrain().field);
    let gap = |pod: Vec2| pod.distance(body.position());
    let free = swimmer.stroke == Stroke::Swimming && pods.iter().all(|(_, pod, _)| !pod.towed);
    let nearest = (pods.iter().map(|(entity, _, pod)| (entity, pod.position())))
        .filter(|(_, at)| {
            free && gap(*at) < tuning.reach && rock.is_clear(body.position(), *at, 0.0)
        })
        .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        .map(|(entity, _)| entity);

    for (entity, mut pod, pod_body) in &mut pods {
        pod.in_reach = nearest == Some(entity);
        let gap = gap(pod_body.position());
        let lost =
            gap > tuning.reach.max(tuning.rope) * SNAGGED || swimmer.stroke != Stroke::Swimming;
        if pod.towed && (command.grab || lost) {
            pod.towed = false;
            commands.entity(entity).remove::<ImpulseJoint>();
            cues.write(Happening::Released.at(pod_body.motion()));
        } else if pod.in_reach && command.grab {
            (pod.towed, pod.in_reach) = (true, false);
            commands
                .entity(entity)
                .insert(ImpulseJoint::new(ship, RopeJointBuilder::new(tuning.rope)));
            cues.write(Happening::Latched.at(pod_body.motion()));
        }
    }
}

pub(super) fn drift(
    session: Res<Session>,
    dive: Res<Dive>,
    mut pods: Query<(Kinetics, Drive), With<Pod>>,
) {
    let tuning = session.tuning();
    for (body, mut drive) in &mut pods {
        drive.accelerate(if dive.depth(body.position()) > 0.0 {
            Vec2::NEG_Y * tuning.tow.pod_sinking - body.motion().velocity * tuning.tow.pod_drag
        } else {
            Vec2::NEG_Y * tuning.swim.gravity
        });
    }
}

pub(super) fn rescue(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    pods: Query<(Entity, &Pod, Kinetics)>,
    mut progress: ResMut<Progress>,
    mut cues: MessageWriter<Cue>,
) {
    for (entity, pod, body) in &pods {
        if pod.towed && dive.depth(body.position()) < session.tuning().tow.rescue_depth {
            progress.rescued.insert(pod.placed);
            commands.entity(entity).despawn();
            cues.write(Happening::Rescued.at(body.motion()));
        }
    }
}
