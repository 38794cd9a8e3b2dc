//! Time warp: how many ticks a step runs.

use bevy::prelude::*;

use super::{OrderedQuery, ShipCommand, SimEventKind};
use crate::events::TickEvents;
use crate::staging::HoldShipsSystems;
use crate::tick::{SimTick, TickPhase};

/// The pace of time while a burn is planned.
const CRAWL: f32 = 1.0 / 32.0;

/// Sets the warp from the players' commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WarpSystems;

pub(super) fn plugin(app: &mut App) {
    // A player who is held by a scene cannot change the warp.
    app.add_systems(
        SimTick,
        obey.in_set(WarpSystems).in_set(TickPhase::Prepare).after(HoldShipsSystems),
    );
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct Warp {
    factor: u32,
    ceiling: u32,
    is_crawling: bool,
    /// The pace that a moment in this tick has asked for, or 1.
    slowed: f32,
}

impl Default for Warp {
    fn default() -> Self {
        Self { factor: 1, ceiling: Self::FASTEST, is_crawling: false, slowed: 1.0 }
    }
}

impl Warp {
    pub const FASTEST: u32 = 32;

    pub fn factor(&self) -> u32 {
        self.factor
    }

    /// Game seconds for each of the player's.
    pub fn pace(&self) -> f32 {
        if self.is_crawling { CRAWL } else { self.factor as f32 * self.slowed }
    }

    pub(super) fn is_crawling(&self) -> bool {
        self.is_crawling
    }

    /// Shows this tick over 2 to the power `halvings` steps.
    pub(super) fn slow(&mut self, halvings: u32) {
        self.allow(1);
        self.slowed = self.slowed.min(1.0 / (1 << halvings) as f32);
    }

    pub(super) fn crawl(&mut self, is_crawling: bool) {
        self.is_crawling = is_crawling;
        if is_crawling {
            self.factor = 1;
        }
    }

    /// Sets how fast it is safe to go, and slows to that at once.
    pub(super) fn allow(&mut self, factor: u32) {
        self.ceiling = 1 << factor.clamp(1, Self::FASTEST).ilog2();
        self.factor = self.factor.min(self.ceiling);
    }
}

fn obey(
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
