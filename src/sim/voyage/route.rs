//! The way that a voyage has gone, for its last page and its log.

use super::{Voyage, VoyageSystems};
use crate::tick::SimTick;
use crate::{Clock, Progress, Ships, in_space};
use bevy::app::App;
use bevy::math::Vec2;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::{Mission, StableId};
use tidewell_math::rails::BodyId;

/// Ticks between two points of a track.
const TICKS_PER_POINT: u32 = 150;
/// The most points in one system's track. A longer one is thinned.
const MOST_POINTS: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, extend_track.in_set(VoyageSystems::Route).run_if(in_space));
}

/// The way flown in one star system. Positions are in whole space units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[serde(default)]
pub struct SystemRoute {
    /// The body at its centre.
    pub centre: StableId,
    /// Each dive, in order.
    pub stops: Vec<Stop>,
    /// Points that the ship flew through, in order.
    pub track: Vec<[i32; 2]>,
}

/// One dive of a voyage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[serde(default)]
pub struct Stop {
    /// The world that was dived.
    pub world: StableId,
    /// Its ocean.
    pub ocean: StableId,
    /// Where it was.
    pub at: [i32; 2],
    /// Whether the ship came before the fleet, and for the first time.
    pub was_first: bool,
}

impl SystemRoute {
    /// How many of its worlds were reached before the fleet.
    pub fn worlds_reached(&self) -> u32 {
        self.stops.iter().filter(|stop| stop.was_first).count() as u32
    }
}

impl Voyage {
    /// Begins the route of `mission`, which is the next system.
    pub(crate) fn enter(&mut self, mission: &Mission) {
        self.route.push(SystemRoute {
            centre: StableId::new(&mission.system.bodies[0].name),
            ..default()
        });
    }

    /// Notes a plunge into the sea of `planet`, which is at `position`.
    pub(crate) fn note_plunge(&mut self, mission: &Mission, planet: BodyId, position: Vec2) {
        let stop = Stop {
            world: StableId::new(&mission.system[planet].name),
            ocean: StableId::new(&mission.sea(planet).ocean.name),
            at: position.as_ivec2().into(),
            was_first: !self.is_spent(planet),
        };
        if let Some(route) = self.route.last_mut() {
            route.track.push(stop.at);
            route.stops.push(stop);
        }
    }
}

fn extend_track(clock: Res<Clock>, ships: Ships, mut progress: ResMut<Progress>) {
    if clock.now.0 % TICKS_PER_POINT == 1
        && let Some(ship) = ships.iter().next()
        && let Some(route) = progress.voyage.route.last_mut()
    {
        if route.track.len() >= MOST_POINTS {
            route.track = route.track.iter().copied().step_by(2).collect();
        }
        route.track.push(ship.motion.position.as_ivec2().into());
    }
}
