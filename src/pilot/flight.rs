//! The pilot in space: it flies the navigator's burns, warps between them, swerves and docks.

use bevy::prelude::*;

use super::{PilotSystems, Style};
use crate::math::clock::DT;
use crate::sim::combat::{Enemy, Weapons};
use crate::sim::goals::DockingState;
use crate::sim::space::{Flight, FlightAssist, FlightWarning, Navigator, Swerve};
use crate::sim::*;

/// It lights the engine when the cosine of the nose's error is above this.
const LINED_UP: f32 = 0.995;
/// It eases off over about this many ticks, so that the advice can follow the burn to its end.
const EASING_TICKS: f32 = 3.0;
/// It shoots at enemies within this many space units.
const GUN_RANGE: f32 = 280.0;
/// Seconds before a burn at which it stops doing anything else.
const READYING: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(WriteCommands, fly.in_set(PilotSystems::Fly).run_if(in_space));
}

fn fly(
    (session, clock, progress): (Res<Session>, Res<Clock>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Flight, &DockingState, &Heading, BodyMotion)>,
    mut players: OrderedQuery<(
        &Controller,
        (&Style, &Navigator, &FlightWarning, &Swerve, &Weapons),
        &mut ShipCommand,
    )>,
    enemies: OrderedQuery<BodyMotion, With<Enemy>>,
) {
    for (flown_by, ship, flight, docking, heading, body) in &ships {
        let Ok((
            Controller::Pilot,
            (style, navigator, flight_warning, swerve, weapons),
            mut command,
        )) = players.get_mut(flown_by.0)
        else {
            continue;
        };
        *command = ShipCommand::default();
        if progress.goal(&session.mission).is_none() {
            continue;
        }
        let advice = navigator.advice.filter(|advice| advice.arrives || ship.throttle > 0.0);
        let due = advice.filter(|advice| advice.burn.start.seconds_since(clock.now) < READYING);
        let enemy = (enemies.iter().map(|enemy| enemy.position() - body.position()))
            .filter(|offset| offset.length() < GUN_RANGE)
            .min_by(|a, b| a.length().total_cmp(&b.length()));

        if *docking == DockingState::Ready {
            command.grab = true;
        } else if *flight_warning == FlightWarning::AsteroidAhead && *style != Style::Blind {
            command.point = swerve.0;
            command.thrust = f32::from(heading.dot(swerve.0) > LINED_UP);
        } else if *docking == DockingState::TooFast || flight.assist == FlightAssist::Matching {
            command.match_velocity = flight.assist != FlightAssist::Matching;
        } else if let Some(advice) = due {
            command.point = advice.burn.change.normalize();
            if advice.burn.start <= clock.now && heading.dot(command.point) > LINED_UP {
                command.thrust = (advice.seconds / (EASING_TICKS * DT)).min(1.0);
            }
        } else if let Some(offset) = enemy {
            command.point = offset.normalize_or_zero();
            // The first weapon is the one that suits a crossing.
            command.next_weapon = weapons.weapon != default();
            command.firing = heading.angle_to(offset).abs() < 0.2;
        } else if navigator.arrival.is_some() || advice.is_some() || navigator.is_nearly_on_course()
        {
            command.warp_up = true;
        } else {
            // The navigator thinks for a share of each step, so it thinks best with time unwarped.
            command.warp_down = true;
        }
    }
}
