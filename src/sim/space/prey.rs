//! Where the enemies will be, for a slow throw or a lob to be aimed at.

use bevy::prelude::*;
use tidewell_math::clock::{Tick, ticks};

use super::mooring::mooring;
use super::{CoastingShip, Ephemeris};
use crate::Session;
use crate::combat::{Enemy, Origin};
use crate::physics::BodyMotionItem;

/// Only this many enemies are predicted, since each is flown tick by tick.
const MOST_PREDICTED: usize = 4;

/// Where one enemy will be at each of the coming ticks.
pub(super) struct EnemyForecast {
    pub origin: Origin,
    radius: f32,
    first: Tick,
    places: Vec<Vec2>,
}

impl EnemyForecast {
    /// The few that are nearest to `from`, over the `seconds` from `now`.
    pub fn nearest<'a, 'w, 's>(
        session: &Session,
        ephemeris: &mut Ephemeris,
        now: Tick,
        from: Vec2,
        seconds: f32,
        enemies: impl Iterator<Item = (&'a Enemy, BodyMotionItem<'w, 's>)>,
    ) -> Vec<Self> {
        let mut enemies: Vec<_> = enemies.map(|(enemy, body)| (enemy, body.motion())).collect();
        enemies.sort_by(|a, b| a.1.position.distance(from).total_cmp(&b.1.position.distance(from)));
        ephemeris.reach(now + ticks(seconds) + 1);
        let foreseen = enemies.into_iter().take(MOST_PREDICTED).map(|(enemy, motion)| {
            let mut coast = CoastingShip { tick: now, motion };
            let places = (0..=ticks(seconds)).map(|ahead| {
                mooring(&session.mission, enemy.origin, |body| {
                    ephemeris.position(body, now + ahead)
                })
                .unwrap_or_else(|| {
                    let place = coast.motion.position;
                    ephemeris.advance(&mut coast, Vec2::ZERO);
                    place
                })
            });
            Self {
                origin: enemy.origin,
                radius: session.catalog[enemy.kind].radius,
                first: now,
                places: places.collect(),
            }
        });
        foreseen.collect()
    }

    /// The distance from its edge to `point` at `tick`, in space units.
    pub fn gap(&self, tick: Tick, point: Vec2) -> f32 {
        self.places
            .get((tick - self.first) as usize)
            .map_or(f32::MAX, |it| it.distance(point) - self.radius)
    }
}
