//! The game's recipes for displacement, which the Aquarium's sliders can change.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_effects::{Distortion, DistortionShape};
use tidewell_game::flow::Aquarium;
use tidewell_math::effect_params::DistortionParams;
use tidewell_math::kepler::Motion;

use super::particles::Particles;

/// A system parameter that sends heat haze and shock rings to the displacement pass.
#[derive(SystemParam)]
pub(super) struct Distortions<'w> {
    aquarium: Option<Res<'w, Aquarium>>,
    distortions: MessageWriter<'w, Distortion>,
}

impl Distortions<'_> {
    /// The Aquarium's settings for displacement, or the usual ones outside it.
    fn distortion(&self) -> DistortionParams {
        self.aquarium.as_ref().map_or_else(default, |aquarium| aquarium.distortion)
    }

    /// Sends about `expected` puffs of heat, each with a direction, spin and strength of its own.
    pub fn haze(&mut self, particles: &mut Particles, from: Motion, size: f32, expected: f32) {
        let distortion = self.distortion();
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
        let DistortionParams { ring_shift, ring_width, .. } = self.distortion();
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
