//! Handling in space: turning, holds, thrust and fuel.

use bevy::prelude::*;
use tidewell_content::FlightTuning;
use tidewell_math::clock::DT;
use tidewell_math::ease::{turn, turn_toward};

use super::{
    CentreOfMass, CoastingShip, Ephemeris, Forecast, ObjectiveScorer, PathEnd, Planner, Rope,
    Stray, Target, plan,
};
use crate::physics::Drive;
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyPositions, CheckpointKind, Clock, FlownBy, Heading, Modifiers, OrderedQuery, Progress,
    Session, Ship, ShipCommand, Vitals,
};

/// Matching velocity is done at this relative speed, in space units a second.
const MATCHED_SPEED: f32 = 0.4;
/// Matching velocity lights the engine when the cosine of the nose's error is above this.
const LINED_UP_COSINE: f32 = 0.97;
/// The share of the full turn rate that a key starts with.
const FIRST_TURN_SHARE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (fly.in_set(SpaceSystems::Fly), plunge_at_atmosphere.in_set(SpaceSystems::EnterAtmosphere)),
    );
}

/// The state of a ship's steering in space.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Flight {
    /// What the ship is doing by itself.
    pub assist: FlightAssist,
    /// Seconds for which a turn key has been held.
    turning: f32,
}

/// What the ship is doing by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum FlightAssist {
    /// Nothing: the player steers.
    #[default]
    Off,
    /// Pointing the way that it is going, relative to the body that it is at.
    Prograde,
    /// Pointing against the way that it is going, ready to brake.
    Retrograde,
    /// Burning until it is at rest relative to the target.
    Matching,
}

impl Flight {
    fn choose_assist(&mut self, command: &ShipCommand) {
        let burning = command.thrust > 0.0 || command.fine_thrust > 0.0;
        self.assist = match self.assist {
            FlightAssist::Matching if command.match_velocity => FlightAssist::Off,
            _ if command.match_velocity => FlightAssist::Matching,
            FlightAssist::Prograde if command.hold_heading => FlightAssist::Retrograde,
            FlightAssist::Retrograde if command.hold_heading => FlightAssist::Off,
            _ if command.hold_heading => FlightAssist::Prograde,
            _ if command.turn != 0.0 || command.point != Vec2::ZERO => FlightAssist::Off,
            FlightAssist::Matching if burning => FlightAssist::Off,
            unchanged => unchanged,
        };
    }

    fn turn_by_key(&mut self, heading: Vec2, amount: f32, tuning: &FlightTuning) -> Vec2 {
        if amount == 0.0 {
            self.turning = 0.0;
            return heading;
        }
        self.turning += DT;
        let ramp = FIRST_TURN_SHARE.lerp(1.0, (self.turning / tuning.turn_ramp).min(1.0));
        turn(heading, amount.clamp(-1.0, 1.0) * tuning.turn_rate * ramp * DT)
    }
}

/// Turns each ship, burns its fuel, and gives it gravity and thrust for this tick.
fn fly(
    (session, clock, sky, ephemeris): (
        Res<Session>,
        Res<Clock>,
        Res<BodyPositions>,
        Res<Ephemeris>,
    ),
    mut ships: OrderedQuery<(
        &FlownBy,
        &mut Ship,
        &mut Flight,
        &mut Heading,
        (CentreOfMass, &Rope),
        Drive,
    )>,
    strays: OrderedQuery<&Stray>,
    mut players: OrderedQuery<(
        &ShipCommand,
        &Forecast,
        &Target,
        &Modifiers,
        &mut Planner,
        &mut Vitals,
    )>,
    mut progress: ResMut<Progress>,
) -> Result {
    for (flown_by, mut ship, mut flight, mut heading, (body, rope), mut drive) in &mut ships {
        let (command, forecast, target, modifiers, mut planner, mut vitals) =
            players.get_mut(flown_by.0)?;
        let (tuning, motion) = (&modifiers.tuning.flight, body.motion());
        let mass = vitals.mass(&progress, session.tuning());
        let full_thrust = tuning.thrust / mass;

        flight.choose_assist(command);
        if planner.plan().is_some() {
            flight.assist = FlightAssist::Off;
        }
        let prograde = (motion - sky[forecast.frame]).velocity;
        let scorer =
            target.objective.map(|it| ObjectiveScorer::new(it, &session, &progress, &strays));
        let matched =
            scorer.and_then(|it| it.quarry(&ephemeris, clock.now)).unwrap_or(sky[target.body]);
        let to_match = (matched - motion).velocity;
        if flight.assist == FlightAssist::Matching
            && (to_match.length() < MATCHED_SPEED || vitals.fuel <= 0.0)
        {
            flight.assist = FlightAssist::Off;
        }
        let wanted = match flight.assist {
            FlightAssist::Off => command.point,
            FlightAssist::Prograde => prograde,
            FlightAssist::Retrograde => -prograde,
            FlightAssist::Matching => to_match,
        };
        let planned = planner.due(clock.now);
        let (turning, wanted) =
            planned.as_ref().map_or((command.turn, wanted), |it| (0.0, it.change));
        heading.0 = flight.turn_by_key(heading.0, turning, tuning);
        heading.0 = turn_toward(heading.0, wanted, tuning.point_rate * DT);
        let planned = planned.filter(|burn| burn.start <= clock.now);

        let throttle = match flight.assist {
            _ if let Some(burn) = &planned => {
                heading.0 = burn.change.normalize_or(heading.0);
                plan::throttle_for(**burn, full_thrust)
            }
            FlightAssist::Matching if heading.dot(to_match.normalize()) < LINED_UP_COSINE => 0.0,
            FlightAssist::Matching => to_match.length() / (full_thrust * DT),
            _ => command.thrust.max(command.fine_thrust * tuning.fine_share),
        };
        let full_flow = DT / tuning.tank_seconds;
        ship.throttle =
            vitals.burn(throttle.clamp(0.0, 1.0) * full_flow, &mut progress) / full_flow;

        if let Some(burn) = planned {
            burn.change -= heading.0 * full_thrust * ship.throttle * DT;
        }

        // With a load its mass is left as it was, or burning fuel would shift the pair's centre.
        if !rope.is_loaded() {
            drive.set_mass(mass);
        }
        drive.accelerate(
            ephemeris.acceleration(clock.now, motion)
                + rope.on_ship(heading.0 * full_thrust * ship.throttle),
        );
    }
    Ok(())
}

/// Asks for a plunge when the ship meets the air above a sea.
fn plunge_at_atmosphere(
    mut commands: Commands,
    clock: Res<Clock>,
    ephemeris: Res<Ephemeris>,
    ships: OrderedQuery<CentreOfMass>,
) {
    for ship in &ships {
        if let Some(PathEnd::Entry(planet, entry)) =
            ephemeris.ending(CoastingShip { tick: clock.now, motion: ship.motion() })
        {
            commands.insert_resource(CheckpointKind::Plunge(planet, entry));
        }
    }
}
