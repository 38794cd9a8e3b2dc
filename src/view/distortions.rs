//! The game's recipes for displacement, and the options that tune them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_effects::{Distortion, DistortionShape};
use tidewell_math::effect_params::DistortionParams;
use tidewell_math::kepler::Motion;

use super::particles::Particles;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DisplacementOptions>();
}

/// What a mode may change about the displacement effect.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct DisplacementOptions {
    /// The strength of the whole effect, and the shape of its haze and rings.
    pub params: DistortionParams,
    /// Whether the displacement map itself is drawn, in place of the distorted picture.
    pub show_map: bool,
}

/// A system parameter that sends heat haze and shock rings to the displacement pass.
#[derive(SystemParam)]
pub(super) struct Distortions<'w> {
    options: Res<'w, DisplacementOptions>,
    distortions: MessageWriter<'w, Distortion>,
}

impl Distortions<'_> {
    /// Sends about `expected` puffs of heat, each with a direction, spin and strength of its own.
    pub fn haze(&mut self, particles: &mut Particles, from: Motion, size: f32, expected: f32) {
        let distortion = self.options.params;
        for _ in 0..particles.random_count(expected) {
            self.distortions.write(Distortion {
                shape: DistortionShape::Puff {
                    shift: particles.random_direction()
                        * size
                        * particles.random_in(0.03..0.11)
                        * distortion.haze_shift,
                    spin: particles.random_in(-7.0..7.0) * distortion.haze_spin,
                },
                position: from.position,
                velocity: from.velocity + particles.random_direction() * size * 0.35,
                radius: size * 0.22 * distortion.haze_size,
                growth: size * 0.4 * distortion.haze_size,
                seconds: distortion.haze_seconds,
            });
        }
    }

    /// Sends a ring that bends the picture as it spreads to `reach` world units.
    pub fn ring(
        &mut self,
        Motion { position, velocity }: Motion,
        reach: f32,
        seconds: f32,
        strength: f32,
    ) {
        let DistortionParams { ring_shift, ring_width, .. } = self.options.params;
        self.distortions.write(Distortion {
            shape: DistortionShape::Ring {
                strength: strength * ring_shift,
                width: reach * 0.2 * ring_width,
            },
            position,
            velocity,
            radius: reach * 0.05,
            growth: reach / seconds,
            seconds,
        });
    }
}
