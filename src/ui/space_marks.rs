//! The marks of flight: round the ship, along the path, and on the bodies.

use bevy::prelude::*;
use tidewell_content::BodyKind;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::ease::smoothstep;
use tidewell_sim::space::{
    AdviceState, DodgeDirection, Ephemeris, FlightWarning, Forecast, Gunsight, Navigator, PathEnd,
    Planner, Rope, Sling, SpaceObjective, Target,
};
use tidewell_sim::{Clock, EntryKind, Progress, Session};
use tidewell_view::{
    AMBER, AQUA, CameraView, EMBER, IVORY, Interpolation, PathChart, Primary, PrimaryShip,
    ShownPathRewards, icon, in_space,
};

use super::marks::{GatherMarks, Mark, Marks};
use super::theme::{MIST, Theme};
use crate::voyage::world_label;

/// How far from the ship the prograde and retrograde marks stand, in UI pixels.
const HEADING_RING: f32 = 42.0;
/// How far from the ship the arrow of an advised burn or swerve stands, in UI pixels.
const ADVICE_RING: f32 = 92.0;
/// The same on a phone.
const PHONE_ADVICE_RING: f32 = 64.0;
/// The length of the drag that a hand shows on a touch screen, in UI pixels.
const SHOWN_DRAG_LENGTH: f32 = 90.0;
/// The seconds after which that hand starts again.
const SHOWN_DRAG_SECONDS: f64 = 1.6;
/// An orbit whose near and far points differ by less than this ratio is round, and has neither.
const ROUND_ORBIT_RATIO: f32 = 1.12;
/// The brackets round the place where a body will be grow no larger, in UI pixels.
const LARGEST_GHOST: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_flight.in_set(GatherMarks).run_if(in_space));
}

fn mark_flight(
    (session, clock, progress): (Res<Session>, Res<Clock>, Res<Progress>),
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    theme: Res<Theme>,
    chart: Res<PathChart>,
    (coasting, planner): (Primary<&Forecast>, Primary<&Planner>),
    ephemeris: Res<Ephemeris>,
    (navigator, flight_warning, swerve): (
        Primary<&Navigator>,
        Primary<&FlightWarning>,
        Primary<&DodgeDirection>,
    ),
    (target, advising, rewards): (Primary<&Target>, Primary<&AdviceState>, Res<ShownPathRewards>),
    (sling, gunsight, rope): (
        Primary<&Sling>,
        Primary<&Gunsight>,
        Single<&Rope, With<PrimaryShip>>,
    ),
    mut marks: ResMut<Marks>,
) {
    let forecast = planner.outlook(&coasting);
    let (system, path, ship) = (session.system(), &forecast.path, interpolation.ship.position);
    // An objective has marks of its own, unless it is to bring something to a body.
    let sought =
        matches!(target.objective, None | Some(SpaceObjective::Net | SpaceObjective::Mark(_)))
            .then_some(target.body);
    // In a voyage, the star stands for no choice having been made.
    let sought = sought
        .filter(|body| !session.mission.is_voyage() || session.mission.stop_at(*body).is_some());
    // One instruction at a time: the rope and the gun come before a burn.
    let is_busy = sling.is_hopeful()
        || gunsight.solution.is_some()
        || rope.in_reach.is_some_and(|it| target.objective == Some(SpaceObjective::Stray(it)));
    let pixel = view.height / theme.size.y;
    let advice_ring = if theme.is_phone() { PHONE_ADVICE_RING } else { ADVICE_RING };
    let on_path = |tick| chart.place(&ephemeris, tick, path.at(tick).position);

    for (id, body) in system.iter() {
        let at = interpolation.sky[id].position;
        let across = (body.air_radius().max(30.0) * 2.0 / pixel).max(22.0);
        let crowded = system
            .rails
            .parent(id)
            .is_some_and(|parent| interpolation.sky[parent].position.distance(at) < 40.0 * pixel);
        // A label on the body would run into the one at the path's end.
        if id == forecast.frame && path.end().is_some() {
            continue;
        }
        let label = world_label(id, &session.mission, &progress.voyage, clock.now);
        let is_open =
            progress.voyage.worlds_to_visit(&session.mission).any(|stop| stop.planet.id == id);
        if Some(id) == sought {
            let icon = (across < 140.0).then_some(icon!("goal"));
            marks.push(Mark::new(at, icon, across + 10.0, AMBER).labelled(label).always_shown());
        } else if is_open {
            marks.push(Mark::new(at, None, across * 0.8, IVORY).labelled(label));
        } else if !(crowded
            || id == target.body && matches!(target.objective, Some(SpaceObjective::Gun(_))))
        {
            marks.push(Mark::new(at, None, across * 0.8, MIST.with_alpha(0.7)).labelled(label));
        }
    }

    let prograde =
        (interpolation.ship - interpolation.sky[forecast.frame]).velocity.normalize_or_zero();
    // They would be lost under a whirling load.
    if progress.adrift.towing.is_none() {
        marks.push(Mark::new(
            ship + prograde * HEADING_RING * pixel,
            icon!("prograde"),
            17.0,
            AQUA,
        ));
        marks.push(Mark::new(
            ship - prograde * HEADING_RING * pixel,
            icon!("retrograde"),
            15.0,
            AQUA.with_alpha(0.7),
        ));
    }
    if **flight_warning == FlightWarning::AsteroidAhead {
        let mark = Mark::new(ship + swerve.0 * advice_ring * pixel, icon!("burn"), 24.0, EMBER);
        marks.push(Mark { facing: swerve.0, ..mark.labelled("Swerve") });
    } else if let Some(plan) = planner.plan() {
        let wait = plan.burn.start.seconds_since(clock.now);
        if wait > 0.3 && planner.draft().is_none() {
            let at = on_path(plan.burn.start.min(path.last().tick));
            marks.push(
                Mark::new(at, None, 30.0, AMBER).labelled(format!("Burn in {} s", wait.ceil())),
            );
        }
    } else if let Some(advice) =
        navigator.advice.filter(|_| advising.is_on && !is_busy && navigator.arrival.is_none())
    {
        let (facing, wait) =
            (advice.burn.change.normalize(), advice.burn.start.seconds_since(clock.now));
        let label = if wait > 0.3 {
            format!("in {} s", wait.ceil())
        } else {
            format!("burn {:.1} s", advice.seconds.max(0.1))
        };
        marks.push(Mark {
            facing,
            ..Mark::new(ship + facing * advice_ring * pixel, icon!("burn"), 24.0, AMBER)
                .labelled(label)
        });
        let is_taught = progress.goal(&session.mission).is_some_and(|it| it.teaches);
        if theme.touch.is_some() && is_taught {
            // A hand shows the drag, from the middle of the picture.
            let along = (interpolation.seconds / SHOWN_DRAG_SECONDS).fract() as f32;
            let at =
                view.centre + facing * SHOWN_DRAG_LENGTH * smoothstep(0.15, 0.8, along) * pixel;
            let opacity = smoothstep(0.0, 0.15, along) * smoothstep(1.0, 0.85, along);
            marks.push(Mark::new(at, icon!("touch-tap"), 46.0, AMBER.with_alpha(opacity)));
        }
        let window = advice.burn.start.min(path.last().tick);
        if on_path(window).distance(ship) > advice_ring * 1.6 * pixel {
            marks.push(Mark {
                facing,
                ..Mark::new(on_path(window), icon!("burn"), 16.0, AMBER).labelled("Burn here")
            });
        }
    }

    let last = path.last().tick;
    let is_turning_point = |tick: Tick| path.start() < tick && tick < last;
    match path.end() {
        Some(PathEnd::Impact(_)) => {
            marks.push(Mark::new(on_path(last), icon!("impact"), 26.0, EMBER).labelled("Impact"))
        }
        // The inset says the rest.
        Some(PathEnd::Entry(_, entry)) => {
            let colour = if entry.kind(&session) == EntryKind::Burn { EMBER } else { IVORY };
            marks.push(Mark::new(on_path(last), icon!("entry"), 26.0, colour));
        }
        None if forecast.orbit.is_some() => {
            let (near, far) = (
                path.nearest(&ephemeris, forecast.frame),
                path.farthest(&ephemeris, forecast.frame),
            );
            for (point, icon, word) in
                [(near, icon!("near"), "Lowest"), (far, icon!("far"), "Highest")]
                    .into_iter()
                    .filter(|(point, ..)| {
                        far.distance > near.distance * ROUND_ORBIT_RATIO
                            && planner
                                .draft()
                                .is_none_or(|it| it.start.0.abs_diff(point.tick.0) > ticks(3.0))
                            && is_turning_point(point.tick)
                            && rewards
                                .path_rewards
                                .flybys
                                .iter()
                                .all(|it| it.nearest.0.abs_diff(point.tick.0) > ticks(1.0))
                    })
            {
                let height = point.distance - system[forecast.frame].radius;
                marks.push(
                    Mark::new(on_path(point.tick), icon, 14.0, AQUA)
                        .labelled(format!("{word} {height:.0}")),
                );
            }
        }
        None => {}
    }

    for (id, body) in system.iter().filter(|(id, _)| ![forecast.frame, target.body].contains(id)) {
        let (pass, sphere) = (path.nearest(&ephemeris, id), system.rails.hill_radius(id));
        let is_outside = interpolation.sky[id].position.distance(ship) > sphere;
        if is_outside && pass.distance < sphere && is_turning_point(pass.tick) {
            let ghost = chart.place(&ephemeris, pass.tick, ephemeris.position(id, pass.tick));
            let size = (body.air_radius() * 2.0 / pixel).clamp(18.0, LARGEST_GHOST);
            marks.push(
                Mark::new(ghost, icon!("goal"), size, MIST.with_alpha(0.7))
                    .labelled(format!("{}, by then", body.name)),
            );
        }
    }

    let closest = path.nearest(&ephemeris, target.body);
    let ghost =
        chart.place(&ephemeris, closest.tick, ephemeris.position(target.body, closest.tick));
    let ends_there = matches!(path.end(), Some(PathEnd::Entry(body, _) | PathEnd::Impact(body)) if body == target.body);
    if target.objective.is_none()
        && target.body != forecast.frame
        && sought.is_some()
        && closest.tick.seconds_since(clock.now) > 2.0
    {
        let gap = closest.distance - system[target.body].air_radius();
        let size = if system[target.body].kind == BodyKind::Carrier {
            24.0
        } else {
            (system[target.body].air_radius() * 2.0 / pixel).clamp(24.0, LARGEST_GHOST)
        };
        marks.push(Mark::new(ghost, icon!("goal"), size, AMBER.with_alpha(0.45)));
        if !ends_there {
            marks.push(
                Mark::new(on_path(closest.tick), icon!("near"), 14.0, AMBER)
                    .labelled(format!("Closest {gap:.0}")),
            );
        }
    }
}
