//! Leaving the sea: drinking the fuel, and the climb to orbit.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::rails::BodyId;

use super::{Dive, SwimState, Swimmer};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{
    BodyMotion, CheckpointKind, FlownBy, OrderedQuery, Progress, Session, ShipCommand, Ships,
    SimEventKind, Vitals,
};

/// The stick counts as held up above this.
const STICK_UP_THRESHOLD: f32 = 0.5;
/// Seconds of lift above the line that it takes to leave a sea with a goal still to do.
const EARLY_EXIT_HOLD_SECONDS: f32 = 1.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (refuel, breach, super::pair::take_along).chain().in_set(OceanSystems::RefuelAndBreach),
    );
}

/// The share of a tank that the climb to orbit takes, with what is now aboard.
pub fn climb_fuel(progress: &Progress, session: &Session, planet: BodyId) -> f32 {
    let tuning = session.tuning();
    let share = if session.mission.sea(planet).brine { tuning.breach.brine_share } else { 1.0 };
    let full = Vitals::new(1.0);
    let heaviness = full.mass(progress, tuning) / full.mass(&Progress::default(), tuning);
    (tuning.breach.fuel * heaviness * share).min(0.9)
}

/// Whether the player is boosting upward with enough fuel for the climb, in a mission that lets
/// them leave.
pub(super) fn is_lifting(
    command: &ShipCommand,
    vitals: &Vitals,
    progress: &Progress,
    session: &Session,
    planet: BodyId,
) -> bool {
    command.boosting
        && command.swim.y > STICK_UP_THRESHOLD
        && vitals.fuel >= climb_fuel(progress, session, planet)
        && session.mission.rules.can_leave_sea
}

fn refuel(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut players: OrderedQuery<&mut Vitals>,
) -> Result {
    let tuning = &session.tuning().swim;
    for ship in ships.iter() {
        if dive.depth(ship.motion.position) > -tuning.radius && !dive.sea().brine {
            let mut vitals = players.get_mut(ship.player)?;
            vitals.fuel = (vitals.fuel + DT / tuning.refuel_seconds).min(1.0);
        }
    }
    Ok(())
}

/// Any ship's climb takes every player to orbit.
fn breach(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    mut ships: OrderedQuery<(&FlownBy, &mut Swimmer, BodyMotion)>,
    mut players: OrderedQuery<(&ShipCommand, &mut Vitals)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let tuning = session.tuning();
    for (&FlownBy(player), mut swimmer, body) in &mut ships {
        let (command, mut vitals) = players.get_mut(player)?;
        let is_leaving = swimmer.state == SwimState::Swimming
            && body.position().y > dive.level + tuning.breach.height
            && is_lifting(command, &vitals, &progress, &session, dive.planet);
        let has_work_here =
            progress.task(&session.mission).is_some_and(|it| it.dive_site() == Some(dive.planet));
        swimmer.insisting = (is_leaving && has_work_here)
            .then(|| swimmer.insisting.unwrap_or(0.0) + DT / EARLY_EXIT_HOLD_SECONDS);
        let is_sure = swimmer.insisting.is_none_or(|share| share >= 1.0);
        match &mut swimmer.state {
            SwimState::Swimming if is_leaving && is_sure => {
                swimmer.state = SwimState::Climbing(tuning.breach.climb_seconds);
                vitals.burn(climb_fuel(&progress, &session, dive.planet), &mut progress);
                vitals.invulnerable = tuning.breach.climb_seconds;
                events.write(SimEventKind::ClimbBegan.at(body.motion()).concerning(player));
            }
            SwimState::Climbing(left) if *left > 0.0 => *left -= DT,
            SwimState::Climbing(_) => commands.insert_resource(CheckpointKind::Breach(dive.planet)),
            _ => {}
        }
    }
    Ok(())
}
