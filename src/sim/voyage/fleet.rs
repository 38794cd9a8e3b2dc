//! The fleet's round: when it strips each world, and where it is.

use super::{Voyage, VoyageSystems};
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{BodyPositions, Clock, Progress, Session, SimEventKind, in_space};
use bevy::app::App;
use bevy::math::Vec2;
use bevy::prelude::*;
use tidewell_content::{FleetStop, Mission};
use tidewell_math::clock::{DT, Tick};
use tidewell_math::rails::BodyId;

/// The fleet begins this many space units beyond its first stop.
const APPROACH_DISTANCE: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    // A dive gives the fleet a fixed time, which is added at the breach. So it strips nothing
    // while the ship is in a sea.
    app.add_systems(SimTick, strip_worlds.in_set(VoyageSystems::Strip).run_if(in_space));
}

/// What has become of one of a voyage's worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldState {
    /// The fleet has not come yet, and there is something left to do there.
    Open,
    /// Its goals are over, and the fleet will find nothing.
    Saved,
    /// The fleet came first.
    Stripped,
}

impl Voyage {
    /// What has become of `planet`.
    pub fn state_of(&self, planet: BodyId) -> WorldState {
        match (self.saved.contains(&planet), self.stripped.contains(&planet)) {
            (_, true) => WorldState::Stripped,
            (true, _) => WorldState::Saved,
            _ => WorldState::Open,
        }
    }

    /// Seconds from `now` until the fleet comes to `stop`. It is negative once that has passed.
    pub fn seconds_left(&self, stop: &FleetStop, now: Tick) -> f32 {
        stop.at + self.delay - now.seconds() as f32
    }

    /// The stops that are worth flying to, in the fleet's order. The flagship's always is.
    pub fn worlds_to_visit<'a>(
        &'a self,
        mission: &'a Mission,
    ) -> impl Iterator<Item = &'a FleetStop> + Clone {
        mission.fleet.iter().filter(|stop| {
            self.state_of(stop.planet.id) == WorldState::Open
                || Some(stop.planet.id) == mission.flagship_world()
        })
    }

    /// Whether the fleet has left nothing in the sea of `planet`. It leaves its flagship.
    pub(crate) fn is_emptied(&self, mission: &Mission, planet: BodyId) -> bool {
        self.stripped.contains(&planet) && mission.flagship_world() != Some(planet)
    }
}

/// Where the fleet is at the game time `seconds`, and the stop that it is making for. It goes
/// straight from each stop to the next, and stays at the last.
pub fn fleet_motion<'a>(
    mission: &'a Mission,
    voyage: &Voyage,
    sky: &BodyPositions,
    seconds: f64,
) -> Option<(Vec2, &'a FleetStop)> {
    let now = seconds as f32 - voyage.delay;
    let next = mission.fleet.iter().position(|stop| stop.at > now);
    let next = next.or(mission.fleet.len().checked_sub(1))?;
    let (stop, there) = (&mission.fleet[next], sky[mission.fleet[next].planet.id].position);
    let (from, since) = match next.checked_sub(1).map(|last| &mission.fleet[last]) {
        Some(last) => (sky[last.planet.id].position, last.at),
        None => (there + there.normalize_or(Vec2::X) * APPROACH_DISTANCE, 0.0),
    };
    let share = (now - since) / (stop.at - since).max(DT);
    Some((from.lerp(there, share.clamp(0.0, 1.0)), stop))
}

fn strip_worlds(
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for stop in &session.mission.fleet {
        let (planet, voyage) = (stop.planet.id, &progress.voyage);
        if voyage.state_of(planet) == WorldState::Open
            && voyage.seconds_left(stop, clock.now) <= 0.0
        {
            progress.voyage.stripped.insert(planet);
            events.write(SimEventKind::WorldStripped(planet).at(sky[planet]));
        }
    }
}
