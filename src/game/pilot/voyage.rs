//! The pilot between a voyage's worlds. The full pilot is daring: it aims its breach, finds a faster
//! course than the advice, and brakes at the end. The others fly the advice.

use crate::pilot::{PilotOptions, PilotSystems, Style};
use bevy::prelude::*;
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::{
    BurnPrices, CoastingShip, FlightState, Forecast, Navigator, PathEnd, Target,
};
use tidewell_sim::voyage::{end_of_dive, heading_to_reach, in_voyage, zenith};
use tidewell_sim::{
    BodyMotion, BodyPositions, Checkpoint, Clock, Controller, FlownBy, Heading, LegBegan,
    Modifiers, OrderedQuery, Player, Progress, Session, Ship, Vitals, Warp, WriteCommands, in_sea,
    in_space,
};

use super::ephemeris::PilotEphemeris;
use super::itinerary::{Departure, Itinerary};

/// The speed that it expects to average on the advice, in space units a second.
const ADVISED_SPEED: f32 = 70.0;
/// The same on a course of its own.
const DARING_SPEED: f32 = 95.0;
/// It spends nearly all its fuel to save time, since the next sea fills the tank.
const DARING_PRICES: BurnPrices =
    BurnPrices { share_of_second: 0.04, cheap_fuel_share: 0.9, cost_of_heat: 1.0, brakes: true };
/// Seconds from its boost until the breach that fixes the heading.
const RUN_UP_SECONDS: f64 = 0.9;
/// It breaches when that heading is within this many radians of the way to its world.
const AIM_TOLERANCE: f32 = 0.3;
/// It begins to brake this many seconds before it must.
const BRAKING_MARGIN: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    let systems = (choose_before_breach.run_if(in_sea), plan_crossing.run_if(in_space))
        .chain()
        .run_if(in_voyage);
    app.register_required_components::<Player, Crossing>().add_systems(
        WriteCommands,
        systems.in_set(PilotSystems::PlanVoyage).in_set(CrossingSystems),
    );
}

/// Plans the next crossing.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CrossingSystems;

/// What a pilot means to do on the crossing that it is on, or is about to begin.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Crossing {
    /// The world that it is making for.
    pub world: Option<BodyId>,
    /// Its own search for a course, if it is daring.
    pub own_course: Option<Navigator>,
    /// The way to burn, if it is time to brake.
    pub brake: Option<Vec2>,
    /// Whether a breach now would throw it the wrong way.
    pub awaits_heading: bool,
    /// The worlds to which it has found no course in time.
    ruled_out: Vec<BodyId>,
    /// Whether it has burned for its world, and so has too little fuel to choose again.
    is_committed: bool,
}

fn itinerary<'a>(
    session: &'a Session,
    progress: &'a Progress,
    style: Style,
    vitals: &Vitals,
    modifiers: &Modifiers,
) -> Itinerary<'a> {
    let speed = if style == Style::Full { DARING_SPEED } else { ADVISED_SPEED };
    Itinerary {
        session,
        voyage: &progress.voyage,
        speed,
        dive_seconds: modifiers.voyage.dive_seconds,
        hull: vitals.hull,
    }
}

fn choose_before_breach(
    (session, progress, checkpoint): (Res<Session>, Res<Progress>, Res<Checkpoint>),
    (dive, clock, options): (Res<Dive>, Res<Clock>, Res<PilotOptions>),
    mut players: OrderedQuery<(&Controller, &Style, &Vitals, &Modifiers, &mut Crossing)>,
) {
    for (controller, style, vitals, modifiers, mut crossing) in &mut players {
        if *controller != Controller::Pilot
            || *style != Style::Full
            || !progress.must_leave(&session.mission, dive.planet)
            || session.mission.flagship_world() == Some(dive.planet)
        {
            *crossing = default();
            continue;
        }
        let tick = end_of_dive(&checkpoint, modifiers);
        if crossing.world.is_none() {
            let position =
                BodyPositions::at(session.system(), tick.seconds())[dive.planet].position;
            crossing.world = itinerary(&session, &progress, *style, vitals, modifiers).next_world(
                Departure { position, tick },
                options.picks,
                &[dive.planet],
            );
        }
        let heading = zenith(&session, dive.planet, clock.now.seconds() + RUN_UP_SECONDS);
        let wanted = crossing
            .world
            .map(|world| heading_to_reach(session.system(), dive.planet, world, tick));
        crossing.awaits_heading =
            wanted.is_some_and(|wanted| heading.angle_to(wanted).abs() > AIM_TOLERANCE);
    }
}

/// The way to burn, if the ship must begin now so as to enter the air of `world` unharmed.
fn way_to_brake(flight: &FlightState, world: BodyId) -> Option<Vec2> {
    let Some(PathEnd::Entry(planet, entry)) = flight.forecast.path.end() else { return None };
    let tuning = flight.session.tuning();
    let velocity = (flight.ship.motion - flight.sky[world]).velocity;
    let excess_energy =
        entry.speed * entry.speed - tuning.entry.burn.harmless * tuning.entry.burn.harmless;
    let excess_speed =
        velocity.length() - (velocity.length_squared() - excess_energy).max(0.0).sqrt();
    let seconds = excess_speed * flight.vitals.mass(flight.progress, tuning) / flight.tuning.thrust;
    let is_due =
        flight.forecast.path.last().tick.seconds_since(flight.ship.tick) < seconds + BRAKING_MARGIN;
    (planet == world && excess_speed > 0.0 && is_due && flight.vitals.fuel > 0.0)
        .then(|| -velocity.normalize_or_zero())
}

fn plan_crossing(
    (session, progress, options): (Res<Session>, Res<Progress>, Res<PilotOptions>),
    (clock, sky, warp, leg): (Res<Clock>, Res<BodyPositions>, Res<Warp>, Res<LegBegan>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Heading, BodyMotion)>,
    mut players: OrderedQuery<(
        (&Controller, &Style, &Vitals, &Modifiers),
        (&Target, &Forecast, &Navigator),
        &mut Crossing,
    )>,
    mut ephemeris: If<ResMut<PilotEphemeris>>,
) {
    for (FlownBy(player), ship, heading, body) in &ships {
        let Ok((
            (Controller::Pilot, style, vitals, modifiers),
            (target, forecast, advice),
            crossing,
        )) = players.get_mut(*player)
        else {
            continue;
        };
        let (crossing, mission) = (crossing.into_inner(), &session.mission);
        if leg.is_changed() {
            // It keeps to the world that it aimed its breach at, but not to one that it needed the tug for.
            let is_breach = !crossing.is_committed && crossing.own_course.is_none();
            *crossing = Crossing {
                world: crossing.world.filter(|_| is_breach && *style == Style::Full),
                ..default()
            };
        }
        // A player who lends the ship may have chosen already.
        let world = crossing.world.or(mission
            .stop_at(target.body)
            .map(|stop| stop.planet.id)
            .filter(|_| crossing.ruled_out.is_empty()));
        let world = world.or_else(|| {
            let from = Departure { position: body.position(), tick: clock.now };
            itinerary(&session, &progress, *style, vitals, modifiers).next_world(
                from,
                options.picks,
                &crossing.ruled_out,
            )
        });
        let Some((world, stop)) = world.and_then(|world| Some((world, mission.stop_at(world)?)))
        else {
            continue;
        };
        crossing.world = Some(world);
        let flight = FlightState {
            session: &session,
            progress: &progress,
            sky: &sky,
            forecast,
            ship: CoastingShip { tick: clock.now, motion: body.motion() },
            target: world,
            scorer: None,
            vitals,
            tuning: &modifiers.tuning.flight,
            heading: **heading,
            throttle: ship.throttle,
        };
        if *style == Style::Full {
            crossing.own_course.get_or_insert_default().update(
                &flight,
                DARING_PRICES,
                &warp,
                &mut ephemeris,
            );
            crossing.brake = way_to_brake(&flight, world);
        }
        crossing.is_committed |= ship.throttle > 0.0;
        let Some(course) =
            crossing.own_course.as_ref().or((target.body == world).then_some(advice))
        else {
            continue;
        };
        let arrival = course.advice.filter(|it| it.arrives).map(|it| it.when).or(course.arrival);
        let is_late = progress.voyage.seconds_left(stop, arrival.unwrap_or(clock.now)) < 0.0;
        if (is_late || course.has_given_up())
            && !crossing.is_committed
            && mission.flagship_world() != Some(world)
        {
            crossing.ruled_out.push(world);
            crossing.world = None;
            crossing.own_course = crossing.own_course.take().map(|_| default());
        }
    }
}
