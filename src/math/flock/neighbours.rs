//! What a block of fish notice of the fish beside them: separation, alignment, cohesion and fear.

use fearless_simd::prelude::*;

use super::grid::Bands;
use super::{BLOCK, Columns, Temperament};
use crate::math::quick::{greater, lesser};

/// A fish looks at this many fish on each side of it in grid order.
const WINDOW: usize = 7;
/// It also feels how tightly this many on each side are packed. Without that, a squeezed school
/// would collapse: each fish would see only a few of a crowd, and nothing of its size.
pub const THRONG: usize = 24;
/// A throng pushes back from this many times its usual density, and at twice that by `PRESSURE`
/// sea units a second squared.
const CRUSH: f32 = 1.3;
const PRESSURE: f32 = 900.0;
/// The push between two fish at half their spacing, in sea units a second squared.
const SEPARATION: f32 = 330.0;

pub type Lanes = [f32; BLOCK];

/// The block of a column that starts at `slot`.
#[inline(always)]
pub fn lanes<T>(column: &[T], slot: usize) -> &[T; BLOCK] {
    column[slot..].first_chunk().expect("columns are padded to whole blocks")
}

pub struct Noticed {
    pub ax: Lanes,
    pub ay: Lanes,
    /// The fear of the most frightened neighbour.
    pub fear: Lanes,
}

/// Each lane is one fish, and sums only its own neighbours in a fixed order. So the result is the
/// same to the bit at any vector width.
#[inline(always)]
pub fn notice<S: Simd>(simd: S, all: &Columns, own: usize, temperament: &Temperament) -> Noticed {
    let Temperament { sight, spacing, alignment, cohesion, .. } = *temperament;
    let (per_sight, per_spacing, push) = (sight.powi(-2), spacing.powi(-2), SEPARATION / spacing);
    let [xs, ys, vxs, vys, fears] = [&all.x, &all.y, &all.vx, &all.vy, &all.fear]
        .map(|column| &column[own - WINDOW..][..BLOCK + 2 * WINDOW]);
    let (zero, one, width) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0), S::f32s::LEN);

    let mut noticed = Noticed { ax: [0.0; BLOCK], ay: [0.0; BLOCK], fear: [0.0; BLOCK] };
    // A vector at a time, so that the sums stay in registers.
    for first in (0..BLOCK).step_by(width) {
        let (x, y) = (load(simd, xs, first + WINDOW), load(simd, ys, first + WINDOW));
        let [mut weight, mut wish_x, mut wish_y, mut ax, mut ay, mut fear] = [zero; 6];
        for place in 0..2 * WINDOW {
            let other = first + place + usize::from(place >= WINDOW);
            let (dx, dy) = (load(simd, xs, other) - x, load(simd, ys, other) - y);
            let squared = dx * dx + dy * dy;
            let seen = greatest::<S>(one - squared * per_sight, zero);
            let nearness = squared * per_spacing;
            let crowded = greatest::<S>(one - nearness, zero) * push / (nearness + 0.1);
            weight += seen;
            wish_x += seen * (load(simd, vxs, other) * alignment + dx * cohesion);
            wish_y += seen * (load(simd, vys, other) * alignment + dy * cohesion);
            ax -= dx * crowded;
            ay -= dy * crowded;
            fear = greatest::<S>(fear, seen.simd_gt(zero).select(load(simd, fears, other), zero));
        }
        // The half keeps a lone, distant neighbour from counting as a whole school.
        let share = one / (weight + 0.5);
        ax += (wish_x - load(simd, vxs, first + WINDOW) * alignment * weight) * share;
        ay += (wish_y - load(simd, vys, first + WINDOW) * alignment * weight) * share;
        ax.store_slice(&mut noticed.ax[first..][..width]);
        ay.store_slice(&mut noticed.ay[first..][..width]);
        fear.store_slice(&mut noticed.fear[first..][..width]);
    }
    noticed
}

/// [`greater`], for each lane.
#[inline(always)]
fn greatest<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    b.simd_lt(a).select(a, b)
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f32], slot: usize) -> S::f32s {
    S::f32s::from_slice(simd, &column[slot..][..S::f32s::LEN])
}

/// Adds the pressure of the throng, along the bands.
#[inline(always)]
pub fn jostle(
    all: &Columns,
    own: usize,
    bands: Bands,
    temperament: &Temperament,
    urge: &mut Noticed,
) {
    let (along, across, push) = match bands.lie_flat {
        true => (&all.x, &all.y, &mut urge.ax),
        false => (&all.y, &all.x, &mut urge.ay),
    };
    let tight = THRONG as f32 * temperament.room() / temperament.sight / CRUSH;
    let (here, level) = (lanes(along, own), lanes(across, own));
    for (slot, side) in [(own - THRONG, 1.0), (own + THRONG, -1.0)] {
        let (there, other_level) = (lanes(along, slot), lanes(across, slot));
        for i in 0..BLOCK {
            let crowding = tight / ((here[i] - there[i]).abs() + 1.0) - 1.0;
            let same_band = bands.number(level[i]) == bands.number(other_level[i]);
            let felt = if same_band { lesser(greater(crowding, 0.0), 2.0) } else { 0.0 };
            push[i] += felt * side * PRESSURE;
        }
    }
}
