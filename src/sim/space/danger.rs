//! What can go wrong in flight, and slowing time before it does.

use bevy::prelude::*;
use tidewell_content::{Body, BodyKind, FlightTuning};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::{
    AdviceState, Debris, Ephemeris, Forecast, Gunsight, Navigator, PathEnd, Planner,
    SpaceObjective, Target,
};
use crate::combat::Tactics;
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyMotion, BodyPositions, Clock, FlownBy, OrderedQuery, Progress, Session, Ship, ShipCommand,
    Ships, Vitals, Warp,
};

/// Time runs normally for this many seconds before an event.
const NOTICE_SECONDS: f32 = 3.0;
/// Before that, the warp falls so that the event stays at least this many real seconds away.
const BRAKING_SECONDS: f32 = 0.3;
/// The fastest warp at which the navigator finds a correction in time.
const FASTEST_CORRECTING_WARP: u32 = 8;
/// An asteroid that will pass within this many space units is a danger.
const NEAR_MISS: f32 = 25.0;
/// The player is warned this many seconds before striking an asteroid.
const ASTEROID_WARNING_SECONDS: f32 = 5.0;
/// A ship has left when it is this many times farther out than any orbit reaches.
const SYSTEM_EDGE: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (heat_ships, warn_if_hopeless, warn_of_asteroids, limit_warp)
            .chain()
            .in_set(SpaceSystems::WarnOfDangers),
    );
}

/// The danger in flight that a player must be told about.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum FlightWarning {
    /// Nothing is wrong.
    #[default]
    None,
    /// A star, or the air of a planet with no sea, is burning the hull.
    Overheating,
    /// The ship is about to strike an asteroid, which the drawn path does not show.
    AsteroidAhead,
    /// The tank is empty and the path leads nowhere.
    Stranded,
    /// The ship is on the ground, and is too heavy there to lift off.
    Grounded,
    /// The ship is far beyond every orbit of the system.
    Leaving,
}

impl FlightWarning {
    /// Whether only the checkpoint will mend it.
    pub fn is_hopeless(self) -> bool {
        matches!(self, Self::Stranded | Self::Grounded | Self::Leaving)
    }
}

/// The way to burn to miss the asteroid ahead. It means something only while there is one.
#[derive(Component, Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct DodgeDirection(pub Vec2);

/// The distance from a body's centre at which it starts to heat the ship, if it ever does.
pub(super) fn heat_radius(body: &Body, tuning: &FlightTuning) -> Option<f32> {
    match body.kind {
        BodyKind::Star => Some(body.radius * tuning.star_heat_reach),
        _ => (body.sea.is_none() && body.atmosphere > 0.0).then(|| body.air_radius()),
    }
}

fn heat_ships(
    session: Res<Session>,
    sky: Res<BodyPositions>,
    ships: Ships,
    mut players: OrderedQuery<(&mut Vitals, &mut FlightWarning)>,
) -> Result {
    let tuning = &session.tuning().flight;
    for ship in ships.iter() {
        let (mut vitals, mut flight_warning) = players.get_mut(ship.player)?;
        *flight_warning = FlightWarning::None;
        for (id, body) in session.system().iter() {
            let Some(reach) = heat_radius(body, tuning) else { continue };
            let relative = ship.motion - sky[id];
            let depth = (reach - relative.position.length()) / (reach - body.radius);
            if depth > 0.0 {
                let is_star = body.kind == BodyKind::Star;
                let rate = if is_star {
                    tuning.star_heat
                } else {
                    tuning.air_heat * relative.velocity.length()
                };
                vitals.wear(rate * depth * DT);
                *flight_warning = FlightWarning::Overheating;
            }
        }
    }
    Ok(())
}

/// Seconds until something that keeps closing as it is now comes within `radius`.
fn until_within(relative: Motion, radius: f32) -> f32 {
    let (toward, distance) = relative.position.normalize_and_length();
    (distance - radius).max(0.0) / (-relative.velocity.dot(toward)).max(0.001)
}

/// Seconds until the ship meets an asteroid, if that will pass within `margin`. A belt is mostly
/// gaps. Both fall alike, so their relative motion is nearly straight.
fn until_struck(debris: Debris, relative: Motion, margin: f32) -> Option<f32> {
    let Debris::Asteroid { radius } = debris else { return None };
    let miss = relative.position.perp_dot(relative.velocity.normalize_or_zero()).abs();
    (miss < radius + margin).then(|| until_within(relative, radius))
}

fn warn_of_asteroids(
    session: Res<Session>,
    ships: Ships,
    debris: OrderedQuery<(&Debris, BodyMotion)>,
    mut players: OrderedQuery<(&mut FlightWarning, &mut DodgeDirection)>,
) -> Result {
    let margin = session.tuning().flight.radius * 2.0;
    for ship in ships.iter() {
        let (mut flight_warning, mut dodge) = players.get_mut(ship.player)?;
        let threats = debris.iter().filter_map(|(debris, body)| {
            let rock = body.motion() - ship.motion;
            Some((
                until_struck(*debris, rock, margin).filter(|it| *it < ASTEROID_WARNING_SECONDS)?,
                rock,
            ))
        });
        let ahead = threats.min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, rock)) = ahead.filter(|_| *flight_warning == FlightWarning::None) {
            let side = rock.velocity.perp().normalize_or(Vec2::X);
            *flight_warning = FlightWarning::AsteroidAhead;
            dodge.0 = -side * side.dot(rock.position).signum();
        }
    }
    Ok(())
}

/// The carrier, if the current goal is there.
fn carrier_ahead(session: &Session, progress: &Progress) -> Option<BodyId> {
    progress
        .destination(&session.mission)
        .filter(|it| session.system()[*it].kind == BodyKind::Carrier)
}

fn warn_if_hopeless(
    (session, sky): (Res<Session>, Res<BodyPositions>),
    (progress, ephemeris): (Res<Progress>, Res<Ephemeris>),
    ships: Ships,
    mut players: OrderedQuery<(&Vitals, &Forecast, &mut FlightWarning)>,
) -> Result {
    let (system, tuning) = (session.system(), session.tuning());
    for ship in ships.iter() {
        let (vitals, forecast, mut flight_warning) = players.get_mut(ship.player)?;
        let (ground, relative) = (&system[forecast.frame], ship.motion - sky[forecast.frame]);
        let weight = (system.mu(forecast.frame) / ground.radius
            - relative.velocity.length_squared())
            / ground.radius;
        if relative.position.length() < ground.radius + tuning.flight.radius * 1.5
            && weight > tuning.flight.thrust / tuning.ship.dry_mass
        {
            *flight_warning = FlightWarning::Grounded;
        }
        if *flight_warning != FlightWarning::None
            || matches!(forecast.path.end(), Some(PathEnd::Entry(..)))
        {
            continue;
        }
        let reach =
            |body: &Body| body.orbit.as_ref().map_or(body.radius * 20.0, |orbit| orbit.distance);
        let edge = system.bodies.iter().map(reach).fold(0.0, f32::max) * SYSTEM_EDGE;
        let will_dock = || {
            carrier_ahead(&session, &progress).is_some_and(|carrier| {
                forecast.path.nearest(&ephemeris, carrier).distance
                    < session.tuning().flight.dock_range
            })
        };
        if system.iter().all(|(id, _)| sky[id].position.distance(ship.motion.position) > edge) {
            *flight_warning = FlightWarning::Leaving;
        } else if vitals.fuel <= 0.0 && forecast.is_settled() && !will_dock() {
            *flight_warning = FlightWarning::Stranded;
        }
    }
    Ok(())
}

/// Lowers the warp as the next event that needs the player comes nearer.
fn limit_warp(
    (session, clock, sky, progress): (Res<Session>, Res<Clock>, Res<BodyPositions>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, &Ship, BodyMotion)>,
    players: OrderedQuery<(
        &ShipCommand,
        &Forecast,
        &Target,
        &Navigator,
        &Planner,
        (&AdviceState, &Gunsight),
    )>,
    enemies: OrderedQuery<(&Tactics, BodyMotion)>,
    debris: OrderedQuery<(&Debris, BodyMotion)>,
    mut warp: ResMut<Warp>,
) -> Result {
    let (tuning, mut fastest) = (&session.tuning().flight, Warp::FASTEST);
    for (flown_by, ship, body) in &ships {
        let (command, coasting, target, navigator, planner, (advice_state, gunsight)) =
            players.get(flown_by.0)?;
        let forecast = planner.outlook(coasting);
        let until_within = |other: Motion, radius: f32| until_within(other - body.motion(), radius);

        let ending =
            forecast.path.end().map(|_| forecast.path.last().tick.seconds_since(clock.now));
        let advised = navigator
            .advice
            .filter(|advice| advice.arrives && advice_state.is_on)
            .map(|advice| advice.burn);
        let window = (planner.plan().map(|plan| plan.burn).or(advised))
            .filter(|burn| burn.start > clock.now)
            .map(|burn| burn.start.seconds_since(clock.now));
        let docking = carrier_ahead(&session, &progress)
            .filter(|carrier| *carrier == target.body)
            .map(|carrier| until_within(sky[carrier], tuning.dock_range));
        let meeting = navigator
            .arrival
            .filter(|_| matches!(target.objective, Some(SpaceObjective::Stray(_))))
            .map(|tick| tick.seconds_since(clock.now));
        let heat = (session.system().iter())
            .filter_map(|(id, hot)| Some(until_within(sky[id], heat_radius(hot, tuning)?)));
        let fights =
            enemies.iter().map(|(tactics, body)| until_within(body.motion(), tactics.reach));
        let rocks = debris.iter().filter_map(|(debris, other)| {
            until_struck(*debris, other.motion() - body.motion(), NEAR_MISS)
        });
        let busy =
            (ship.throttle > 0.0 || command.firing || gunsight.solution.is_some()).then_some(0.0);

        let seconds = heat
            .chain(fights)
            .chain(rocks)
            .chain(ending)
            .chain(window)
            .chain(docking)
            .chain(meeting)
            .chain(busy)
            .fold(f32::MAX, f32::min);
        let most = if advice_state.is_on && navigator.is_nearly_on_course() {
            FASTEST_CORRECTING_WARP
        } else {
            Warp::FASTEST
        };
        fastest = fastest.min(most).min(((seconds - NOTICE_SECONDS) / BRAKING_SECONDS) as u32);
    }
    warp.allow(fastest);
    Ok(())
}
