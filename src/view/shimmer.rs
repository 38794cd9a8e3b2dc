//! The game's recipes for displacement, which the Aquarium's sliders can change.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::sparks::Sparks;
use crate::effects::{Distortion, DistortionShape};
use crate::flow::Aquarium;
use crate::math::kepler::Motion;
use crate::math::looks::Shimmer;

#[derive(SystemParam)]
pub(super) struct Bender<'w> {
    aquarium: Option<Res<'w, Aquarium>>,
    distortions: MessageWriter<'w, Distortion>,
}

impl Bender<'_> {
    fn shimmer(&self) -> Shimmer {
        self.aquarium.as_ref().map_or_else(default, |aquarium| aquarium.shimmer)
    }

    /// About `expected` puffs of heat, each with a direction, spin and strength of its own.
    pub fn haze(&mut self, sparks: &mut Sparks, from: Motion, size: f32, expected: f32) {
        let shimmer = self.shimmer();
        for _ in 0..sparks.about(expected) {
            self.distortions.write(Distortion {
                shape: DistortionShape::Puff {
                    shift: sparks.any_direction()
                        * size
                        * sparks.between(0.03..0.11)
                        * shimmer.haze_shift,
                    spin: sparks.between(-7.0..7.0) * shimmer.haze_spin,
                },
                position: from.position,
                velocity: from.velocity + sparks.any_direction() * size * 0.35,
                radius: size * 0.22 * shimmer.haze_size,
                growth: size * 0.4 * shimmer.haze_size,
                seconds: shimmer.haze_seconds,
            });
        }
    }

    /// A ring that bends the picture as it spreads to `reach`.
    pub fn ring(
        &mut self,
        Motion { position, velocity }: Motion,
        reach: f32,
        seconds: f32,
        strength: f32,
    ) {
        let Shimmer { ring_shift, ring_width, .. } = self.shimmer();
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
