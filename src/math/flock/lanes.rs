//! Reading a column a block or a vector at a time, in ways that are quick on every target.

use fearless_simd::prelude::*;

use super::BLOCK;

/// One value for each fish of a block.
pub type Lanes = [f32; BLOCK];

/// The part of a column that starts at `slot`. Its known length spares loops their bounds checks.
#[inline(always)]
pub fn lanes<T, const N: usize>(column: &[T], slot: usize) -> &[T; N] {
    column[slot..].first_chunk().expect("columns are padded to whole blocks")
}

/// Reads one SIMD vector from `column`, starting at `slot`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &[f32], slot: usize) -> S::f32s {
    S::f32s::from_slice(simd, &column[slot..][..S::f32s::LEN])
}

/// The greater of each pair of lanes. At most one of a pair may be negative. Then floats are in the
/// order of their bits, which a browser compares in one instruction rather than eight.
#[inline(always)]
pub fn greatest<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().max(b.bitcast::<S::i32s>()).bitcast()
}

/// The lesser of each pair of lanes, on the same condition as [`greatest`].
#[inline(always)]
pub fn least<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().min(b.bitcast::<S::i32s>()).bitcast()
}

/// Replaces each negative lane with zero.
#[inline(always)]
pub fn positive<S: Simd>(simd: S, value: S::f32s) -> S::f32s {
    greatest::<S>(value, S::f32s::splat(simd, 0.0))
}

/// The least and the greatest of the first `count`.
#[inline(always)]
pub fn extent<S: Simd>(simd: S, values: &Lanes, count: usize) -> [f32; 2] {
    let mut values = *values;
    let first = values[0];
    values[count..].fill(first);
    let (mut low, mut high) = (S::f32s::splat(simd, first), S::f32s::splat(simd, first));
    for vector in 0..BLOCK / S::f32s::LEN {
        let next = load(simd, &values, vector * S::f32s::LEN);
        (low, high) = (next.simd_lt(low).select(next, low), next.simd_gt(high).select(next, high));
    }
    [low.reduce_min(), high.reduce_max()]
}
