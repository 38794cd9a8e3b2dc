//! Which of a voyage's worlds the pilot makes for next. It goes by the chart, as a player does: how
//! far each is, and how long it has left.

use crate::pilot::Picks;
use bevy::prelude::*;
use tidewell_content::FleetStop;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::noise::unit;
use tidewell_math::rails::BodyId;
use tidewell_sim::voyage::Voyage;
use tidewell_sim::{BodyPositions, Session};

/// The seconds that it allows for turning and for getting up to speed.
const OVERHEAD_SECONDS: f32 = 9.0;
/// What a world gains in worth for each 1 of danger, to a ship that is sound enough to risk that.
const WORTH_OF_DANGER: f32 = 0.1;
/// With less hull than this, it counts danger against a world.
const SOUND_HULL: f32 = 0.55;
/// What each second to spare is worth, as a share of a world.
const WORTH_OF_SECOND: f32 = 0.002;

/// A place and a time from which the ship sets out.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    pub position: Vec2,
    pub tick: Tick,
}

/// All that the choice of a world depends on.
pub(super) struct Itinerary<'a> {
    pub session: &'a Session,
    pub voyage: &'a Voyage,
    /// The speed that it expects to average, in space units a second.
    pub speed: f32,
    /// The seconds that a dive gives the fleet.
    pub dive_seconds: f32,
    pub hull: f32,
}

impl Itinerary<'_> {
    /// When the ship would get to `stop`, and where that is then, if it is there before the fleet.
    fn arrival(&self, from: Departure, stop: &FleetStop) -> Option<Departure> {
        let place = |tick: Tick| {
            BodyPositions::at(self.session.system(), tick.seconds())[stop.planet.id].position
        };
        let after = |tick| {
            from.tick + ticks(OVERHEAD_SECONDS + from.position.distance(place(tick)) / self.speed)
        };
        // The world moves while the ship flies, so the guess is made twice.
        let tick = after(after(from.tick));
        (self.voyage.seconds_left(stop, tick) > 0.0)
            .then(|| Departure { position: place(tick), tick })
    }

    /// The worth of the best order in which to take the worlds that are `left`, and its first.
    fn best_order(&self, from: Departure, left: &[&FleetStop]) -> (f32, Option<BodyId>) {
        let risk = if self.hull > SOUND_HULL { WORTH_OF_DANGER } else { -WORTH_OF_DANGER };
        let orders = left.iter().filter_map(|stop| {
            let there = self.arrival(from, stop)?;
            let worth = 1.0
                + risk * stop.danger as f32
                + WORTH_OF_SECOND * self.voyage.seconds_left(stop, there.tick).min(10.0);
            let rest: Vec<_> =
                left.iter().copied().filter(|other| other.planet != stop.planet).collect();
            let onward = Departure { tick: there.tick + ticks(self.dive_seconds), ..there };
            let is_last = Some(stop.planet.id) == self.session.mission.flagship_world();
            Some((
                worth + if is_last { 0.0 } else { self.best_order(onward, &rest).0 },
                Some(stop.planet.id),
            ))
        });
        orders.max_by(|(a, _), (b, _)| a.total_cmp(b)).unwrap_or((0.0, None))
    }

    /// The world to make for, of those that are not `ruled_out`. With none in reach, it is the flagship's.
    pub fn next_world(
        &self,
        from: Departure,
        picks: Picks,
        ruled_out: &[BodyId],
    ) -> Option<BodyId> {
        let mission = &self.session.mission;
        let left = self
            .voyage
            .worlds_to_visit(mission)
            .filter(|stop| !ruled_out.contains(&stop.planet.id));
        let chosen = match picks {
            Picks::Good => self.best_order(from, &Vec::from_iter(left)).1,
            Picks::Random => {
                let in_reach = left
                    .filter(|stop| self.arrival(from, stop).is_some())
                    .map(|stop| stop.planet.id);
                let lot = |planet: &BodyId| unit(planet.0 as u32, self.session.seed as u32);
                in_reach
                    .filter(|planet| Some(*planet) != mission.flagship_world())
                    .max_by(|a, b| lot(a).total_cmp(&lot(b)))
            }
        };
        chosen.or(mission.flagship_world())
    }
}
