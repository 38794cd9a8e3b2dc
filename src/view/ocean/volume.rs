//! The depth that a flat school is shown with. It changes nothing but the picture.

use bevy::prelude::*;
use tidewell_math::ease::smoothstep;
use tidewell_math::flock::Fish;
use tidewell_math::noise::unit;

/// The cosine and the sine of the angle by which a ball's axis leans from the line of sight.
const AXIS_LEAN: Vec2 = Vec2::new(0.5, 0.866);
/// The direction from a ball toward the light, with z toward the viewer.
const SUN_DIRECTION: Vec3 = Vec3::new(-0.35, 0.72, 0.6);
/// The farthest fish slide this share of the way toward the picture's middle.
const PARALLAX: f32 = 0.05;

/// How a fish is drawn, once it has been given depth.
pub(super) struct FishAppearance {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Its length, as a multiple of its usual length.
    pub size: f32,
    /// Its brightness, as a multiple of its usual brightness.
    pub light: f32,
    /// How much the water's colour covers it, from 0 to 1.
    pub haze: f32,
}

impl FishAppearance {
    /// `nearness` runs from 0 at the back of its school to 1 at the front. Few are very near.
    #[inline]
    pub fn in_school(fish: &Fish, nearness: f32, eye: Vec2) -> Self {
        let farness = 1.0 - nearness;
        Self {
            position: fish.position.lerp(eye, farness * PARALLAX),
            velocity: fish.velocity,
            size: 0.5 + 0.36 * nearness + 0.5 * nearness.powi(6),
            light: 0.45 + 0.58 * nearness,
            haze: 0.86 * farness * (0.4 + 0.6 * farness),
        }
    }

    /// A big animal climbs and dives at a slant, and never stands on its tail.
    pub fn keep_level(&mut self, facing: Vec2) {
        let climb = self.velocity.y;
        self.velocity = Vec2::new(
            if self.velocity.x.abs() > climb.abs() * 0.5 {
                self.velocity.x
            } else {
                climb.copysign(facing.x)
            },
            climb * 0.3,
        );
    }
}

/// Fish that wheel round a point, shown as a globe that turns on a leaning axis.
#[derive(Clone, Copy)]
pub(super) struct BaitBall {
    pub centre: Vec2,
    /// Its radius in the simulation, in sea units.
    pub radius: f32,
    /// The share of that radius at which it is drawn.
    pub scale: f32,
    /// How far the fish have closed into the ball, from 0 to 1.
    pub closed: f32,
}

impl BaitBall {
    /// Moves a fish from its `flat` look toward its place on the globe.
    #[inline]
    pub fn shape(self, fish: &Fish, flat: FishAppearance) -> FishAppearance {
        if self.closed == 0.0 {
            return flat;
        }
        let offset = (fish.position - self.centre) / self.radius;
        let share = self.closed * smoothstep(2.4, 1.1, offset.length_squared() * self.scale);
        // Most keep near its skin, on one side of the wheel or the other.
        let side = unit(fish.id.0, 11) * 2.0 - 1.0;
        let axial =
            (1.0 - offset.length_squared()).max(0.0).sqrt() * side.abs().sqrt().copysign(side);
        let leaning = AXIS_LEAN.rotate(Vec2::new(axial, offset.y));
        let point = Vec3::new(offset.x, leaning.y, leaning.x);
        let velocity = fish.velocity * Vec2::new(1.0, AXIS_LEAN.x);
        let side_on = velocity.length() / fish.velocity.length().max(1.0);
        FishAppearance {
            position: flat
                .position
                .lerp(self.centre + point.xy() * self.radius * self.scale, share),
            velocity: flat.velocity.lerp(velocity, share),
            size: flat
                .size
                .lerp((0.88 + 0.34 * point.z) * side_on.max(0.6) * self.scale.sqrt(), share),
            light: flat.light.lerp(0.5 + 0.8 * point.dot(SUN_DIRECTION).clamp(-0.4, 1.0), share),
            haze: flat.haze.lerp(smoothstep(0.45, -0.5, point.z) * 0.95, share),
        }
    }
}
