//! Everything outside a school that its fish answer to.

use bevy::math::{Rect, Vec2};

use crate::current::Current;
use crate::field::DistanceField;
use crate::kepler::Motion;

/// The number of points along a lure.
pub const KNOTS: usize = 16;

/// A moving line that fish keep near, each to its own stretch. It gives a school its overall
/// shape: a ribbon when the knots trail one another, a ball when they coincide.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Lure {
    /// The points of the line. A fish follows the one at its id modulo [`KNOTS`].
    pub knots: [Motion; KNOTS],
    /// How far a fish strays from its knot before it is drawn back, in sea units.
    pub slack: f32,
    /// The speed at which fish circle their knot, in sea units a second.
    pub swirl: f32,
    /// The share of the slack within which nothing draws a fish in.
    pub ease: f32,
    /// How much harder than usual fish are pulled. It is 0 at leisure, and each 1 more adds as much
    /// pull again.
    pub zeal: f32,
}

impl Lure {
    /// Interpolates every field by `share` of the way to `other`.
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        let mix = |own: f32, others: f32| own + (others - own) * share;
        let knot = |index: usize| Motion {
            position: self.knots[index].position.lerp(other.knots[index].position, share),
            velocity: self.knots[index].velocity.lerp(other.knots[index].velocity, share),
        };
        Self {
            knots: std::array::from_fn(knot),
            slack: mix(self.slack, other.slack),
            swirl: mix(self.swirl, other.swirl),
            ease: mix(self.ease, other.ease),
            zeal: mix(self.zeal, other.zeal),
        }
    }
}

/// A disc that acts on the fish in it, most strongly at its centre.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Stimulus {
    /// The disc's centre, in sea units.
    pub centre: Vec2,
    /// The disc's radius, in sea units.
    pub radius: f32,
    /// The outward acceleration, in sea units a second squared. A negative one draws fish in.
    pub push: f32,
    /// The anticlockwise acceleration, in sea units a second squared.
    pub swirl: f32,
    /// The fear that it gives a fish whose timidity is 1.
    pub fright: f32,
}

/// Everything outside a school that affects its fish in one tick.
pub struct Surroundings<'a> {
    /// The distance to the rock that fish must avoid.
    pub rock: &'a DistanceField,
    /// The water that fish may use; its top is safely under the waves.
    pub water: Rect,
    /// The lure that the school follows.
    pub home: &'a Lure,
    /// The discs that push, draw or frighten fish.
    pub stimuli: &'a [Stimulus],
    /// The currents that carry fish along.
    pub currents: &'a [Current],
}
