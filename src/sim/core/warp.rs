//! Time warp: how many ticks a step runs.

use bevy::prelude::*;

use super::events::TickEvents;
use super::tick::{SimTick, TickPhase};
use super::{OrderedQuery, ShipCommand, SimEventKind};

/// The game seconds that pass in each of the player's while a burn is planned.
const PLANNING_PACE: f32 = 1.0 / 32.0;

/// Sets the warp from the players' commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WarpSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, change_warp.in_set(WarpSystems).in_set(TickPhase::Prepare));
}

/// How fast game time runs: faster under time warp, and slower in slow motion or while planning.
#[derive(Resource, Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Warp {
    /// How many ticks a step runs. It is a power of two.
    factor: u32,
    /// The greatest factor that is safe now.
    ceiling: u32,
    /// Whether time is slowed for planning a burn.
    is_crawling: bool,
    /// Whether time then stands still.
    is_stopped: bool,
    /// The pace that a moment in this tick has asked for, or 1.
    slowed: f32,
}

impl Default for Warp {
    fn default() -> Self {
        Self {
            factor: 1,
            ceiling: Self::FASTEST,
            is_crawling: false,
            is_stopped: false,
            slowed: 1.0,
        }
    }
}

impl Warp {
    /// The most ticks that a step can run.
    pub const FASTEST: u32 = 32;

    /// How many ticks a step runs, from 1 to [`Self::FASTEST`]. It is 1 in slow motion too.
    pub fn factor(&self) -> u32 {
        self.factor
    }

    /// Game seconds for each of the player's.
    pub fn pace(&self) -> f32 {
        match (self.is_crawling, self.is_stopped) {
            (true, true) => 0.0,
            (true, false) => PLANNING_PACE,
            (false, _) => self.factor as f32 * self.slowed,
        }
    }

    /// Returns whether time is slowed for planning a burn.
    pub(crate) fn is_crawling(&self) -> bool {
        self.is_crawling
    }

    /// Shows this tick over 2 to the power `halvings` steps.
    pub(crate) fn slow(&mut self, halvings: u32) {
        self.allow(1);
        self.slowed = self.slowed.min(1.0 / (1 << halvings) as f32);
    }

    /// Starts or stops the slow time in which a burn is planned. If that `is_stopped`, no time passes at all.
    pub(crate) fn crawl(&mut self, is_crawling: bool, is_stopped: bool) {
        self.is_stopped = is_stopped;
        self.is_crawling = is_crawling;
        if is_crawling {
            self.factor = 1;
        }
    }

    /// Sets how fast it is safe to go, and slows to that at once.
    pub(crate) fn allow(&mut self, factor: u32) {
        self.ceiling = 1 << factor.clamp(1, Self::FASTEST).ilog2();
        self.factor = self.factor.min(self.ceiling);
    }
}

fn change_warp(
    players: OrderedQuery<&ShipCommand>,
    mut warp: ResMut<Warp>,
    mut events: ResMut<TickEvents>,
) {
    warp.slowed = 1.0;
    let wanted = match (players.iter().any(|it| it.warp_up), players.iter().any(|it| it.warp_down))
    {
        (true, false) => warp.factor * 2,
        (false, true) => warp.factor / 2,
        _ => return,
    };
    let factor = wanted.clamp(1, warp.ceiling);
    if factor != warp.factor {
        warp.factor = factor;
        events.write(SimEventKind::WarpChanged.at_rest(Vec2::ZERO));
    }
}
