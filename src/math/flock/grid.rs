//! Orders fish on a grid so that neighbours in the sea are neighbours in memory.
//!
//! The grid's cells are thin slices of bands as wide as a fish can see. Read band by band, the
//! fish just before and after one are the nearest in its band. The bands shift every tick and
//! alternate between lying and standing, so over a few ticks a fish meets neighbours on all sides,
//! the closest most often, and a crowd costs no more than a scatter.

use bevy::math::{Vec2, Vec2Swizzles};

use super::Fish;
use super::neighbours::{greater, lesser};

/// Slices in a length of band equal to its width.
const SLICES: f32 = 8.0;
/// Steps of the golden ratio spread the bands' shifts evenly.
const GOLDEN: f32 = 0.618_034;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub bands: Bands,
    /// Each fish's slice and band.
    cells: Vec<[u16; 2]>,
    starts: [Vec<u32>; 2],
    by_slice: Vec<u32>,
    order: Vec<u32>,
}

/// How one tick's bands lie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bands {
    pub lie_flat: bool,
    /// Where the first band and its first slice begin, along and across.
    origin: Vec2,
    scale: Vec2,
}

impl Bands {
    #[inline(always)]
    fn cell(&self, point: Vec2) -> [u16; 2] {
        let point = if self.lie_flat { point } else { point.yx() };
        ((point - self.origin) * self.scale).as_u16vec2().to_array()
    }

    /// The number of the band at this distance across them.
    #[inline(always)]
    pub fn number(&self, across: f32) -> f32 {
        ((across - self.origin.y) * self.scale.y).floor()
    }
}

impl Grid {
    /// Indices into `fish`, by band and then by slice.
    #[inline(always)]
    pub fn sort(&mut self, fish: &[Fish], band_width: f32, step: u32) -> &[u32] {
        let (low, high) = fish.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), fish| {
            let Vec2 { x, y } = fish.position;
            (
                Vec2::new(lesser(low.x, x), lesser(low.y, y)),
                Vec2::new(greater(high.x, x), greater(high.y, y)),
            )
        });
        let lie_flat = step.is_multiple_of(2);
        let shift = Vec2::Y * ((step / 2 % 1024) as f32 * GOLDEN).fract() * band_width;
        let origin = if lie_flat { low } else { low.yx() } - shift;
        let bands = Bands { lie_flat, origin, scale: Vec2::new(SLICES, 1.0) / band_width };
        let cell = |point: Vec2| bands.cell(point);

        self.bands = bands;
        self.cells.clear();
        self.cells.extend(fish.iter().map(|fish| cell(fish.position)));
        for (axis, starts) in self.starts.iter_mut().enumerate() {
            starts.clear();
            starts.resize(usize::from(cell(high)[axis]) + 1, 0);
        }
        let [slices, bands] = &mut self.starts;
        for [slice, band] in &self.cells {
            slices[usize::from(*slice)] += 1;
            bands[usize::from(*band)] += 1;
        }
        let cells = &self.cells;
        place(0..fish.len() as u32, slices, &mut self.by_slice, |index| cells[index][0]);
        place(self.by_slice.iter().copied(), bands, &mut self.order, |index| cells[index][1]);
        &self.order
    }
}

/// One stable pass of a counting sort, given how many indices have each key.
#[inline(always)]
fn place(
    indices: impl ExactSizeIterator<Item = u32>,
    counts: &mut [u32],
    sorted: &mut Vec<u32>,
    key: impl Fn(usize) -> u16,
) {
    let mut total = 0;
    for count in counts.iter_mut() {
        total += std::mem::replace(count, total);
    }
    sorted.resize(indices.len(), 0);
    for index in indices {
        let next = &mut counts[usize::from(key(index as usize))];
        sorted[*next as usize] = index;
        *next += 1;
    }
}
