//! The enemy of an `Intercept` goal. It wheels round the ship wherever that goes, so the fight is
//! about aim and small burns, and never about catching up.

use std::f64::consts::TAU;

use bevy::prelude::*;

use super::Forecast;
use super::free_fall::{self, FreeFall};
use crate::content::Task;
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, Wrecked};
use crate::sim::*;

/// How far it keeps from the ship and from the air below, in space units.
const STANDOFF: f32 = 135.0;
const ALTITUDE: f32 = 70.0;
/// Seconds for one lap round the ship.
const LAP: f64 = 26.0;
/// How hard it corrects its place and its velocity, per second.
const KEENNESS: (f32, f32) = (1.2, 3.0);

#[derive(Component)]
pub struct Fugitive;

pub(super) fn harry(
    mut commands: Commands,
    (session, clock, sky, forecast): (Res<Session>, Res<Clock>, Res<Sky>, Res<Forecast>),
    ship: Single<BodyMotion, With<Ship>>,
    mut fugitives: Query<(&Enemy, &mut FreeFall, BodyMotion, Has<Wrecked>), With<Fugitive>>,
    mut progress: ResMut<Progress>,
) {
    let Some(Task::Intercept(first)) = progress.task(&session.mission) else { return };
    let (ship, ground) = (ship.motion(), sky[forecast.frame].position);
    let round = Vec2::from_angle((clock.now.seconds() / LAP * TAU % TAU) as f32);
    let lowest = session.system()[forecast.frame].air_radius() + ALTITUDE;
    let station = ground + (ship.position + round * STANDOFF - ground).clamp_length_min(lowest);

    let coming = match fugitives.iter_mut().next() {
        None => {
            let overhead = (ship.position - ground).normalize_or(Vec2::Y) * STANDOFF;
            Some((first.id, Motion { position: ship.position + overhead, ..ship }))
        }
        Some((enemy, _, body, true)) => {
            let next = &session.catalog[enemy.kind].next;
            progress.intercepted = next.is_none();
            next.as_ref().map(|next| (next.id, body.motion()))
        }
        Some((_, mut free_fall, body, false)) => {
            // It gives the ship a wide berth, or it would knock it off its orbit.
            let (away, gap) = (body.position() - ship.position).normalize_and_length();
            let shying = away * (STANDOFF * 0.7 - gap).max(0.0) * 3.0;
            let wanted = ship.velocity + (station - body.position() + shying) * KEENNESS.0;
            free_fall.thrust = (wanted - body.motion().velocity) * KEENNESS.1;
            None
        }
    };
    if let Some((kind, motion)) = coming {
        commands.queue(move |world: &mut World| {
            free_fall::spawn_flyer(world, kind, motion).insert(Fugitive);
        });
    }
}
