//! What can go wrong in flight, and slowing time before it does.

use bevy::prelude::*;

use super::{Forecast, Navigator, PathEnd, Target};
use crate::content::{Body, BodyKind, FlightTuning, Task};
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::combat::Enemy;
use crate::sim::*;

/// Time runs normally for this many seconds before an event.
const NOTICE: f32 = 3.0;
/// Before that, the warp falls so that the event stays at least this many real seconds away.
const BRAKING: f32 = 0.3;
/// An asteroid that will pass within this many space units is a danger.
const NEAR_MISS: f32 = 25.0;
/// A ship has left when it is this many times farther out than any orbit reaches.
const EDGE: f32 = 2.5;

/// What the player must be told about.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plight {
    #[default]
    None,
    Overheating,
    /// The tank is empty and the path leads nowhere.
    Stranded,
    Leaving,
}

impl Plight {
    /// Whether only the checkpoint will mend it.
    pub fn is_hopeless(self) -> bool {
        matches!(self, Self::Stranded | Self::Leaving)
    }
}

/// From its centre to where a body starts to heat the ship.
pub(super) fn heat_radius(body: &Body, tuning: &FlightTuning) -> Option<f32> {
    match body.kind {
        BodyKind::Star => Some(body.radius * tuning.star_heat_reach),
        _ => (body.sea.is_none() && body.atmosphere > 0.0).then(|| body.air_radius()),
    }
}

pub(super) fn heat(
    session: Res<Session>,
    sky: Res<Sky>,
    ship: Single<Kinetics, With<Ship>>,
    mut vitals: ResMut<Vitals>,
    mut plight: ResMut<Plight>,
) {
    let tuning = &session.tuning().flight;
    *plight = Plight::None;
    for (id, body) in session.system().iter() {
        let Some(reach) = heat_radius(body, tuning) else { continue };
        let relative = ship.motion() - sky[id];
        let depth = (reach - relative.position.length()) / (reach - body.radius);
        if depth > 0.0 {
            let is_star = body.kind == BodyKind::Star;
            let rate = if is_star {
                tuning.star_heat
            } else {
                tuning.air_heat * relative.velocity.length()
            };
            vitals.wear(rate * depth * DT);
            *plight = Plight::Overheating;
        }
    }
}

pub(super) fn assess(
    session: Res<Session>,
    sky: Res<Sky>,
    vitals: Res<Vitals>,
    progress: Res<Progress>,
    forecast: Res<Forecast>,
    ephemeris: Res<super::Ephemeris>,
    ship: Single<Kinetics, With<Ship>>,
    mut plight: ResMut<Plight>,
) {
    if *plight != Plight::None || matches!(forecast.path.end(), Some(PathEnd::Entry(..))) {
        return;
    }
    let system = session.system();
    let reach =
        |body: &Body| body.orbit.as_ref().map_or(body.radius * 20.0, |orbit| orbit.distance);
    let edge = system.bodies.iter().map(reach).fold(0.0, f32::max) * EDGE;
    let will_dock = || {
        let carrier = system
            .carrier()
            .filter(|_| matches!(progress.task(&session.mission), Some(Task::Dock)));
        carrier.is_some_and(|carrier| {
            forecast.path.nearest(&ephemeris, carrier).distance < session.tuning().flight.dock_range
        })
    };
    if system.iter().all(|(id, _)| sky[id].position.distance(ship.position()) > edge) {
        *plight = Plight::Leaving;
    } else if vitals.fuel <= 0.0 && forecast.is_settled() && !will_dock() {
        *plight = Plight::Stranded;
    }
}

pub(super) fn limit_warp(
    command: Res<ShipCommand>,
    session: Res<Session>,
    clock: Res<Clock>,
    sky: Res<Sky>,
    progress: Res<Progress>,
    forecast: Res<Forecast>,
    target: Res<Target>,
    navigator: Res<Navigator>,
    ship: Single<(&Ship, Kinetics)>,
    enemies: Query<(&Enemy, Kinetics)>,
    debris: Query<(&super::Debris, Kinetics)>,
    mut warp: ResMut<Warp>,
) {
    let (ship, body) = ship.into_inner();
    let tuning = &session.tuning().flight;
    let until_within = |other: Motion, radius: f32| {
        let relative = other - body.motion();
        let (toward, distance) = relative.position.normalize_and_length();
        let closing = -relative.velocity.dot(toward);
        if distance < radius { 0.0 } else { (distance - radius) / closing.max(0.001) }
    };

    let ending = forecast.path.end().map(|_| forecast.path.last().tick.seconds_since(clock.now));
    let window =
        (navigator.advice.filter(|advice| advice.arrives && advice.burn.start > clock.now))
            .map(|advice| advice.burn.start.seconds_since(clock.now));
    let docking = matches!(progress.task(&session.mission), Some(Task::Dock))
        .then_some(target.body)
        .filter(|body| session.system()[*body].kind == BodyKind::Carrier)
        .map(|carrier| until_within(sky[carrier], tuning.dock_range));
    let heat = (session.system().iter())
        .filter_map(|(id, hot)| Some(until_within(sky[id], heat_radius(hot, tuning)?)));
    let fights = enemies
        .iter()
        .map(|(enemy, body)| until_within(body.motion(), session.catalog[enemy.kind].reach()));
    // A belt is mostly gaps, so only a rock that the ship is heading for counts.
    let rocks = debris
        .iter()
        .filter(|(debris, _)| matches!(debris, super::Debris::Asteroid { .. }))
        .filter_map(|(rock, other)| {
            let relative = other.motion() - body.motion();
            let miss = relative.position.perp_dot(relative.velocity.normalize_or_zero()).abs();
            (miss < rock.radius() + NEAR_MISS).then(|| until_within(other.motion(), rock.radius()))
        });
    let busy = (ship.throttle > 0.0 || command.firing).then_some(0.0);

    let seconds = heat
        .chain(fights)
        .chain(rocks)
        .chain(ending)
        .chain(window)
        .chain(docking)
        .chain(busy)
        .fold(f32::MAX, f32::min);
    warp.allow(((seconds - NOTICE) / BRAKING) as u32);
}
