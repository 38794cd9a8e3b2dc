//! One species' school: where its fish are, and one tick of their swimming.

mod grid;
mod neighbours;
mod steer;
mod surroundings;
#[cfg(test)]
mod tests;

use bevy::math::Vec2;
use fearless_simd::{Level, dispatch};
use serde::Deserialize;

use self::grid::Grid;
use self::neighbours::WINDOW;
pub use self::surroundings::{KNOTS, Lure, Stimulus, Surroundings};

/// Fish are steered this many at a time, in loops that the compiler turns into vector code.
const BLOCK: usize = 64;
/// Where the padding fish sit: too far away to be anyone's neighbour.
const NOWHERE: f32 = 1e9;

/// How a species swims. Lengths are in sea units and times in seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Temperament {
    pub cruise_speed: f32,
    /// The speed of a terrified fish.
    pub burst_speed: f32,
    /// Neighbours closer than this push a fish away.
    pub spacing: f32,
    /// Neighbours farther than this are not noticed.
    pub sight: f32,
    /// How fast a fish takes up its neighbours' velocity, per second.
    pub alignment: f32,
    /// The pull toward neighbours, per second squared.
    pub cohesion: f32,
    /// How strongly danger frightens it: 0 for a hunter, 1 for prey.
    pub timidity: f32,
}

impl Default for Temperament {
    fn default() -> Self {
        Self {
            cruise_speed: 70.0,
            burst_speed: 270.0,
            spacing: 13.0,
            sight: 24.0,
            alignment: 4.0,
            cohesion: 2.0,
            timidity: 1.0,
        }
    }
}

/// A fish's number within its school, which it keeps for life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FishId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fish {
    pub id: FishId,
    pub position: Vec2,
    pub velocity: Vec2,
    /// From 0, calm, to 1.
    pub fear: f32,
    /// Seconds for which it will still follow the caller.
    pub called: f32,
}

/// The fish in grid order, a column for each field, padded so that every block has a full window
/// of neighbours on both sides.
#[derive(Clone, Debug, Default)]
struct Columns {
    x: Vec<f32>,
    y: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    fear: Vec<f32>,
    called: Vec<f32>,
    id: Vec<FishId>,
}

impl Columns {
    fn gather(&mut self, fish: &[Fish], order: &[u32]) {
        let padded = fish.len().next_multiple_of(BLOCK) + 2 * WINDOW;
        let Self { x, y, vx, vy, fear, called, id } = self;
        for column in [&mut *x, y, vx, vy, fear, called] {
            column.resize(padded, 0.0);
        }
        id.resize(padded, FishId::default());
        x[..WINDOW].fill(NOWHERE);
        x[WINDOW + fish.len()..].fill(NOWHERE);
        for (slot, index) in (WINDOW..).zip(order) {
            let fish = &fish[*index as usize];
            (x[slot], y[slot]) = fish.position.into();
            (vx[slot], vy[slot]) = fish.velocity.into();
            (fear[slot], called[slot], id[slot]) = (fish.fear, fish.called, fish.id);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Flock {
    /// In no lasting order: every step rearranges them.
    pub fish: Vec<Fish>,
    grid: Grid,
    columns: Columns,
    steps: u32,
}

impl Flock {
    pub fn new(fish: Vec<Fish>) -> Self {
        Self { fish, ..Self::default() }
    }

    /// Advances every fish by one tick.
    pub fn step(&mut self, temperament: &Temperament, around: &Surroundings) {
        self.steps = self.steps.wrapping_add(1);
        let order = self.grid.sort(&self.fish, temperament.sight, self.steps);
        self.columns.gather(&self.fish, order);
        let Self { fish, columns, steps, .. } = self;
        // Compiled once for each width of vector, of which the widest that works here is run.
        dispatch!(Level::new(), _simd => steer::all(columns, temperament, around, *steps, fish));
    }
}
