//! Checkpoints in mid-crossing. One is due after each step toward a goal, and is taken once the
//! ship is on an orbit that it could safely be put back on.

use crate::voyage::in_voyage;
use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_math::clock::Tick;

use super::checkpoints;
use crate::events::TickEvents;
use crate::points::BonusSystems;
use crate::space::{ActiveFlyby, CentreOfMass, Ephemeris, FlightWarning, Forecast, Stray};
use crate::tick::{SimTick, TickPhase};
use crate::{
    CheckpointKind, Clock, FlownBy, LegBegan, OrderedQuery, Progress, Session, Ship, SimEventKind,
    in_space,
};

/// The least seconds between two checkpoints, since each is written to disk.
const LEAST_SECONDS_APART: f32 = 2.0;
/// The path must be clear of air and ground for this many seconds.
const CLEAR_PATH_SECONDS: f32 = 15.0;

/// Takes a checkpoint in mid-crossing, outside a voyage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WaypointSystems;

pub(super) fn plugin(app: &mut App) {
    // The checkpoint must hold the bonuses that this tick has paid.
    let take_waypoint = take_waypoint
        .in_set(TickPhase::Judge)
        .in_set(WaypointSystems)
        .after(BonusSystems)
        .run_if(in_space)
        .run_if(not(in_voyage));
    app.init_resource::<Waypoint>().add_systems(SimTick, take_waypoint);
}

/// The state of the checkpoints in mid-crossing.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct Waypoint {
    /// A checkpoint has been earned, and waits for a safe moment.
    is_due: bool,
    /// When the latest one was taken, or the leg began.
    last: Tick,
}

fn take_waypoint(
    mut commands: Commands,
    (session, clock, leg): (Res<Session>, Res<Clock>, Res<LegBegan>),
    (progress, events, ephemeris): (Res<Progress>, Res<TickEvents>, Res<Ephemeris>),
    ships: OrderedQuery<(&FlownBy, &Ship, CentreOfMass)>,
    players: OrderedQuery<(&Forecast, &FlightWarning, &ActiveFlyby)>,
    strays: OrderedQuery<&Stray>,
    mut waypoint: ResMut<Waypoint>,
) -> Result {
    use SimEventKind::{GoalReached, Latched, Rescued, Salvaged, Skimmed};
    // The first tick of a leg reaches the goal that the leg's own checkpoint stands for.
    if leg.is_changed() {
        *waypoint = Waypoint { is_due: false, last: clock.now };
        return Ok(());
    }
    let task = progress.task(&session.mission);
    waypoint.is_due |= events.iter().any(|event| match event.kind {
        GoalReached => true,
        Latched | Rescued { .. } => {
            matches!(task, Some(Task::Catch(_) | Task::Throw(_) | Task::Tow(_)))
        }
        Salvaged => matches!(task, Some(Task::Collect(_))),
        Skimmed => matches!(task, Some(Task::Skim(_))),
        _ => false,
    });
    if !waypoint.is_due
        || progress.outcome.is_some()
        || clock.now.seconds_since(waypoint.last) < LEAST_SECONDS_APART
        || strays.iter().any(Stray::is_doomed)
    {
        return Ok(());
    }
    for (FlownBy(player), ship, flown) in &ships {
        let (forecast, warning, flyby) = players.get(*player)?;
        let is_safe = forecast.is_settled()
            && forecast.orbit.is_some()
            && forecast
                .path
                .first_danger(&ephemeris)
                .is_none_or(|it| it.seconds_since(clock.now) > CLEAR_PATH_SECONDS);
        if is_safe && ship.throttle == 0.0 && *warning == FlightWarning::None && flyby.0.is_none() {
            *waypoint = Waypoint { is_due: false, last: clock.now };
            let arrival = CheckpointKind::InOrbit(flown.motion());
            commands.queue(move |world: &mut World| checkpoints::take(world, arrival));
        }
    }
    Ok(())
}
