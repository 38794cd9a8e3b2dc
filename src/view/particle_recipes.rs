//! Recipes of particles, distortion and shake.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_game::storage::Settings;
use tidewell_math::kepler::Motion;
use tidewell_sim::Place;

use super::distortions::Distortions;
use super::particles::{Burst, ParticleKind, Particles};
use super::{CameraView, IVORY, ink, light};

/// A system parameter with ready-made effects, such as an explosion or a splash.
#[derive(SystemParam)]
pub(super) struct ParticleRecipes<'w> {
    pub particles: ResMut<'w, Particles>,
    pub view: ResMut<'w, CameraView>,
    place: Res<'w, Place>,
    settings: Res<'w, Settings>,
    distortions: Distortions<'w>,
}

impl ParticleRecipes<'_> {
    /// World units for each sea unit, so that one recipe serves both views.
    pub fn scale(&self) -> f32 {
        if *self.place == Place::Space { 0.25 } else { 1.0 }
    }

    /// A glow that swells and fades. `size` is in sea units, and is scaled down in space.
    pub fn flash(&mut self, at: Motion, size: f32, seconds: f32, colour: Vec4) {
        let (size, colour) = (size * self.scale(), colour * self.settings.video.flashes);
        self.particles.emit(at, Burst::one(ParticleKind::Puff, size, seconds, colour));
    }

    /// A fan of `count` sparks, which fly all round if `direction` is zero. `speed` is the
    /// greatest, in sea units a second.
    pub fn embers(&mut self, at: Motion, count: f32, direction: Vec2, speed: f32, colour: Vec4) {
        let scale = self.scale();
        let (speed, size) = (speed * scale * 0.2..speed * scale, 3.0 * scale..7.0 * scale);
        self.particles.emit(
            at,
            Burst {
                kind: ParticleKind::Ember,
                count,
                direction,
                fan: 1.1,
                speed,
                size,
                seconds: 0.4 + count / 90.0,
                colour,
            },
        );
    }

    /// A fan of `count` bubbles, which fly all round if `direction` is zero. Space has none.
    pub fn bubbles(&mut self, at: Vec2, count: f32, direction: Vec2, speed: f32) {
        if *self.place != Place::Space {
            let (size, colour) = (1.5..6.5, ink(Color::srgb(0.85, 1.0, 1.0), 0.75));
            let burst = Burst {
                kind: ParticleKind::Bubble,
                count,
                direction,
                fan: 0.55,
                speed: 0.0..speed,
                size,
                seconds: 3.2,
                colour,
            };
            self.particles.emit(Motion { position: at, ..default() }, burst);
        }
    }

    /// A ring of light that spreads to `radius`.
    pub fn ring(&mut self, at: Motion, radius: f32, seconds: f32, colour: Vec4) {
        self.particles.emit(at, Burst::one(ParticleKind::Wave, radius, seconds, colour));
    }

    /// The two walls of water that a slam throws up.
    pub fn crown(&mut self, at: Motion, power: f32) {
        let white = ink(Color::srgb(0.92, 1.0, 1.0), 0.92);
        for side in [-1.0, 1.0] {
            let from = Motion { position: at.position + Vec2::new(side * 45.0, 25.0), ..at };
            let wall = |kind, count: f32, size, colour| Burst {
                count: count * (0.5 + power),
                direction: Vec2::new(side * 0.6, 1.0),
                fan: 0.2,
                speed: 150.0..620.0 + 420.0 * power,
                size,
                ..Burst::one(kind, 0.0, 1.8, colour)
            };
            self.particles.emit(from, wall(ParticleKind::Spray, 120.0, 2.0..6.5, white));
        }
    }

    /// A ring that bends the picture as it spreads to `reach` world units.
    pub fn shock(&mut self, at: Motion, reach: f32, seconds: f32, strength: f32) {
        self.distortions.ring(at, reach, seconds, strength);
    }

    /// A flash, fire, sparks, a shock ring and a shake, for a blast of `radius` world units.
    pub fn explosion(&mut self, at: Motion, radius: f32) {
        let (heat, size) = (Color::srgb(1.0, 0.62, 0.25), radius / self.scale());
        self.flash(at, size * 2.2, 0.4, light(IVORY, 3.5));
        let fire = Burst::one(
            ParticleKind::Puff,
            0.0,
            1.1,
            light(heat, 0.35 + 0.75 * self.settings.video.flashes),
        );
        self.particles.emit(
            at,
            Burst {
                count: 22.0,
                speed: 0.0..radius * 3.0,
                size: radius * 0.3..radius * 0.75,
                ..fire
            },
        );
        self.particles
            .emit(at, Burst::one(ParticleKind::Wave, radius * 3.2, 0.7, light(IVORY, 0.6)));
        self.embers(at, 20.0 + size * 0.3, Vec2::ZERO, size * 7.0, light(heat, 4.0));
        self.bubbles(at.position, size * 0.8, Vec2::ZERO, size * 4.5);
        self.shock(at, radius * 5.0, 0.85, radius * 0.2);
        let distance = at.position.distance(self.view.centre) / self.view.height;
        self.view.shake((size / 190.0).min(1.0) * (1.3 - distance).clamp(0.0, 1.0));
    }

    /// The spray, bubbles and shake of something that crosses the surface.
    pub fn splash(&mut self, crossing: Motion) {
        let (at, velocity) = (Motion { velocity: Vec2::ZERO, ..crossing }, crossing.velocity);
        let force = splash_force(velocity);
        let (direction, white) =
            (Vec2::new(velocity.x * 0.0004, 1.0), ink(Color::srgb(0.92, 1.0, 1.0), 0.92));
        let spray = Burst { direction, ..Burst::one(ParticleKind::Spray, 0.0, 1.9, white) };
        let fastest = 200.0 + 480.0 * force;
        self.particles.emit(
            at,
            Burst {
                count: 130.0 * force,
                fan: 0.8,
                speed: 60.0..fastest * 0.75,
                size: 1.2..3.6,
                ..spray.clone()
            },
        );
        self.particles.emit(
            at,
            Burst {
                count: 80.0 * force,
                fan: 0.55,
                speed: fastest * 0.4..fastest,
                size: 1.6..4.4,
                ..spray
            },
        );

        if velocity.y < 0.0 {
            self.bubbles(
                at.position - Vec2::Y * 12.0,
                130.0 * force,
                velocity,
                velocity.length() * 1.05,
            );
        }
        self.shock(at, 140.0 + 420.0 * force, 0.8, 8.0 * force);
        self.view.shake(0.6 * force * force);
    }
}

/// The force of a splash, from 0 to 1.5, for something that crosses the surface at `velocity`.
pub(super) fn splash_force(velocity: Vec2) -> f32 {
    (velocity.y.abs() / 800.0 + velocity.x.abs() / 3000.0).min(1.5)
}
