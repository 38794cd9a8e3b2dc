//! Noise that repeats, for seamless textures and weathered rock.

use std::f32::consts::TAU;

use bevy::math::{FloatExt, IVec2, Vec2};

use super::quick::direction;

/// A repeatable number from 0 to 1 for an item and a purpose.
#[inline]
pub fn unit(item: u32, salt: u32) -> f32 {
    let mut bits = item.wrapping_mul(0x9e37_79b1) ^ salt.wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

fn lattice(corner: IVec2, period: i32, salt: u32) -> f32 {
    let wrapped = corner.rem_euclid(IVec2::splat(period));
    unit((wrapped.y * period + wrapped.x) as u32, salt)
}

/// Gradient noise, roughly from -1 to 1, that repeats every `period` units.
pub fn smooth(point: Vec2, period: i32, salt: u32) -> f32 {
    let cell = point.floor();
    let local = point - cell;
    let slope = |x, y| {
        let corner = IVec2::new(x, y);
        let angle = lattice(cell.as_ivec2() + corner, period, salt) * TAU;
        direction(angle).dot(local - corner.as_vec2())
    };
    let fade = local * local * local * (local * (local * 6.0 - 15.0) + 10.0);
    let (low, high) =
        (slope(0, 0).lerp(slope(1, 0), fade.x), slope(0, 1).lerp(slope(1, 1), fade.x));
    low.lerp(high, fade.y) * 1.5
}

/// Octaves of [`smooth`] over the unit square, whose edges join.
pub fn layered(uv: Vec2, period: i32, octaves: u32, salt: u32) -> f32 {
    let octave = |level: u32| {
        let period = period << level;
        smooth(uv * period as f32, period, salt + level) / (1 << level) as f32
    };
    (0..octaves).map(octave).sum::<f32>() * 0.75
}

/// Cells over the unit square, whose edges join: the distance to the nearest wall, in cells, and
/// a number from 0 to 1 that is the cell's own.
pub fn cells(uv: Vec2, period: i32, salt: u32) -> (f32, f32) {
    let point = uv * period as f32;
    let (mut nearest, mut second, mut own) = (f32::MAX, f32::MAX, 0.0);
    for index in 0..9 {
        let cell = point.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
        let jitter = Vec2::new(lattice(cell, period, salt), lattice(cell, period, salt + 1));
        let distance = point.distance(cell.as_vec2() + 0.1 + jitter * 0.8);
        second = second.min(distance.max(nearest));
        if distance < nearest {
            nearest = distance;
            own = lattice(cell, period, salt + 2);
        }
    }
    (second - nearest, own)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(128))]

        #[test]
        fn textures_have_no_seam(along in 0.0..1.0_f32, salt in 0..100_u32) {
            for (start, end) in [
                (Vec2::new(0.0, along), Vec2::new(1.0, along)),
                (Vec2::new(along, 0.0), Vec2::new(along, 1.0)),
            ] {
                prop_assert!((layered(start, 4, 3, salt) - layered(end, 4, 3, salt)).abs() < 1e-4);
                prop_assert!((cells(start, 6, salt).0 - cells(end, 6, salt).0).abs() < 1e-4);
            }
        }
    }
}
