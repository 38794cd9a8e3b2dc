//! Pods: latching on, swinging on the rope, snagging, and being lost or brought aboard.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::{Dive, SwimState, Swimmer};
use crate::content::{PodPlan, SeaIndex, TowTuning, short_name};
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::combat::Health;
use crate::sim::physics::{self, Drive, Lifetime};
use crate::sim::*;

/// A rope stretched to this many times its length lets go at once.
const OVERSTRETCHED: f32 = 1.6;
/// Seconds that a loose pod lies out of reach before its crew blow it clear.
const PATIENCE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    // With no commands applied in between, so that one press does not both let go and latch on.
    let ropes = (let_go, latch, drift).chain_ignore_deferred().in_set(TickSystems::Tow);
    let fates = (rescue, lose, recover).chain().in_set(TickSystems::Pods);
    app.add_systems(SimTick, (ropes, fates).run_if(in_sea));
}

#[derive(Component)]
pub struct Pod {
    pub placed: SeaIndex,

    /// Seconds for which its rope has been bent over rock.
    pub snagged: f32,
    /// Seconds for which it has lain where no ship could latch on.
    marooned: f32,
}

/// A ship's rope.
#[derive(Component, Default)]
pub struct Winch {
    /// The pod that a grab would latch on to now.
    pub in_reach: Option<Entity>,
}

pub(super) fn pod(
    arena: Entity,
    placed: SeaIndex,
    plan: &PodPlan,
    tuning: &TowTuning,
) -> impl Bundle {
    (
        Pod { placed, snagged: 0.0, marooned: 0.0 },
        Name::new(short_name(&plan.name)),
        Lifetime::Leg,
        physics::placed(plan.at, Vec2::X),
        physics::ball(arena, Vec2::ZERO, tuning.pod_radius, tuning.pod_mass, physics::CARGO),
    )
}

/// A ship lets its pod go, or its rope parts.
fn let_go(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    ships: OrderedQuery<(&FlownBy, &Swimmer, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
    mut pods: OrderedQuery<(Entity, &mut Pod, &TowedBy, BodyMotion)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (tuning, rock) = (&session.tuning().tow, dive.sea().terrain().field());
    for (entity, mut pod, TowedBy(ship), body) in &mut pods {
        let (&FlownBy(player), swimmer, ship) = ships.get(*ship)?;
        let in_sight = rock.is_clear(ship.position(), body.position(), 0.0);
        pod.snagged = if in_sight { 0.0 } else { pod.snagged + DT };
        let parted = pod.snagged > tuning.snag_seconds
            || body.position().distance(ship.position())
                > tuning.reach.max(tuning.rope) * OVERSTRETCHED;
        if players.get(player)?.grab || parted || swimmer.state != SwimState::Swimming {
            pod.snagged = 0.0;
            commands.entity(entity).remove::<(ImpulseJoint, TowedBy)>();
            let kind = if parted { SimEventKind::RopeParted } else { SimEventKind::Released };
            events.write(kind.at(body.motion()).concerning(player));
        }
    }
    Ok(())
}

fn latch(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    mut ships: OrderedQuery<(Entity, &FlownBy, &Swimmer, &mut Winch, BodyMotion), Without<Towing>>,
    players: OrderedQuery<&ShipCommand>,
    pods: OrderedQuery<(Entity, BodyMotion), (With<Pod>, Without<TowedBy>)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (tuning, rock) = (&session.tuning().tow, dive.sea().terrain().field());
    let mut latched = Vec::new();
    for (ship, &FlownBy(player), swimmer, mut winch, body) in &mut ships {
        let gap = |pod: Motion| pod.position.distance(body.position());
        let loose = pods
            .iter()
            .filter(|(pod, _)| swimmer.state == SwimState::Swimming && !latched.contains(pod));
        let nearest = (loose.map(|(entity, pod)| (entity, pod.motion())))
            .filter(|(_, at)| {
                gap(*at) < tuning.reach && rock.is_clear(body.position(), at.position, 0.0)
            })
            .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        let grabs = players.get(player)?.grab;
        winch.in_reach = nearest.filter(|_| !grabs).map(|(pod, _)| pod);
        if let Some((pod, at)) = nearest.filter(|_| grabs) {
            latched.push(pod);
            // Until now it lay dark, and nothing harmed it: no crew is lost before help can come.
            commands.entity(pod).insert_if_new(Health::new(tuning.pod_hull)).insert((
                TowedBy(ship),
                ImpulseJoint::new(ship, RopeJointBuilder::new(tuning.rope)),
                CollisionGroups::new(physics::POD, Group::ALL),
            ));
            events.write(SimEventKind::Latched.at(at).concerning(player));
        }
    }
    Ok(())
}

fn drift(
    session: Res<Session>,
    dive: Res<Dive>,
    mut pods: OrderedQuery<(Has<Health>, BodyMotion, Drive), With<Pod>>,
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

fn rescue(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    pods: OrderedQuery<(Entity, &Pod, &TowedBy, BodyMotion)>,
    ships: OrderedQuery<&FlownBy>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, pod, TowedBy(ship), body) in &pods {
        if dive.depth(body.position()) < session.tuning().tow.rescue_depth {
            progress.rescued.insert(pod.placed);
            commands.entity(entity).despawn();
            let player = ships.get(*ship).ok().map(|flown_by| flown_by.0);
            events.write(SimEvent { player, ..SimEventKind::Rescued.at(body.motion()) });
        }
    }
}

fn lose(
    mut commands: Commands,
    mut pods: OrderedQuery<(Entity, &Pod, &mut Health, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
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
fn recover(
    dive: Res<Dive>,
    mut pods: OrderedQuery<(&mut Pod, Has<TowedBy>, &mut Transform, &mut Velocity), With<Health>>,
    mut events: ResMut<TickEvents>,
) {
    let (sea, waters) = (dive.sea(), dive.waters(0.0));
    for (mut pod, towed, mut transform, mut velocity) in &mut pods {
        let at = transform.translation.xy();
        let reachable = waters.area.contains(at) && waters.rock.distance(at) > 0.0;
        pod.marooned = if towed || reachable { 0.0 } else { pod.marooned + DT };
        if pod.marooned > PATIENCE {
            let home = sea.pods[pod.placed.index].at;
            (transform.translation, *velocity, pod.marooned) = (home.extend(0.0), default(), 0.0);
            events.write_batch([at, home].map(|place| SimEventKind::Released.at_rest(place)));
        }
    }
}
