//! The pilot under water: it finds its way round rock, fights, tows and breaches.

use bevy::math::ops;
use bevy::prelude::*;

use crate::content::Task;
use crate::math::clock::Tick;
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, Shot};
use crate::sim::ocean::{Dive, Pod};
use crate::sim::*;

/// Ticks between looks for a route.
const RETHINK: u32 = 45;
// Distances, in sea units.
const CLEARANCE: f32 = 34.0;
const FIGHTING_DISTANCE: f32 = 430.0;
const GUN_RANGE: f32 = 640.0;
const DODGE_WIDTH: f32 = 75.0;
/// It fills the tank and takes its run-up from this deep.
const RESTING_DEPTH: f32 = 170.0;
/// Seconds ahead that it looks for shots to dodge.
const DODGE_SECONDS: f32 = 0.8;

/// Where it is going.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Near {
        place: Vec2,
        reach: f32,
    },
    /// To water this deep with nothing but sky above it.
    Surface {
        depth: f32,
    },
}

#[derive(Default)]
pub(super) struct Route {
    planned: Tick,
    waypoints: Vec<Vec2>,
}

impl Route {
    /// The way to swim, or `None` on arrival.
    fn follow(&mut self, dive: &Dive, now: Tick, from: Vec2, errand: Errand) -> Option<Vec2> {
        let waters = dive.waters(CLEARANCE);
        let remaining = |at: Vec2| match errand {
            Errand::Near { place, reach } => at.distance(place) - reach,
            Errand::Surface { depth } => dive.level - depth - at.y,
        };
        let arrived = |at: Vec2| {
            remaining(at) <= 0.0
                && match errand {
                    Errand::Near { place, .. } => waters.rock.is_clear(at, place, 8.0),
                    Errand::Surface { .. } => {
                        waters.rock.is_clear(at, at.with_y(dive.level + 500.0), CLEARANCE)
                    }
                }
        };
        if arrived(from) {
            return None;
        }
        let stale = now < self.planned || now - self.planned > RETHINK;
        if stale || self.waypoints.last().is_some_and(|last| remaining(*last) > 100.0) {
            *self = Self {
                planned: now,
                waypoints: waters.route(from, remaining, arrived).unwrap_or_default(),
            };
        }
        let next = waters.next_waypoint(from, &self.waypoints).unwrap_or(from);
        Some((next - from).normalize_or_zero())
    }
}

pub(super) fn dive(
    session: Res<Session>,
    clock: Res<Clock>,
    dive: Res<Dive>,
    vitals: Res<Vitals>,
    progress: Res<Progress>,
    ship: Single<Kinetics, With<Ship>>,
    enemies: Query<(&Enemy, Kinetics)>,
    pods: Query<(&Pod, Kinetics)>,
    shots: Query<(&Shot, &Transform)>,
    mut route: Local<Route>,
    mut command: ResMut<ShipCommand>,
) {
    let (ship, rock) = (ship.motion(), &dive.sea().terrain().field);
    let mut go = |errand| route.follow(&dive, clock.now, ship.position, errand);
    *command = ShipCommand::default();

    match progress.task(&session.mission) {
        None => frolic(&dive, clock.now, ship, &mut command),
        Some(Task::Destroy(wanted)) if wanted.id.planet == dive.planet => {
            if let Some((_, enemy)) =
                enemies.iter().find(|(enemy, _)| enemy.placed == Some(wanted.id))
            {
                let errand = Errand::Near { place: enemy.position(), reach: FIGHTING_DISTANCE };
                command.swim = go(errand).unwrap_or_default();
            }
        }
        Some(Task::Rescue(wanted)) if wanted.id.planet == dive.planet => {
            if let Some((pod, body)) = pods.iter().find(|(pod, _)| pod.placed == wanted.id) {
                command.grab = pod.in_reach;
                command.swim = if pods.iter().any(|(pod, _)| pod.towed) {
                    go(Errand::Surface { depth: RESTING_DEPTH }).unwrap_or(Vec2::Y)
                } else {
                    go(Errand::Near { place: body.position(), reach: 90.0 }).unwrap_or_default()
                };
            }
        }
        Some(_) => match go(Errand::Surface { depth: RESTING_DEPTH }) {
            Some(way) => command.swim = way,
            None if vitals.fuel >= 1.0 => (command.swim, command.boosting) = (Vec2::Y, true),
            None => command.warp_up = true,
        },
    }

    let in_sight = enemies.iter().map(|(_, enemy)| enemy.position());
    let nearest = in_sight
        .filter(|at| {
            at.distance(ship.position) < GUN_RANGE && rock.is_clear(ship.position, *at, 0.0)
        })
        .min_by(|a, b| a.distance(ship.position).total_cmp(&b.distance(ship.position)));
    if let Some(enemy) = nearest {
        (command.aim, command.firing) = ((enemy - ship.position).normalize_or_zero(), true);
    }
    let hostile = shots.iter().filter(|(shot, _)| shot.hostile);
    let swerve: Vec2 = hostile
        .map(|(shot, at)| {
            dodge(Motion { position: at.translation.xy(), velocity: shot.velocity } - ship)
        })
        .sum();
    command.swim = (command.swim + swerve).clamp_length_max(1.0);
}

/// Which way to get out of the line of a shot, given its motion relative to the ship.
fn dodge(shot: Motion) -> Vec2 {
    let seconds = -shot.position.dot(shot.velocity) / shot.velocity.length_squared();
    let passing = shot.position + shot.velocity * seconds;
    if !(0.0..DODGE_SECONDS).contains(&seconds) || passing.length() > DODGE_WIDTH {
        return Vec2::ZERO;
    }
    -passing.normalize_or(shot.velocity.perp().normalize())
        * 2.5
        * (1.0 - passing.length() / DODGE_WIDTH)
}

/// With nothing to do, it porpoises to and fro over the entry.
fn frolic(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
    let seconds = (now.seconds() % 600.0) as f32;
    let leaping = seconds % 7.5 > 6.0;
    let across =
        dive.sea().entry + 230.0 + 380.0 * ops::sin(seconds * std::f32::consts::TAU / 20.0);
    let wanted = Vec2::new(across, dive.level - 150.0 + 50.0 * ops::sin(seconds));
    command.swim = ((wanted - ship.position) / 260.0).clamp_length_max(0.7);
    if leaping && ship.velocity.y > -60.0 {
        command.swim = Vec2::new(0.6_f32.copysign(ship.velocity.x), 0.8);
        command.boosting = dive.depth(ship.position) > 0.0;
    }
}
