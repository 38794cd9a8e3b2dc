//! Orders fish on a grid so that neighbours in the sea are neighbours in memory.
//!
//! The grid's cells are thin slices of bands as wide as a fish can see. Read band by band, the
//! fish just before and after one are the nearest in its band. The bands shift every tick and
//! alternate between lying and standing, so over a few ticks a fish meets neighbours on all sides,
//! the closest most often, and a crowd costs no more than a scatter.

use bevy::math::{Vec2, Vec2Swizzles};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::{Fish, grow};
use crate::quick::round;

/// The number of slices in a length of band equal to its width.
const SLICES_PER_BAND_WIDTH: f32 = 8.0;
/// Steps of the golden ratio spread the bands' shifts evenly.
const GOLDEN: f32 = 0.618_034;
/// The last slice and the last band take in all that is beyond them.
const LAST_CELL: f32 = 65_535.0;
/// The number of two-float positions in one SIMD vector.
const PLACES_PER_VECTOR: usize = 8;

/// The working memory for sorting a school by band and slice.
#[derive(Default)]
pub struct Grid {
    pub bands: Bands,
    /// Each fish's place along the bands and across them, padded to whole vectors.
    places: Vec<[f32; 2]>,
    /// Each fish's slice and band.
    cells: Vec<[u32; 2]>,
    /// The counting sort's counters: one list for the slices, and one for the bands.
    starts: [Vec<u32>; 2],
    /// The indices of the fish in slice order, each with its band.
    by_slice: Vec<[u32; 2]>,
    order: Vec<u32>,
}

/// How one tick's bands lie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bands {
    /// Whether the bands are horizontal. Otherwise they are vertical.
    pub lie_flat: bool,
    /// Where the first band and its first slice begin, along and across.
    origin: Vec2,
    scale: Vec2,
}

impl Bands {
    /// The number of the band at this distance across them.
    #[inline(always)]
    pub fn number(&self, across: f32) -> f32 {
        round((across - self.origin.y) * self.scale.y - 0.5)
    }
}

impl Grid {
    /// Returns indices into `fish`, sorted by band and then by slice.
    #[inline(always)]
    pub fn sort(&mut self, simd: impl Simd, fish: &[Fish], band_width: f32, step: u32) -> &[u32] {
        let last = self.find_cells(simd, fish, band_width, step);
        let Self { cells, starts, by_slice, order, .. } = self;
        for (starts, last) in starts.iter_mut().zip(last) {
            starts.clear();
            starts.resize(last as usize + 1, 0);
        }
        let (cells, [slices, bands]) =
            (&cells[..fish.len()], starts.each_mut().map(|it| &mut it[..]));
        for [slice, band] in cells {
            slices[*slice as usize] += 1;
            bands[*band as usize] += 1;
        }
        grow(by_slice, fish.len());
        grow(order, fish.len());
        let (by_slice, order) = (&mut by_slice[..fish.len()], &mut order[..fish.len()]);
        place(
            (0..).zip(cells).map(|(index, [slice, band])| (*slice, [index, *band])),
            slices,
            by_slice,
        );
        place(by_slice.iter().map(|[index, band]| (*band, *index)), bands, order);
        order
    }

    /// Lays this step's bands over the fish. Returns the last slice and the last band.
    #[inline(always)]
    fn find_cells<S: Simd>(
        &mut self,
        simd: S,
        fish: &[Fish],
        band_width: f32,
        step: u32,
    ) -> [u32; 2] {
        let lie_flat = step.is_multiple_of(2);
        self.places.clear();
        match lie_flat {
            true => self.places.extend(fish.iter().map(|it| it.position.to_array())),
            false => self.places.extend(fish.iter().map(|it| it.position.yx().to_array())),
        }
        let padding = self.places.first().copied().unwrap_or_default();
        self.places.resize(fish.len().next_multiple_of(PLACES_PER_VECTOR), padding);
        grow(&mut self.cells, self.places.len());
        let (places, _) = self.places.as_flattened().as_chunks::<{ 2 * PLACES_PER_VECTOR }>();

        let repeated = |pair: Vec2| {
            f32x16::from_slice(simd, [pair.to_array(); PLACES_PER_VECTOR].as_flattened())
        };
        let (mut low, mut high) = (repeated(padding.into()), repeated(padding.into()));
        for places in places {
            let places = f32x16::from_slice(simd, places);
            (low, high) = (low.min(places), high.max(places));
        }
        let low = low.as_slice().chunks(2).map(Vec2::from_slice).fold(Vec2::MAX, Vec2::min);
        let high = high.as_slice().chunks(2).map(Vec2::from_slice).fold(Vec2::MIN, Vec2::max);

        let shift = Vec2::Y * ((step / 2 % 1024) as f32 * GOLDEN).fract() * band_width;
        let (origin, scale) = (low - shift, Vec2::new(SLICES_PER_BAND_WIDTH, 1.0) / band_width);
        self.bands = Bands { lie_flat, origin, scale };
        let (origins, scales) = (repeated(origin), repeated(scale));
        for (places, cells) in places.iter().zip(self.cells.chunks_exact_mut(PLACES_PER_VECTOR)) {
            let exact = ((f32x16::from_slice(simd, places) - origins) * scales).min(LAST_CELL);
            exact.to_int::<u32x16<S>>().store_slice(cells.as_flattened_mut());
        }
        ((high - origin) * scale).min(Vec2::splat(LAST_CELL)).as_uvec2().to_array()
    }
}

/// One stable pass of a counting sort, given how many items have each key.
#[inline(always)]
fn place<T>(keyed: impl Iterator<Item = (u32, T)>, counts: &mut [u32], sorted: &mut [T]) {
    let mut total = 0;
    for count in counts.iter_mut() {
        total += std::mem::replace(count, total);
    }
    for (key, item) in keyed {
        let next = &mut counts[key as usize];
        let slot = *next;
        *next = slot + 1;
        sorted[slot as usize] = item;
    }
}
