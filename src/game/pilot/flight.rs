//! The pilot in space: it flies the navigator's burns and its own detours, warps between them,
//! swerves, works the rope, lobs and docks.

use crate::pilot::voyage::Crossing;
use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};
use tidewell_sim::combat::{Enemy, Weapons};
use tidewell_sim::goals::DockingState;
use tidewell_sim::space::{
    AdviceState, Burn, DodgeDirection, Flight, FlightAssist, FlightWarning, Forecast, Gunsight,
    Navigator, PathEnd, Rope, Sling, SpaceObjective, Target, is_lobbed,
};
use tidewell_sim::{
    BodyMotion, BodyPositions, Clock, Controller, FlownBy, Heading, OrderedQuery, Progress,
    Session, Ship, ShipCommand, Turret, Vitals, WriteCommands, in_space,
};

use super::daring::{DetourPlanner, DetourState};
use super::{PilotSystems, Style};

/// It lights the engine when the cosine of the nose's error is above this.
const LINED_UP: f32 = 0.995;
/// The same cosine when it pulls up from the ground, which cannot wait.
const ROUGHLY_LINED_UP: f32 = 0.7;
/// It eases off over about this many ticks, so that the advice can follow the burn to its end.
const EASING_TICKS: f32 = 3.0;
/// It shoots at enemies within this many space units.
const GUN_RANGE: f32 = 280.0;
/// Seconds before a burn at which it stops doing anything else.
const BURN_PREPARATION_SECONDS: f32 = 1.0;
/// A detour's burn is done with this much left, in space units a second.
const BURN_DONE_BELOW: f32 = 0.05;
/// It burns aside when it would otherwise hit the ground within this many seconds.
const PULL_UP_SECONDS: f32 = 3.0;
/// It lets go once a sling has been on its mark for this many seconds, as a person would.
const SLING_STEADY_SECONDS: f32 = 0.08;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        WriteCommands,
        (fly_in_space, work_turret).chain().in_set(PilotSystems::Fly).run_if(in_space),
    );
}

fn fly_in_space(
    (session, clock, progress): (Res<Session>, Res<Clock>, Res<Progress>),
    (staging, sky): (Res<tidewell_sim::SceneCameraHold>, Res<BodyPositions>),
    ships: OrderedQuery<(&FlownBy, &Ship, &Flight, (&DockingState, &Rope), &Heading, BodyMotion)>,
    mut players: OrderedQuery<(
        &Controller,
        (&Style, &Navigator, &FlightWarning, &DodgeDirection, &Weapons, &Forecast),
        (&Vitals, &DetourPlanner, &Sling, &Gunsight, &AdviceState),
        (&Crossing, &Target),
        &mut ShipCommand,
    )>,
    enemies: OrderedQuery<BodyMotion, With<Enemy>>,
) {
    for (flown_by, ship, flight, (docking, rope), heading, body) in &ships {
        let Ok((
            Controller::Pilot,
            (style, navigator, flight_warning, swerve, weapons, forecast),
            (vitals, detour_planner, sling, gunsight, advising),
            (crossing, target),
            mut command,
        )) = players.get_mut(flown_by.0)
        else {
            continue;
        };
        *command = ShipCommand::default();
        if progress.goal(&session.mission).is_none() {
            continue;
        }

        command.next_target = crossing.world.is_some_and(|world| world != target.body);
        let navigator = crossing.own_course.as_ref().unwrap_or(navigator);
        let advice = navigator.advice.filter(|advice| advice.arrives || ship.throttle > 0.0);
        let burn = match detour_planner.state {
            DetourState::Idle => advice.map(|it| it.burn),
            DetourState::Searching { .. } => None,
            DetourState::Flying(detour) => {
                Some(detour.burn).filter(|it| it.change.length() > BURN_DONE_BELOW)
            }
        };
        let due =
            burn.filter(|burn| burn.start.seconds_since(clock.now) < BURN_PREPARATION_SECONDS);
        let enemy = nearest_in_range(&enemies, body.position());
        let objective = progress.objective(&session.mission);
        let flies_advice =
            matches!(detour_planner.state, DetourState::Idle) && crossing.own_course.is_none();
        command.advise = advising.is_on != flies_advice;
        command.grab = wants_rope(objective, *style, rope, sling);

        if *docking == DockingState::Ready {
            command.grab = true;
        } else if *flight_warning == FlightWarning::AsteroidAhead && *style != Style::Blind {
            command.point = swerve.0;
            command.thrust = f32::from(heading.dot(swerve.0) > LINED_UP);
        } else if let Some(back) = crossing.brake {
            command.point = back;
            command.thrust = f32::from(heading.dot(back) > LINED_UP);
        } else if let Some(aside) = way_to_pull_up(forecast, &sky, clock.now) {
            command.point = aside;
            command.thrust = f32::from(heading.dot(aside) > ROUGHLY_LINED_UP);
        } else if *docking == DockingState::TooFast || flight.assist == FlightAssist::Matching {
            command.match_velocity = flight.assist != FlightAssist::Matching;
        } else if let Some(solution) = gunsight.solution {
            lob(&session, solution, gunsight, weapons, &mut command);
        } else if let Some(Burn { start, change }) = due {
            command.point = change.normalize();
            if start <= clock.now && heading.dot(command.point) > LINED_UP {
                let seconds = change.length()
                    / (session.tuning().flight.thrust / vitals.mass(&progress, session.tuning()));
                command.thrust = (seconds / (EASING_TICKS * DT)).min(1.0);
            }
        } else if let Some(offset) = enemy {
            shoot(**heading, offset, weapons, &mut command);
        } else {
            let is_under_way = match detour_planner.state {
                DetourState::Idle => {
                    navigator.arrival.is_some()
                        || advice.is_some()
                        || navigator.is_nearly_on_course()
                }
                DetourState::Searching { .. } => false,
                DetourState::Flying(_) => burn.is_none(),
            };
            // The navigator thinks for a share of each step, so it thinks best with time unwarped.
            let warps = is_under_way && staging.focus().is_none();
            command.warp_up = warps;
            command.warp_down = !warps;
        }
    }
}

/// The way to burn if the path is about to end on the ground, as it may once a load is on the rope.
/// The navigator looks for no burn as soon as that.
fn way_to_pull_up(forecast: &Forecast, sky: &BodyPositions, now: Tick) -> Option<Vec2> {
    let Some(PathEnd::Impact(body)) = forecast.path.end() else { return None };
    let relative = forecast.path.at(now) - sky[body];
    let aside = relative
        .position
        .reject_from(relative.velocity)
        .normalize_or(relative.position.perp().normalize());
    (forecast.path.last().tick.seconds_since(now) < PULL_UP_SECONDS).then_some(aside)
}

/// The offset from `ship` to the nearest enemy in range of the gun.
fn nearest_in_range(enemies: &OrderedQuery<BodyMotion, With<Enemy>>, ship: Vec2) -> Option<Vec2> {
    (enemies.iter().map(|enemy| enemy.position() - ship))
        .filter(|offset| offset.length() < GUN_RANGE)
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}

fn work_turret(
    (session, progress): (Res<Session>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, &Turret, &Rope, BodyMotion)>,
    fliers: OrderedQuery<(&Sling, &Gunsight)>,
    mut gunners: OrderedQuery<(&Controller, &Style, &Weapons, &mut ShipCommand)>,
    enemies: OrderedQuery<BodyMotion, With<Enemy>>,
) -> Result {
    for (flown_by, turret, rope, body) in &ships {
        let (Controller::Pilot, style, weapons, mut command) = gunners.get_mut(turret.gunner)?
        else {
            continue;
        };
        let (sling, gunsight) = fliers.get(flown_by.0)?;
        let grab = wants_rope(progress.objective(&session.mission), *style, rope, sling);
        *command = ShipCommand { grab, ..default() };
        if let Some(solution) = gunsight.solution {
            lob(&session, solution, gunsight, weapons, &mut command);
        } else if let Some(offset) = nearest_in_range(&enemies, body.position()) {
            shoot(turret.aim, offset, weapons, &mut command);
        }
    }
    Ok(())
}

fn lob(
    session: &Session,
    solution: Vec2,
    sight: &Gunsight,
    weapons: &Weapons,
    command: &mut ShipCommand,
) {
    command.point = solution;
    command.next_weapon = !is_lobbed(&session.catalog[weapons.weapon].volley);
    command.firing = sight.hits;
}

fn shoot(aim: Vec2, offset: Vec2, weapons: &Weapons, command: &mut ShipCommand) {
    command.point = offset.normalize_or_zero();
    // The first weapon is the one that suits a crossing.
    command.next_weapon = weapons.weapon != default();
    command.firing = aim.angle_to(offset).abs() < 0.2;
}

/// Whether to catch or let go now. Only the full pilot slings a pod that could be towed.
fn wants_rope(objective: Option<SpaceObjective>, style: Style, rope: &Rope, sling: &Sling) -> bool {
    let is_on_mark = sling.is_ready && sling.waited > SLING_STEADY_SECONDS;
    match objective {
        Some(SpaceObjective::Stray(wanted)) => rope.in_reach == Some(wanted),
        Some(SpaceObjective::Net) => is_on_mark && style == Style::Full,
        Some(SpaceObjective::Mark(_) | SpaceObjective::Berth(_)) => is_on_mark,
        _ => false,
    }
}
