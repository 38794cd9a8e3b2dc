//! Keeps the predicted path true at a fixed cost each tick.
//!
//! While the ship coasts along it, the path only grows at its far end. Once the ship leaves it, a
//! draft is flown from the new motion, over several ticks if it is long, and then takes its place.

use bevy::prelude::*;
use tidewell_content::{BodyKind, Mission};
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::kepler::ClosedOrbit;
use tidewell_math::rails::BodyId;

use super::{CentreOfMass, CoastingShip, Ephemeris, Path};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{BodyPositions, Clock, FlownBy, OrderedQuery, Session};

/// Steps of flight predicted in one tick.
const BUDGET: u32 = 3000;
/// A draft is shown after this many ticks even if it is not whole, and then grows.
const LONGEST_DRAFT: u32 = 12;
/// Rows of the ephemeris worked out ahead in a tick with nothing else to do.
const IDLE_ROWS: u32 = 100;
/// The longest path, in seconds.
pub const LONGEST_PATH_SECONDS: f32 = 600.0;
/// The longest path in a voyage, in seconds. The fleet would not wait for a longer one.
const LONGEST_VOYAGE_PATH_SECONDS: f32 = 75.0;
/// The ship is still on the path within this many space units of it.
const POSITION_SLACK: f32 = 0.05;
/// The ship is still on the path if its velocity is within this many space units a second.
const VELOCITY_SLACK: f32 = 0.004;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, update_forecasts.in_set(SpaceSystems::PredictPath));
}

/// Where a player's ship will go if it coasts.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Forecast {
    /// The predicted path, from the current tick on.
    pub path: Path,
    /// The body that the ship is in orbit round, or passing.
    pub frame: BodyId,
    /// The ship's orbit, if it stays with that body.
    pub orbit: Option<ClosedOrbit>,
    /// A new path that is being flown to replace `path`, which the ship has left.
    draft: Option<Path>,
    /// Whether `path` is whole and the ship is on it.
    complete: bool,
}

impl Forecast {
    /// Starts a forecast for `ship`. A long path is not whole until it has been followed for a
    /// while.
    pub fn new(
        session: &Session,
        sky: &BodyPositions,
        ephemeris: &mut Ephemeris,
        ship: CoastingShip,
    ) -> Self {
        let mut forecast = Self {
            path: Path::from(ship),
            frame: BodyId::default(),
            orbit: None,
            draft: None,
            complete: false,
        };
        forecast.follow(session, sky, ephemeris, ship);
        forecast
    }

    /// The forecast for a `path` that has been flown to the end of a burn, and the tick that it
    /// should grow to.
    pub(super) fn after_burn(session: &Session, coasting: &Self, path: Path) -> (Self, Tick) {
        let (system, cutoff) = (session.system(), path.last());
        let (frame, orbit, horizon) = frame_and_horizon(
            &session.mission,
            &BodyPositions::at(system, cutoff.tick.seconds()),
            cutoff,
        );
        let orbit = orbit.filter(|_| frame == coasting.frame);
        (Self { path, frame: coasting.frame, orbit, draft: None, complete: false }, horizon)
    }

    /// Whether the path is whole, and the one that the ship is on now, not one from a moment ago.
    pub fn is_settled(&self) -> bool {
        self.complete
    }

    /// Does one tick's work of keeping the path true to `ship`.
    pub fn follow(
        &mut self,
        session: &Session,
        sky: &BodyPositions,
        ephemeris: &mut Ephemeris,
        ship: CoastingShip,
    ) {
        let (frame, orbit, horizon) = frame_and_horizon(&session.mission, sky, ship);
        self.frame = frame;
        self.orbit = orbit;

        if self.draft.is_none() && !self.holds(ship) {
            self.draft = Some(Path::from(ship));
        }
        self.complete =
            self.draft.as_mut().unwrap_or(&mut self.path).extend(ephemeris, horizon, BUDGET);
        if let Some(draft) =
            self.draft.take_if(|draft| self.complete || ship.tick - draft.start() >= LONGEST_DRAFT)
        {
            self.path = draft;
        }
        self.complete &= self.holds(ship);
        if self.complete {
            // So that the first long path does not have to wait for the table.
            ephemeris.reach(
                (ephemeris.horizon() + IDLE_ROWS)
                    .min(ship.tick + ticks(longest_path_seconds(&session.mission))),
            );
        }
        self.path.drop_before(ship.tick);
    }

    /// Whether `ship` is still on the path.
    pub(super) fn holds(&self, ship: CoastingShip) -> bool {
        let error = self.path.at(ship.tick) - ship.motion;
        ship.tick <= self.path.last().tick
            && error.position.length() < POSITION_SLACK
            && error.velocity.length() < VELOCITY_SLACK
    }
}

/// How far ahead a path is predicted in `mission`, in seconds.
pub(super) fn longest_path_seconds(mission: &Mission) -> f32 {
    if mission.is_voyage() { LONGEST_VOYAGE_PATH_SECONDS } else { LONGEST_PATH_SECONDS }
}

/// The body that the ship is at, its orbit if it stays there, and how far ahead its path is drawn.
fn frame_and_horizon(
    mission: &Mission,
    sky: &BodyPositions,
    ship: CoastingShip,
) -> (BodyId, Option<ClosedOrbit>, Tick) {
    let (system, frame) = (&mission.system, sky.dominant(&mission.system, ship.motion.position));
    let orbit_round = |body| {
        ClosedOrbit::of(ship.motion - sky[body], system.mu(body))
            .filter(|orbit| orbit.far < system.rails.hill_radius(body))
    };
    // While it passes a moon, two laps of the planet are enough: more would be a tangle.
    let outer = system
        .rails
        .parent(frame)
        .filter(|it| system[*it].kind == BodyKind::Planet)
        .and_then(orbit_round);
    let orbit = orbit_round(frame);
    let seconds = orbit.map(|it| it.period).or(outer.map(|it| it.period * 2.0));
    let longest = longest_path_seconds(mission);
    (frame, orbit, ship.tick + ticks(seconds.map_or(longest, |it| it.min(longest))))
}

fn update_forecasts(
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    ships: OrderedQuery<(&FlownBy, CentreOfMass)>,
    mut players: OrderedQuery<&mut Forecast>,
    mut ephemeris: ResMut<Ephemeris>,
) -> Result {
    for (FlownBy(player), flown) in &ships {
        let coast = CoastingShip { tick: clock.now, motion: flown.motion() };
        players.get_mut(*player)?.follow(&session, &sky, &mut ephemeris, coast);
    }
    Ok(())
}
