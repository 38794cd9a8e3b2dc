//! Plain arithmetic for the hottest loops, which never meet a NaN.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Vec2, Vec4, Vec4Swizzles};

/// `f32::max` without its care for NaN, which would cost three instructions instead of one, and far
/// more in a browser.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min` without its care for NaN, as [`greater`] is for `f32::max`.
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The same as `Vec2::length`, which is a call in a browser.
#[inline(always)]
pub fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// A sum this large has no bits left for a fraction.
const ROUNDING: f32 = (3 << 22) as f32;

/// The nearest whole number, for values up to four million. `f32::round` would keep a loop from
/// becoming vector code.
#[inline(always)]
pub fn round(value: f32) -> f32 {
    value + ROUNDING - ROUNDING
}

/// Four sines for the price of one, each good to five places, and with no branch to mispredict.
#[inline(always)]
pub fn sines(radians: Vec4) -> Vec4 {
    let turns = radians * (1.0 / TAU);
    let within = turns - (turns + ROUNDING - ROUNDING);
    // The wave is symmetrical about its crest, and up to there five terms of its series are enough.
    let x = within.abs().min(0.5 - within.abs()).copysign(within) * TAU;
    let (squared, terms) = (x * x, [-1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0]);
    x * terms.into_iter().fold(Vec4::splat(1.0 / 362_880.0), |sum, term| sum * squared + term)
}

/// Returns the unit vector at the angle `radians`, and the sines of the two `others`, which cost
/// nothing more.
#[inline(always)]
pub fn direction_and_sines(radians: f32, others: [f32; 2]) -> (Vec2, Vec2) {
    let all = sines(Vec4::new(radians + FRAC_PI_2, radians, others[0], others[1]));
    (all.xy(), all.zw())
}

/// A quicker `Vec2::from_angle`, with the precision of [`sines`].
#[inline(always)]
pub fn direction(radians: f32) -> Vec2 {
    direction_and_sines(radians, [0.0; 2]).0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(512))]

        #[test]
        fn a_quick_direction_is_as_true_as_its_angle(share in -1.0..1.0_f32, digits in 1..5) {
            let radians = share * libm::powf(10.0, digits as f32);
            let slack = 1e-5 + radians.abs() * 2.0 * f32::EPSILON;
            prop_assert!(direction(radians).abs_diff_eq(Vec2::from_angle(radians), slack));
            let (_, others) = direction_and_sines(0.0, [radians, -radians]);
            prop_assert_eq!(others, Vec2::new(1.0, -1.0) * direction(radians).y);
        }
    }
}
