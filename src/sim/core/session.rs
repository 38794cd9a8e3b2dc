//! The mission being played, its clock and its random numbers.

use std::sync::Arc;

use bevy::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use tidewell_content::{Catalog, Mission, SpeciesId, StarSystem, Tuning, UpgradeId};
use tidewell_math::clock::Tick;

/// What is being played. This resource exists for as long as a mission does.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Session {
    /// The mission, checked and compiled.
    pub mission: Arc<Mission>,
    /// The game's data: its tuning, enemies, species and weapons.
    pub catalog: Arc<Catalog>,
    /// The upgrades that each player begins with.
    pub upgrades: Vec<UpgradeId>,
    /// The seed of all the chance in the run.
    pub seed: u64,
    /// How many retries there are, if they are counted.
    pub spares: Option<u32>,
}

impl Session {
    /// Whether a retry is left, which it always is if they are not counted.
    pub fn allows_retry(&self, stats: &super::RunStats) -> bool {
        self.spares.is_none_or(|spares| stats.retries < spares)
    }

    /// Whether a full escort lets other fish go when `species` is called. In a voyage it lets none go
    /// for common fish, since prized ones are what the player buys with, and never grow back.
    pub fn makes_way_for(&self, species: SpeciesId) -> bool {
        !self.mission.is_voyage() || self.catalog[species].is_prized()
    }

    /// The numbers that set how the ship handles, before any player's `Modifiers`.
    pub fn tuning(&self) -> &Tuning {
        &self.catalog.tuning
    }

    /// The mission's star system.
    pub fn system(&self) -> &StarSystem {
        &self.mission.system
    }
}

/// The mission's game time, and how much of it the picture has shown.
#[derive(Resource, Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Clock {
    /// The tick that the simulation has reached.
    pub now: Tick,
    /// When the latest step began. The picture runs from there to `now`.
    pub(crate) step_start: Tick,
    /// How much of the way from `step_start` to `now` the picture has yet to show.
    pub(crate) unshown: Unshown,
}

/// The share of the latest tick that the picture has yet to show, from 0 to 1. In slow motion, one
/// tick is shown over many steps.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(crate) struct Unshown {
    /// The share that is left when this step begins.
    pub at_step_start: f32,
    /// The share that is left when this step ends. The next step runs a tick only if it is zero.
    pub at_step_end: f32,
}

impl Clock {
    /// Returns a clock that reads `now`, with its step starting at that same tick.
    pub(crate) fn at(now: Tick) -> Self {
        Self { now, step_start: now, unshown: Unshown::default() }
    }

    /// How far the picture is from the previous poses to the latest, from 0 to 1, when it is
    /// `share` of the way through this step.
    pub fn shown(&self, share: f32) -> f32 {
        1.0 - self.unshown.at_step_start.lerp(self.unshown.at_step_end, share)
    }

    /// The game time that the picture shows when it is `share` of the way through this step, in
    /// seconds.
    pub fn seconds_at(&self, share: f32) -> f64 {
        self.step_start.seconds().lerp(self.now.seconds(), self.shown(share).into())
    }
}

/// Chance that affects play. Anything only seen or heard draws its own numbers.
#[derive(Resource, Clone, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct SimRng(Pcg32);

impl SimRng {
    /// Reseeded at each checkpoint, so that a retry meets the same sea.
    pub(crate) fn new(seed: u64, tick: Tick) -> Self {
        Self(Pcg32::seed_from_u64(seed ^ (u64::from(tick.0) << 32)))
    }
}
