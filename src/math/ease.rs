//! Small curves for steering and fading.

use bevy::math::{Vec2, ops};

/// 0 at `from`, 1 at `to`, and smooth between. `from` may be the greater.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The share of a gap that closes in `seconds` at `rate` per second, at any frame rate.
#[inline]
pub fn catch_up(rate: f32, seconds: f32) -> f32 {
    1.0 - ops::exp(-rate * seconds)
}

/// Turns the unit vector `facing` by at most `radians` toward `wanted`, which may be zero.
#[inline]
pub fn turn_toward(facing: Vec2, wanted: Vec2, radians: f32) -> Vec2 {
    match wanted.try_normalize() {
        Some(wanted) => {
            let angle = ops::atan2(facing.perp_dot(wanted), facing.dot(wanted));
            turn(facing, angle.clamp(-radians, radians))
        }
        None => facing,
    }
}

/// Turns the unit vector `facing` anticlockwise, without letting its length drift.
#[inline]
pub fn turn(facing: Vec2, radians: f32) -> Vec2 {
    Vec2::from_angle(radians).rotate(facing).normalize()
}
