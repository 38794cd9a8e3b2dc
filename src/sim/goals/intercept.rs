//! `Intercept`: destroy an enemy that wheels round the ship wherever that goes, so the fight is
//! about aim and small burns, and never about catching up.

use std::f64::consts::TAU;

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Intercept, TaskKind};
use tidewell_math::kepler::Motion;

use super::{GoalRules, GoalSystems};
use crate::combat::{Enemy, Origin, SpawnEnemy, Wrecked};
use crate::space::FreeFall;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, BodyPositions, Clock, OrderedQuery, Progress, Session, Ships};

/// How far the enemy keeps from the ship, in space units.
const STANDOFF: f32 = 135.0;
/// How far the enemy keeps above the air below it, in space units.
const ALTITUDE: f32 = 70.0;
/// Seconds for one lap round the ship.
const LAP_SECONDS: f64 = 26.0;
/// How hard the enemy corrects an error in its position, per second.
const POSITION_GAIN: f32 = 1.2;
/// How hard the enemy corrects an error in its velocity, per second.
const VELOCITY_GAIN: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        circle_ship.in_set(GoalSystems(TaskKind::Intercept)).in_set(Only::InSpace),
    );
}

impl GoalRules for Intercept {}

fn circle_ship(
    mut commands: Commands,
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    ships: Ships,
    mut enemies: OrderedQuery<(&Enemy, &mut FreeFall, BodyMotion, Has<Wrecked>)>,
    mut progress: ResMut<Progress>,
) {
    let (Some(Task::Intercept(goal)), Some(ship)) =
        (progress.task(&session.mission), ships.iter().next())
    else {
        return;
    };
    let (ship, below) = (ship.motion, sky.dominant(session.system(), ship.motion.position));
    let ground = sky[below].position;
    let round = Vec2::from_angle((clock.now.seconds() / LAP_SECONDS * TAU % TAU) as f32);
    let lowest = session.system()[below].air_radius() + ALTITUDE;
    let station = ground + (ship.position + round * STANDOFF - ground).clamp_length_min(lowest);

    // For one tick, a wreck and its next phase are both there.
    let own = enemies.iter_mut().filter(|(enemy, ..)| enemy.origin == Origin::Goal);
    match own.min_by_key(|(.., wrecked)| *wrecked) {
        None => {
            let overhead = (ship.position - ground).normalize_or(Vec2::Y) * STANDOFF;
            let motion = Motion { position: ship.position + overhead, ..ship };
            commands.queue(SpawnEnemy::new(goal.kind.id, Origin::Goal, motion));
        }
        Some((.., true)) => progress.complete_current_goal(),
        Some((_, mut free_fall, body, false)) => {
            // It gives the ship a wide berth, or it would knock it off its orbit.
            let (away, gap) = (body.position() - ship.position).normalize_and_length();
            let avoidance = away * (STANDOFF * 0.7 - gap).max(0.0) * 3.0;
            let wanted = ship.velocity + (station - body.position() + avoidance) * POSITION_GAIN;
            free_fall.thrust = (wanted - body.motion().velocity) * VELOCITY_GAIN;
        }
    }
}
