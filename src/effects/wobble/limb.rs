//! Strips that hang from the spine of another: flippers, wings and arms.

use bevy::math::ops;
use bevy::prelude::*;

use super::{Finish, Wobbler};
use crate::Gait;

/// A limb's root is this share of its length from its middle.
const ROOT_OFFSET: f32 = 0.477;
/// Seen end on, a limb keeps this share of its length.
const MIN_LENGTH_SHARE: f32 = 0.08;

/// Where a limb is on its body at one moment. Lengths are shares of the body's length.
pub struct LimbPose {
    /// The limb's root: `x` is the distance from the head, and `y` is the height above the spine.
    pub at: Vec2,
    /// The way the limb points, in radians from the tail toward the belly.
    pub angle: f32,
    /// The limb's length as it is seen. It is negative when the limb has swung through to the other
    /// side.
    pub length: f32,
    /// Sets the limb's width, which is that of a strip of this length, whatever `length` is.
    pub breadth: f32,
    /// How far the limb's own wave is behind the body's, in radians.
    pub lag: f32,
}

impl Wobbler {
    /// Where `wobble.wgsl` puts the spine at `u`: toward the head, and to the left.
    fn spine(&self, u: f32, gait: &Gait) -> Vec2 {
        let mask = gait.mask_head.lerp(1.0, ops::powf(u.max(0.0001), gait.mask_power));
        let phase = u * gait.frequency * (0.9 + 0.2 * self.variety) - self.beat;
        let stray = ops::sin(u * 2.0 - self.beat * 0.375 + self.variety * 20.0)
            * ops::sin(self.beat * 0.125);
        let amplitude = gait.amplitude * self.effort * (1.1 - 0.2 * self.variety);
        let swing = ops::cos(u * gait.frequency - self.beat);
        Vec2::new(
            0.5 - u * (1.0 - 0.6 * gait.amplitude * swing * swing * u),
            (ops::sin(phase) + stray * gait.noise) * amplitude * mask
                + self.bend * (u - 0.3).powi(2),
        )
    }

    /// Makes this a limb of `body`, which swims with `gait`.
    pub fn attach(&mut self, body: &Self, gait: &Gait, pose: &LimbPose) {
        let upright = (0.3 + 0.7 * body.roll.abs()).copysign(body.roll);
        let spine = body.spine(pose.at.x, gait);
        let tailward = (body.spine(pose.at.x + 0.02, gait) - spine).normalize_or(Vec2::NEG_X);
        let back = -tailward.perp() * upright;
        let length = pose.length.abs().max(MIN_LENGTH_SHARE * pose.breadth).copysign(pose.length);
        let (sin, cos) = ops::sin_cos(pose.angle);
        let span = body.direction.rotate(tailward * cos - back * sin) * length * body.length;
        let root = body.position + body.direction.rotate(spine + back * pose.at.y) * body.length;
        let stretch = pose.breadth * body.length / span.length().max(f32::EPSILON) - 1.0;
        *self = Self {
            position: root + span * ROOT_OFFSET,
            direction: -span.normalize_or(Vec2::X),
            length: span.length(),
            beat: body.beat - pose.lag,
            bend: 0.0,
            roll: body.roll * length.signum(),
            kind: self.kind,
            finish: Finish { stretch: (stretch * 512.0) as i16, ..body.finish },
            ..*body
        };
    }

    /// The index of the body's layer of the art, and of its gait.
    pub fn kind(&self) -> usize {
        self.kind as usize
    }
}
