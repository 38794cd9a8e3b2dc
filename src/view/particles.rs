//! The particles that are seen: sparks, spray, bubbles and smoke.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::math::ops;
use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell_math::ease::catch_up;
use tidewell_math::kepler::Motion;
use tidewell_sim::ocean::Dive;

use super::scene::BuildScene;
use super::shape_batch::{Shape, ShapeBatch};
use super::{DrawSystems, Interpolation};

/// The most particles that can be alive at once. Any more are not made.
const MAX_PARTICLES: usize = 2500;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Particles { living: Vec::new(), rng: Pcg32::seed_from_u64(1) })
        .add_systems(BuildScene, |mut particles: ResMut<Particles>| particles.living.clear())
        .add_systems(Update, move_and_paint_particles.in_set(DrawSystems::Actors));
}

/// How a particle looks and moves.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum ParticleKind {
    /// A streak that slows and fades.
    Ember,
    /// A soft glow that swells.
    Puff,
    /// A drop that falls, and is gone when it lands in the sea.
    Spray,
    /// A bubble that rises, and is gone at the surface.
    Bubble,
    /// A ring that spreads to its size.
    Wave,
    /// A bolt that crackles from the particle to this offset from it, in world units.
    Spark(Vec2),
}

/// A handful of particles thrown from one place.
#[derive(Clone)]
pub struct Burst {
    pub kind: ParticleKind,
    /// How many particles there are. A fraction is the chance of one more.
    pub count: f32,
    /// The direction of the middle of the fan. Zero throws them all round.
    pub direction: Vec2,
    /// How far the fan spreads to either side, in radians.
    pub fan: f32,
    /// The range of their starting speeds, in world units a second.
    pub speed: Range<f32>,
    /// The range of their radii, in world units.
    pub size: Range<f32>,
    /// The longest that one lasts, in seconds.
    pub seconds: f32,
    /// Their premultiplied colour, from `light` or `ink`.
    pub colour: Vec4,
}

impl Burst {
    /// A burst of a single particle with no speed of its own.
    pub fn one(kind: ParticleKind, size: f32, seconds: f32, colour: Vec4) -> Self {
        Self {
            kind,
            count: 1.0,
            direction: Vec2::ZERO,
            fan: 0.0,
            speed: 0.0..0.0,
            size: size..size,
            seconds,
            colour,
        }
    }
}

/// One live particle.
struct Particle {
    kind: ParticleKind,
    position: Vec2,
    /// Its own velocity, which drag takes away.
    velocity: Vec2,
    /// The velocity of the place it came from, which it keeps.
    carried: Vec2,
    /// Its radius, in world units.
    size: f32,
    colour: Vec4,
    /// Seconds since it was made.
    age: f32,
    /// The age at which it is gone, in seconds.
    seconds: f32,
}

/// Every live particle, and a random generator that is only for the picture.
#[derive(Resource)]
pub struct Particles {
    living: Vec<Particle>,
    rng: Pcg32,
}

impl Particles {
    /// A random number in `range`.
    pub fn random_in(&mut self, range: Range<f32>) -> f32 {
        range.start.lerp(range.end, self.rng.random())
    }

    /// A random unit vector.
    pub fn random_direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.random_in(0.0..TAU))
    }

    /// Rounds `expected` up or down by chance, so that it is right on average.
    pub fn random_count(&mut self, expected: f32) -> usize {
        (expected + self.random_in(0.0..1.0)) as usize
    }

    /// Makes the particles of a burst. They start at `from`, and keep its velocity on top of their
    /// own.
    pub fn emit(&mut self, from: Motion, burst: Burst) {
        for _ in 0..self.random_count(burst.count).min(MAX_PARTICLES - self.living.len()) {
            let direction = match burst.direction.try_normalize() {
                Some(middle) => {
                    Vec2::from_angle(self.random_in(-burst.fan..burst.fan)).rotate(middle)
                }
                None => self.random_direction(),
            };
            let particle = Particle {
                kind: burst.kind,
                position: from.position,
                velocity: direction * self.random_in(burst.speed.clone()),
                carried: from.velocity,
                size: self.random_in(burst.size.clone()),
                colour: burst.colour,
                age: 0.0,
                seconds: burst.seconds
                    * if burst.count == 1.0 { 1.0 } else { self.random_in(0.55..1.0) },
            };
            self.living.push(particle);
        }
    }
}

fn move_and_paint_particles(
    interpolation: Res<Interpolation>,
    dive: Option<Res<Dive>>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let step = interpolation.step;
    particles.living.retain_mut(|particle| {
        let (drag, lift) = match particle.kind {
            ParticleKind::Ember
            | ParticleKind::Puff
            | ParticleKind::Wave
            | ParticleKind::Spark(_) => (2.6, 0.0),
            ParticleKind::Spray => (0.5, -820.0),
            ParticleKind::Bubble => (3.2, 110.0 + 38.0 * particle.size),
        };
        particle.velocity += Vec2::Y * lift * step - particle.velocity * catch_up(drag, step);
        particle.position += (particle.velocity + particle.carried) * step;
        particle.age += step;

        let (at, aged) = (particle.position, (particle.age / particle.seconds).min(1.0));
        let (fade, late_fade) = ((1.0 - aged).powi(2), 1.0 - aged.powi(3));
        let depth = dive.as_ref().map_or(0.0, |dive| dive.depth(at));
        match particle.kind {
            ParticleKind::Ember => shapes.front.stroke(
                Shape::Glow,
                at - particle.velocity * 0.05,
                at,
                particle.size,
                particle.colour * fade,
            ),
            ParticleKind::Puff => shapes.front.spot(
                Shape::Glow,
                at,
                particle.size * (0.6 + aged.sqrt()),
                particle.colour * fade,
            ),
            ParticleKind::Spray => {
                let size = particle.size * (1.0 - aged * 0.6);
                shapes.front.stroke(
                    Shape::Drop,
                    at - particle.velocity * 0.016,
                    at,
                    size,
                    particle.colour * late_fade,
                );
            }
            ParticleKind::Bubble => {
                let wiggle = Vec2::X
                    * ops::sin(particle.age * 7.0 + particle.size * 40.0)
                    * particle.size
                    * 0.6;
                shapes.back.spot(
                    Shape::Bubble,
                    at + wiggle,
                    particle.size,
                    particle.colour * late_fade,
                );
            }
            ParticleKind::Spark(span) => shapes.front.spark(
                at,
                at + span,
                (particle.age * 25.0 + span.x.abs()) as u32,
                particle.size,
                particle.colour * late_fade,
            ),
            ParticleKind::Wave => shapes.front.spot(
                Shape::Ring(0.09),
                at,
                particle.size * (1.0 - fade),
                particle.colour * fade,
            ),
        }
        let out_of_element = match particle.kind {
            ParticleKind::Spray => depth > 0.0 && particle.velocity.y < 0.0,
            ParticleKind::Bubble => depth < 0.0 && particle.velocity.y >= 0.0,
            _ => false,
        };
        aged < 1.0 && !out_of_element
    });
}
