//! One species' school: where its fish are, and one tick of their swimming.

mod grid;
mod lanes;
mod neighbours;

mod steer;
mod surroundings;
mod temperament;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use bevy::math::{Rect, Vec2};
use fearless_simd::{Level, dispatch};

use self::grid::Grid;
use self::neighbours::THRONG;
pub use self::surroundings::{KNOTS, Lure, Stimulus, Surroundings};
pub use self::temperament::Temperament;
use super::workers::Workers;

/// Fish are steered this many at a time, in loops that the compiler turns into vector code.
const BLOCK: usize = 64;
/// Blocks in one thread's share of a large school. A smaller job costs more to hand over.
const BLOCKS_PER_JOB: usize = 64;
/// Where the padding fish sit: too far away to be anyone's neighbour.
const PADDING_POSITION: f32 = 1e9;

/// A fish's number within its school, which it keeps for life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct FishId(pub u32);

/// One fish of a school.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fish {
    /// Which fish of its school this is.
    pub id: FishId,
    /// Where it is, in sea units.
    pub position: Vec2,
    /// Its velocity through the water, in sea units a second. Currents add to it.
    pub velocity: Vec2,
    /// How frightened it is, from 0 (calm) to 1.
    pub fear: f32,
    /// The seconds left for which it will not answer a ping.
    pub deaf: f32,
}

/// The fish in grid order, a column for each field, padded so that every block has a full throng
/// of neighbours on both sides.
#[derive(Default)]
struct Columns {
    x: Vec<f32>,
    y: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    fear: Vec<f32>,
    deaf: Vec<f32>,
    id: Vec<FishId>,
}

impl Columns {
    #[inline(always)]
    fn gather(&mut self, fish: &[Fish], order: &[u32]) {
        let padded = fish.len().next_multiple_of(BLOCK) + 2 * THRONG;
        let Self { x, y, vx, vy, fear, deaf, id } = self;
        for column in [&mut *x, y, vx, vy, fear, deaf] {
            grow(column, padded);
        }
        grow(id, padded);
        x[..THRONG].fill(PADDING_POSITION);
        x[THRONG + fish.len()..padded].fill(PADDING_POSITION);

        // Slices of one known length spare the loop its bounds checks.
        let [x, y, vx, vy, fear, deaf] =
            [x, y, vx, vy, fear, deaf].map(|column| &mut column[THRONG..][..order.len()]);
        let id = &mut id[THRONG..][..order.len()];
        for (slot, index) in order.iter().enumerate() {
            let fish = &fish[*index as usize];
            (x[slot], y[slot]) = fish.position.into();
            (vx[slot], vy[slot]) = fish.velocity.into();
            (fear[slot], deaf[slot], id[slot]) = (fish.fear, fish.deaf, fish.id);
        }
    }
}

/// It never shrinks, or a large school after a small one would have to clear it all again.
fn grow<T: Clone + Default>(scratch: &mut Vec<T>, length: usize) {
    scratch.resize(length.max(scratch.len()), T::default());
}

thread_local! {
    /// The working memory of a step. Every school on a thread uses the same, so it stays in that
    /// core's cache.
    static SCRATCH: Cell<(Grid, Columns)> = Cell::default();
}

/// The fish of one school, which steer by their neighbours.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect), reflect(opaque))]
pub struct Flock {
    /// The fish, in no lasting order: every step rearranges them.
    fish: Vec<Fish>,
    /// A rectangle round each block of `fish` as the last step left it, so that a search skips most
    /// blocks.
    bounds: Vec<Rect>,
    steps: u32,
}

impl Flock {
    /// Makes a school of these fish. Searches find them only after the first step.
    pub fn new(fish: Vec<Fish>) -> Self {
        Self { fish, ..Self::default() }
    }

    /// Every fish, in an order that changes with each step.
    pub fn fish(&self) -> &[Fish] {
        &self.fish
    }

    /// Adds a fish. Searches are sure to find it only after the next step.
    pub fn add(&mut self, fish: Fish) {
        self.fish.push(fish);
    }

    /// Roughly the middle of the school, or `None` if it has no fish.
    pub fn centre(&self) -> Option<Vec2> {
        let middles = self.fish.iter().step_by(self.fish.len() / BLOCK + 1);
        let count = middles.len() as f32;
        middles.map(|fish| fish.position / count).reduce(|sum, share| sum + share)
    }

    /// The fish that are less than `radius` sea units from `centre`. It may miss a few if fish were
    /// added or taken out since the last step.
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Fish> {
        (self.fish.chunks(BLOCK).zip(&self.bounds))
            .filter(move |(_, bounds)| bounds.inflate(radius).contains(centre))
            .flat_map(|(block, _)| block)
            .filter(move |fish| fish.position.distance_squared(centre) < radius * radius)
    }

    /// Takes out a fish near `centre` that `wanted` accepts.
    pub fn take(
        &mut self,
        centre: Vec2,
        radius: f32,
        wanted: impl Fn(&Fish) -> bool,
    ) -> Option<Fish> {
        let found = self.near(centre, radius).find(|fish| wanted(fish))?;
        Some(self.fish.swap_remove(self.fish.element_offset(found)?))
    }

    /// Takes out up to `most` of the fish near `centre` that `wanted` accepts.
    pub fn take_several(
        &mut self,
        centre: Vec2,
        radius: f32,
        most: usize,
        wanted: impl Fn(&Fish) -> bool,
    ) -> Vec<Fish> {
        if !self.near(centre, radius).any(&wanted) {
            return Vec::new();
        }
        let is_taken = |fish: &mut Fish| {
            fish.position.distance_squared(centre) < radius * radius && wanted(fish)
        };
        self.fish.extract_if(.., is_taken).take(most).collect()
    }

    /// Takes out up to `count`, wherever they are.
    pub fn take_any(&mut self, count: usize) -> impl Iterator<Item = Fish> {
        self.fish.drain(self.fish.len().saturating_sub(count)..)
    }

    /// Advances every fish by one tick.
    pub fn step(&mut self, temperament: &Temperament, around: &Surroundings, workers: &Workers) {
        self.step_at(Level::new(), temperament, around, workers);
    }

    /// The kernel is compiled once for each width of vector, and `level` picks one.
    fn step_at(
        &mut self,
        level: Level,
        temperament: &Temperament,
        around: &Surroundings,
        workers: &Workers,
    ) {
        self.steps = self.steps.wrapping_add(1);
        if self.fish.is_empty() {
            return self.bounds.clear();
        }
        let Self { fish, bounds, steps } = self;
        // Taken out, because a thread that waits for others may step another school meanwhile.
        let mut scratch = SCRATCH.take();
        let (grid, columns) = &mut scratch;
        bounds.resize(fish.len().div_ceil(BLOCK), Rect::EMPTY);
        dispatch!(level, simd => columns.gather(fish, grid.sort(simd, fish, temperament.sight, *steps)));

        let workers = if bounds.len() < 2 * BLOCKS_PER_JOB { &Workers::ALONE } else { workers };
        let jobs = fish
            .chunks_mut(BLOCK * BLOCKS_PER_JOB)
            .zip(bounds.chunks_mut(BLOCKS_PER_JOB))
            .enumerate();
        let tick =
            steer::StepInputs { columns, temperament, around, bands: grid.bands, step: *steps };
        workers.each(jobs, |(job, (fish, bounds))| {
            dispatch!(level, simd => tick.steer(simd, job * BLOCKS_PER_JOB * BLOCK, fish, bounds));
        });
        SCRATCH.set(scratch);
    }
}
