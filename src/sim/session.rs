//! The mission being played, its clock and its random numbers.

use std::sync::Arc;

use bevy::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use tidewell_content::{Catalog, Mission, StarSystem, Tuning};
use tidewell_math::clock::Tick;

/// Exists for as long as a mission does.
#[derive(Resource, Clone)]
pub struct Session {
    pub mission: Arc<Mission>,
    pub catalog: Arc<Catalog>,
    pub seed: u64,
    /// How many retries there are, if they are counted.
    pub spares: Option<u32>,
}

impl Session {
    pub fn allows_retry(&self, stats: &super::RunStats) -> bool {
        self.spares.is_none_or(|spares| stats.retries < spares)
    }

    pub fn tuning(&self) -> &Tuning {
        &self.catalog.tuning
    }

    pub fn system(&self) -> &StarSystem {
        &self.mission.system
    }
}

#[derive(Resource, Clone, Copy, Default)]
pub struct Clock {
    pub now: Tick,
    /// When the latest step began. The picture runs from there to `now`.
    pub(super) step_start: Tick,
    /// The share of that which the picture has yet to show, as this step begins and as it ends. While
    /// time crawls, one tick is shown over many steps.
    pub(super) unshown: (f32, f32),
}

impl Clock {
    pub(super) fn at(now: Tick) -> Self {
        Self { now, step_start: now, unshown: (0.0, 0.0) }
    }

    /// How far the picture is from the last poses to the latest, `share` of the way through this step.
    pub fn shown(&self, share: f32) -> f32 {
        1.0 - self.unshown.0.lerp(self.unshown.1, share)
    }

    /// The game time there, in seconds.
    pub fn seconds_at(&self, share: f32) -> f64 {
        self.step_start.seconds().lerp(self.now.seconds(), self.shown(share).into())
    }
}

/// Chance that affects play. Anything only seen or heard draws its own numbers.
#[derive(Resource, Deref, DerefMut)]
pub struct SimRng(Pcg32);

impl SimRng {
    /// Reseeded at each checkpoint, so that a retry meets the same sea.
    pub(super) fn new(seed: u64, tick: Tick) -> Self {
        Self(Pcg32::seed_from_u64(seed ^ (u64::from(tick.0) << 32)))
    }
}
