//! What a path would collect, and what it would run into on the way.

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};
use tidewell_math::kepler::Motion;

use super::glean::{pieces_in_scoop, rings_at};
use super::{Debris, Ephemeris, FlybyPass, Path};
use crate::{Progress, SalvagePiece, Session};

/// Ticks between looks along the path.
const STRIDE: usize = 3;
/// An asteroid is flown in strides of this many ticks.
const ROCK_STRIDE: usize = 10;

/// What a ship would collect by coasting along a path.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct PathRewards {
    /// The pieces of salvage, each with the tick at which it is collected.
    pub pieces: Vec<(Tick, SalvagePiece)>,
    /// The water that is skimmed from rings, in tanks.
    pub water: f32,
    /// The flybys that have not been paid for yet.
    pub flybys: Vec<FlybyPass>,
    /// The tick of the last of these rewards, or the start of the path if there are none.
    pub last: Tick,
}

impl PathRewards {
    /// The rewards on `path`, up to the tick `until`.
    pub fn along(
        session: &Session,
        progress: &Progress,
        path: &Path,
        ephemeris: &Ephemeris,
        until: Tick,
    ) -> Self {
        let (mission, adrift) = (&session.mission, &progress.adrift);
        let flybys = FlybyPass::along(mission, progress, path, ephemeris, until);
        let last = flybys.iter().map(|it| it.nearest).fold(path.start(), Tick::max);
        let (mut path_rewards, mut skimmed) =
            (Self { flybys, last, ..default() }, adrift.skimmed.clone());
        for tick in path.ticks(STRIDE).take_while(|tick| *tick <= until) {
            let (at, place) = (path.at(tick).position, |body| ephemeris.position(body, tick));
            for piece in pieces_in_scoop(session, adrift, at, tick.seconds(), place) {
                if path_rewards.pieces.iter().all(|(_, had)| *had != piece) {
                    path_rewards.pieces.push((tick, piece));
                    path_rewards.last = path_rewards.last.max(tick);
                }
            }
            for (ice, holds) in rings_at(mission, at, place) {
                let had = skimmed.entry(ice).or_default();
                let portion =
                    (session.catalog.space.skim_rate * STRIDE as f32 * DT).min(holds - *had);
                if portion > 0.0 {
                    *had += portion;
                    path_rewards.water += portion;
                    path_rewards.last = path_rewards.last.max(tick);
                }
            }
        }
        path_rewards
    }

    /// The points that all of them earn together.
    pub fn points(&self, session: &Session) -> u32 {
        let values = &session.catalog.points;
        let flybys = self.flybys.iter().map(|it| it.points(session));
        let gleaned = [
            values.salvage.saturating_mul(self.pieces.len() as u32),
            (values.skim * self.water) as u32,
        ];
        flybys.chain(gleaned).fold(0, u32::saturating_add)
    }
}

impl Path {
    /// When it first comes too near a body's air or ground to be safe.
    pub fn first_danger(&self, ephemeris: &Ephemeris) -> Option<Tick> {
        self.ticks(STRIDE * 2)
            .find(|tick| ephemeris.sample_field(*tick, self.at(*tick).position).blocked)
    }

    /// When it first strikes an asteroid among `debris`, whose motions are those at its start.
    pub fn first_asteroid(
        &self,
        ephemeris: &Ephemeris,
        until: Tick,
        margin: f32,
        debris: impl Iterator<Item = (Debris, Motion)>,
    ) -> Option<Tick> {
        let seconds = ROCK_STRIDE as f32 * DT;
        let asteroids = debris.filter(|(it, _)| matches!(it, Debris::Asteroid { .. }));
        let strikes = asteroids.filter_map(|(asteroid, mut motion)| {
            let mut kick = seconds / 2.0;
            self.ticks(ROCK_STRIDE).take_while(|tick| *tick <= until).find(|tick| {
                // Leapfrog: the velocity is half a stride ahead.
                motion.velocity += ephemeris.sample_field(*tick, motion.position).gravity
                    * std::mem::replace(&mut kick, seconds);
                let gap = (self.at(*tick) - motion).nearest_within(seconds);
                motion.position += motion.velocity * seconds;
                gap < asteroid.radius() + margin
            })
        });
        strikes.min()
    }
}
