//! Plain arithmetic for the hottest loops, which never meet a NaN.

/// `f32::max` without its care for NaN, which would cost three instructions instead of one, and far more in a browser.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The counterpart of [`greater`].
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The same as `Vec2::length`, which is a call in a browser.
#[inline(always)]
pub fn length(vector: bevy::math::Vec2) -> f32 {
    vector.length_squared().sqrt()
}
