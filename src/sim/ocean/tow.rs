//! Pods: latching on, swinging on the rope, snagging, and being lost or brought aboard.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::{PodPlan, SeaIndex, TowTuning, short_name};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{Dive, SwimState, Swimmer};
use crate::combat::Health;
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::{self, Drive, EndsWithLeg};
use crate::tick::SimTick;
use crate::{
    BodyMotion, Down, FlownBy, Modifiers, OrderedQuery, Progress, Session, ShipCommand, Ships,
    SimEvent, SimEventKind, TowedBy, Towing,
};

/// A rope stretched to this many times its length lets go at once.
const OVERSTRETCHED: f32 = 1.6;
/// Seconds that a loose pod lies out of reach before its crew blow it clear.
const MAROONED_SECONDS: f32 = 4.0;

/// A pod that is let go while rising at this many sea units a second is thrown.
pub const THROWING_SPEED: f32 = 300.0;
/// Seconds for which a thrown pod's floats speed it up.
const FLOAT_SECONDS: f32 = 1.0;
/// The upward speed that its floats bring it to, in sea units a second.
const FLOAT_SPEED: f32 = 620.0;
/// A pod that is thrown from this many sea units down, or less, gets clear of the water.
pub const THROWING_DEPTH: f32 = 520.0;
/// A thrown pod is caught this many sea units above the water, or at the top of its flight.
const CATCHING_HEIGHT: f32 = 170.0;
/// A second rope leaves a pod this share of its drag.
const SECOND_ROPE_DRAG_SHARE: f32 = 0.2;
/// As the pod rises, a second rope lifts up to this many times the pod's weight.
const SECOND_ROPE_LIFT: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    // With no commands applied in between, so that one press does not both let go and latch on.
    let ropes = (release_pods, latch_pods, super::pair::lend_ropes, apply_pod_forces)
        .chain_ignore_deferred()
        .in_set(OceanSystems::WorkWinch);
    let fates = (rescue_towed_pods, catch_thrown_pods, remove_destroyed_pods, return_marooned_pods)
        .chain()
        .in_set(OceanSystems::RescuePods);
    app.add_systems(SimTick, (ropes, fates));
}

/// A capsule that a ship can tow on a rope, to rescue its crew or to deliver it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Pod {
    /// Its entry in its sea's list of pods.
    pub placed: SeaIndex,

    /// Seconds for which its rope has been bent over rock.
    pub snagged: f32,
    /// Seconds for which it has lain where no ship could latch on.
    marooned: f32,
    /// Seconds for which a throw still carries it.
    pub thrown: f32,
}

/// A ship's rope.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Winch {
    /// The pod that a grab would latch on to now.
    pub in_reach: Option<Entity>,
    /// The pod that it has a second rope on, which the other ship tows.
    pub helping: Option<Entity>,
    /// Whether a grab would now put a second rope on the other ship's pod.
    pub can_help: bool,
}

/// Returns the components of the pod that `plan` places: a ball of cargo, at rest, that lasts for
/// the leg.
pub(super) fn pod(
    arena: Entity,
    placed: SeaIndex,
    plan: &PodPlan,
    tuning: &TowTuning,
) -> impl Bundle {
    (
        Pod { placed, snagged: 0.0, marooned: 0.0, thrown: 0.0 },
        Name::new(short_name(&plan.name)),
        EndsWithLeg,
        physics::placed(plan.at, Vec2::X),
        physics::ball(arena, Vec2::ZERO, tuning.pod_radius, tuning.pod_mass, physics::CARGO),
    )
}

/// A ship lets its pod go, or its rope parts.
fn release_pods(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    ships: OrderedQuery<(&FlownBy, &Swimmer, BodyMotion, Has<Down>)>,
    players: OrderedQuery<&ShipCommand>,
    mut pods: OrderedQuery<(Entity, &mut Pod, &TowedBy, BodyMotion)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (tuning, rock) = (&session.tuning().tow, dive.sea().terrain().field());
    for (entity, mut pod, TowedBy(ship), body) in &mut pods {
        let (&FlownBy(player), swimmer, ship, is_down) = ships.get(*ship)?;
        let in_sight = rock.is_clear(ship.position(), body.position(), 0.0);
        pod.snagged = if in_sight { 0.0 } else { pod.snagged + DT };
        let parted = is_down
            || pod.snagged > tuning.snag_seconds
            || body.position().distance(ship.position())
                > tuning.reach.max(tuning.rope) * OVERSTRETCHED;
        if players.get(player)?.grab || parted || swimmer.state != SwimState::Swimming {
            pod.snagged = 0.0;
            commands.entity(entity).remove::<(ImpulseJoint, TowedBy)>();
            let is_thrown = !parted && body.motion().velocity.y > THROWING_SPEED;
            pod.thrown = if is_thrown { FLOAT_SECONDS } else { 0.0 };
            if is_thrown {
                // So that it can overtake the ship.
                commands.entity(entity).insert(CollisionGroups::new(physics::POD, !physics::SHIP));
            }
            let kind = match (parted, is_thrown) {
                (true, _) => SimEventKind::RopeParted,
                (_, true) => SimEventKind::PodThrown,
                _ => SimEventKind::Released,
            };
            events.write(kind.at(body.motion()).concerning(player));
        }
    }
    Ok(())
}

fn latch_pods(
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
        let is_free = swimmer.state == SwimState::Swimming && winch.helping.is_none();
        let loose = pods.iter().filter(|(pod, _)| is_free && !latched.contains(pod));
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

fn apply_pod_forces(
    session: Res<Session>,
    dive: Res<Dive>,
    (winches, players): (OrderedQuery<&Winch>, OrderedQuery<&Modifiers>),
    mut pods: OrderedQuery<(Entity, &mut Pod, Has<Health>, BodyMotion, Drive)>,
) {
    let tuning = session.tuning();
    // Two ships may share a pod, so the better winch counts.
    let drag = players.iter().map(|it| it.tuning.tow.pod_drag).fold(f32::MAX, f32::min);
    for (entity, mut pod, unmoored, body, mut drive) in &mut pods {
        let at = body.position();
        let flow = if unmoored { dive.sea().flow(at) } else { Vec2::ZERO };
        let (is_wet, velocity) = (dive.depth(at) > 0.0, body.motion().velocity);
        // In the air it stays thrown until it is caught, or falls back.
        pod.thrown = (pod.thrown - DT * f32::from(is_wet)).max(0.0);
        drive.accelerate(if is_wet && pod.thrown > 0.0 {
            Vec2::Y * (FLOAT_SPEED - velocity.y) * 6.0
        } else if is_wet && winches.iter().any(|it| it.helping == Some(entity)) {
            let hauling = (velocity.y / THROWING_SPEED).clamp(0.0, 1.0) * SECOND_ROPE_LIFT;
            Vec2::Y * tuning.tow.pod_sinking * hauling
                + (flow - velocity) * drag * SECOND_ROPE_DRAG_SHARE
        } else if is_wet {
            Vec2::NEG_Y * tuning.tow.pod_sinking + (flow - velocity) * drag
        } else {
            Vec2::NEG_Y * tuning.swim.gravity
        });
    }
}

fn rescue_towed_pods(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    pods: OrderedQuery<(Entity, &Pod, &TowedBy, BodyMotion)>,
    ships: OrderedQuery<&FlownBy>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, pod, TowedBy(ship), body) in &pods {
        if dive.depth(body.position()) < session.tuning().tow.rescue_depth
            && !progress.is_cargo(pod.placed, &session.mission)
        {
            progress.pods.rescued.insert(pod.placed);
            commands.entity(entity).despawn();
            let player = ships.get(*ship).ok().map(|flown_by| flown_by.0);
            let crew = dive.sea().pods[pod.placed.index].crew;
            events.write(SimEvent { player, ..SimEventKind::Rescued { crew }.at(body.motion()) });
        }
    }
}

fn catch_thrown_pods(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    pods: OrderedQuery<(Entity, &Pod, BodyMotion), Without<TowedBy>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, pod, body) in pods.iter().filter(|(_, it, _)| it.thrown > 0.0) {
        let (at, height) = (body.motion(), -dive.depth(body.position()));
        let is_clear = height > CATCHING_HEIGHT || height > 0.0 && at.velocity.y < 0.0;
        if is_clear && !progress.is_cargo(pod.placed, &session.mission) {
            progress.pods.rescued.insert(pod.placed);
            commands.entity(entity).despawn();
            let (crew, player) = (
                dive.sea().pods[pod.placed.index].crew,
                ships.nearest(at.position).map(|it| it.player),
            );
            let both = [SimEventKind::Rescued { crew }, SimEventKind::PodCaught];
            events.write_batch(both.map(|kind| SimEvent { player, ..kind.at(at) }));
        }
    }
}

fn remove_destroyed_pods(
    mut commands: Commands,
    mut pods: OrderedQuery<(Entity, &Pod, &mut Health, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, pod, mut health, body) in &mut pods {
        health.since_hit += DT;
        if health.share() <= 0.0 {
            progress.pods.lost.insert(pod.placed);
            commands.entity(entity).despawn();
            events.write(SimEventKind::PodLost.at(body.motion()));
        }
    }
}

/// A pod is wider than the ship, so the ship fits wherever one can drift. One that is dropped on
/// land or forced into rock goes back to where it was found.
fn return_marooned_pods(
    dive: Res<Dive>,
    mut pods: OrderedQuery<(&mut Pod, Has<TowedBy>, &mut Transform, &mut Velocity), With<Health>>,
    mut events: ResMut<TickEvents>,
) {
    let (sea, waters) = (dive.sea(), dive.waters(0.0));
    for (mut pod, towed, mut transform, mut velocity) in &mut pods {
        let at = transform.translation.xy();
        let reachable = waters.area.contains(at) && waters.rock.distance(at) > 0.0;
        pod.marooned = if towed || reachable { 0.0 } else { pod.marooned + DT };
        if pod.marooned > MAROONED_SECONDS {
            let home = sea.pods[pod.placed.index].at;
            transform.translation = home.extend(0.0);
            *velocity = default();
            pod.marooned = 0.0;
            events.write_batch([at, home].map(|place| SimEventKind::Released.at_rest(place)));
        }
    }
}
