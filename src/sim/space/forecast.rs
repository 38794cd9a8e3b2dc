//! Keeps the predicted path true at a fixed cost each tick.
//!
//! While the ship coasts along it, the path only grows at its far end. Once the ship leaves it, a
//! draft is flown from the new motion, over several ticks if it is long, and then takes its place.

use bevy::prelude::*;

use super::{Coast, Ephemeris, Path};
use crate::math::clock::{Tick, ticks};
use crate::math::kepler::ClosedOrbit;
use crate::math::rails::BodyId;
use crate::sim::{Clock, Kinetics, Session, Ship, Sky};

/// Steps of flight predicted in one tick.
const BUDGET: u32 = 3000;
/// The longest path, in seconds.
pub const LONGEST: f32 = 600.0;
/// The ship is still on the path within these, in space units and space units a second.
const POSITION_SLACK: f32 = 0.05;
const VELOCITY_SLACK: f32 = 0.004;

#[derive(Resource)]
pub struct Forecast {
    pub path: Path,
    /// The body that the ship is in orbit round, or passing.
    pub frame: BodyId,
    /// The ship's orbit, if it stays with that body.
    pub orbit: Option<ClosedOrbit>,
    draft: Option<Path>,
}

impl Forecast {
    pub fn new(session: &Session, sky: &Sky, ephemeris: &mut Ephemeris, ship: Coast) -> Self {
        let mut forecast =
            Self { path: Path::from(ship), frame: BodyId::default(), orbit: None, draft: None };
        forecast.follow(session, sky, ephemeris, ship);
        forecast
    }

    /// Whether the path is the one that the ship is on now, not one from a moment ago.
    pub fn is_settled(&self) -> bool {
        self.draft.is_none()
    }

    pub fn follow(&mut self, session: &Session, sky: &Sky, ephemeris: &mut Ephemeris, ship: Coast) {
        let system = session.system();
        self.frame = sky.dominant(system, ship.motion.position);
        self.orbit = ClosedOrbit::of(ship.motion - sky[self.frame], system.mu(self.frame))
            .filter(|orbit| orbit.far < system.rails.hill_radius(self.frame));
        let horizon: Tick =
            ship.tick + ticks(self.orbit.map_or(LONGEST, |orbit| orbit.period.min(LONGEST)));

        if let Some(draft) = &mut self.draft {
            if draft.extend(ephemeris, horizon, BUDGET) {
                std::mem::swap(&mut self.path, draft);
                self.draft = (!self.holds(ship)).then(|| Path::from(ship));
            }
        } else if self.holds(ship) {
            self.path.extend(ephemeris, horizon, BUDGET);
        } else {
            let mut draft = Path::from(ship);
            if draft.extend(ephemeris, horizon, BUDGET) {
                self.path = draft;
            } else {
                self.draft = Some(draft);
            }
        }
        self.path.drop_before(ship.tick);
    }

    fn holds(&self, ship: Coast) -> bool {
        let error = self.path.at(ship.tick) - ship.motion;
        ship.tick <= self.path.last().tick
            && error.position.length() < POSITION_SLACK
            && error.velocity.length() < VELOCITY_SLACK
    }
}

pub(super) fn update(
    session: Res<Session>,
    clock: Res<Clock>,
    sky: Res<Sky>,
    ship: Single<Kinetics, With<Ship>>,
    mut ephemeris: ResMut<Ephemeris>,
    mut forecast: ResMut<Forecast>,
) {
    forecast.follow(
        &session,
        &sky,
        &mut ephemeris,
        Coast { tick: clock.now, motion: ship.motion() },
    );
}
