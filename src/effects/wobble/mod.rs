//! The wobble: strips that a vertex shader bends into swimming.

mod draw;
mod limb;
mod pack;

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_math::{noise, quick};

pub use self::draw::MostSegments;
pub use self::limb::LimbPose;
use super::Gait;

/// The shader's slowest wave is an eighth of the beat, so the beat can wrap here unseen.
const BEAT_WRAP: f32 = TAU * 8.0;
/// How fast a body takes up a new direction, per second.
const TURN_RATE: f32 = 14.0;
/// How fast a body rolls upright, in units of `roll` a second.
const ROLL_RATE: f32 = 6.0;
/// How fast a body curves into a turn, per second.
const BEND_RATE: f32 = 8.0;

/// Draws each [`Shoal`].
pub struct WobblePlugin;

impl Plugin for WobblePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((draw::plugin, pack::plugin));
    }
}

/// Any number of swimming bodies, drawn in one call. Their number and the number of gaits are
/// fixed when it is inserted, which is also when it gets the child entities that draw it.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component, from_reflect = false))]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct Shoal {
    /// An array texture with a layer for each kind: twice as long as high, the head at the right.
    pub art: Handle<Image>,
    /// How each kind swims, indexed by kind.
    #[cfg_attr(feature = "inspect", reflect(ignore))]
    pub gaits: Box<[Gait]>,
    /// The bodies, in the order in which they are drawn.
    #[cfg_attr(feature = "inspect", reflect(ignore))]
    pub bodies: Box<[Wobbler]>,
    /// A colour that is mixed over the art by its alpha, to make the shoal look distant.
    pub haze: LinearRgba,
    /// Bodies fade out above this height in the world.
    pub ceiling: f32,
    /// Added to the beat of every body, in radians.
    pub phase: f32,
    /// The lights that a body's [`Finish`] may give it.
    pub accents: [LinearRgba; 2],
    /// How far an accent keeps to the line of its body's back, from 0 (it tints all of it) to 1.
    pub accent_rim: f32,
    /// The phase of a flash that travels from body to body, in radians from 0 to a whole turn.
    pub glint: Option<f32>,
    /// The ranges of `bodies` that changed since the last frame, so that the others need not be
    /// sent to the GPU again. With `None`, all are sent.
    pub changed: Option<Vec<std::ops::Range<usize>>>,
}

impl Shoal {
    /// A shoal with no haze and no ceiling.
    pub fn new(
        art: Handle<Image>,
        gaits: impl Into<Box<[Gait]>>,
        bodies: impl Into<Box<[Wobbler]>>,
    ) -> Self {
        Self {
            art,
            gaits: gaits.into(),
            bodies: bodies.into(),
            haze: LinearRgba::NONE,
            ceiling: 1e9,
            phase: 0.0,
            accents: [LinearRgba::NONE; 2],
            accent_rim: 0.0,
            glint: None,
            changed: None,
        }
    }
}

/// One body of a [`Shoal`].
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Wobbler {
    /// The middle of the body.
    pub position: Vec2,
    /// The unit vector from tail to head.
    pub direction: Vec2,
    /// The length from nose to tail, in world units. Zero hides the body, and then it costs nothing
    /// to draw.
    pub length: f32,
    /// The phase of its wave, in radians.
    pub beat: f32,
    /// Its curve into a turn, in body lengths.
    bend: f32,
    /// 1 with its back to the left of its direction, -1 to the right.
    roll: f32,
    /// Its layer of the art, and its gait.
    pub kind: u32,
    /// A number from 0 to 1 that varies the gait and the colour a little.
    variety: f32,
    /// Scales the amplitude.
    effort: f32,
    /// Scales the art's brightness.
    pub light: f32,
    /// The haze and the accent light that this body has beyond the rest of its shoal.
    pub finish: Finish,
}

/// How one body's look differs from the rest of its shoal. The default is no difference.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Finish {
    /// The body's share of the shoal's haze colour, in 255ths.
    haze: u8,
    /// The body's share of an accent, in 255ths. The lowest bit chooses between the two accents.
    accent: u8,
    /// How much broader than usual its strip is, in 512ths.
    stretch: i16,
}

impl Finish {
    /// Makes a finish with these shares, each from 0 to 1, of the shoal's haze and first accent.
    #[inline]
    pub fn new(haze: f32, accent: f32) -> Self {
        Self { haze: (haze * 255.0) as u8, accent: (accent * 127.0) as u8 * 2, stretch: 0 }
    }

    /// Makes a new finish use the shoal's accent at `index`, which must be 0 or 1.
    pub fn in_accent(self, index: usize) -> Self {
        Self { accent: self.accent | index as u8, ..self }
    }
}

impl Wobbler {
    /// A body at the origin that faces right. `individual` picks its phase and its quirks.
    pub fn new(kind: u32, length: f32, individual: u32) -> Self {
        Self {
            position: Vec2::ZERO,
            direction: Vec2::X,
            length,
            beat: noise::unit(individual, 1) * BEAT_WRAP,
            bend: 0.0,
            roll: 1.0,
            kind,
            variety: noise::unit(individual, 2),
            effort: 1.0,
            light: 1.0,
            finish: default(),
        }
    }

    /// Beats for `seconds` at `pace` times the gait's speed. The phase accumulates, so a change of
    /// pace never makes the tail jump.
    #[inline]
    pub fn beat_for(&mut self, seconds: f32, gait: &Gait, pace: f32) {
        self.beat += gait.speed * (0.85 + 0.3 * self.variety) * pace * seconds;
        // A cast, since `trunc` is a call on the oldest processors that this is built for.
        self.beat -= BEAT_WRAP * (self.beat / BEAT_WRAP) as i32 as f32;
    }

    /// Swims for `seconds`: turns and curves toward `velocity`, rolls upright, and beats faster
    /// the more it exceeds `cruise_speed`.
    #[inline(always)]
    pub fn swim(&mut self, seconds: f32, gait: &Gait, velocity: Vec2, cruise_speed: f32) {
        let share = |rate: f32| (rate * seconds).min(1.0);
        let speed = quick::length(velocity);
        let wanted = if speed > 0.0 { velocity / speed } else { self.direction };
        let swerve = self.direction.perp_dot(wanted);
        // Straight back is no direction to turn in, so it goes by the side.
        let toward = if self.direction.dot(wanted) < 0.0 {
            self.direction.perp() * swerve.signum()
        } else {
            wanted
        };
        let turned = self.direction.lerp(toward, share(TURN_RATE));
        let size = quick::length(turned);
        self.direction = if size > 0.0 { turned / size } else { wanted };
        self.bend = self.bend.lerp((swerve * 0.9).clamp(-0.3, 0.3), share(BEND_RATE));
        let upright = (self.direction.x + 0.15 * self.roll).signum();
        self.roll += (upright - self.roll).clamp(-share(ROLL_RATE), share(ROLL_RATE));
        let pace = speed / cruise_speed;
        self.effort = 0.75 + 0.25 * pace.min(2.5);
        self.beat_for(seconds, gait, 0.4 + 0.6 * pace);
    }
}
