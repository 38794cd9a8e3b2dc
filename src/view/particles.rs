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

const MOST: usize = 2500;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Particles { living: Vec::new(), rng: Pcg32::seed_from_u64(1) })
        .add_systems(BuildScene, |mut particles: ResMut<Particles>| particles.living.clear())
        .add_systems(Update, drift.in_set(DrawSystems::Actors));
}

#[derive(Clone, Copy, PartialEq)]
pub enum ParticleKind {
    /// A streak that slows and fades.
    Ember,
    /// A soft glow that swells.
    Puff,
    /// Falls, and is gone when it lands in the sea.
    Spray,
    /// Rises, and is gone at the surface.
    Bubble,
    /// A ring that spreads to its size.
    Wave,
    /// A bolt that crackles across this much.
    Spark(Vec2),
}

/// A handful of particles thrown from one place.
#[derive(Clone)]
pub struct Burst {
    pub kind: ParticleKind,
    /// A fraction is the chance of one more.
    pub count: f32,
    /// The middle of the fan. Zero throws them all round.
    pub direction: Vec2,
    /// Radians to either side.
    pub fan: f32,
    pub speed: Range<f32>,
    pub size: Range<f32>,
    pub seconds: f32,
    pub colour: Vec4,
}

impl Burst {
    /// One that stays where it is put.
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

struct Particle {
    kind: ParticleKind,
    position: Vec2,
    /// Its own velocity, which drag takes away.
    velocity: Vec2,
    /// The velocity of the place it came from, which it keeps.
    carried: Vec2,
    size: f32,
    colour: Vec4,
    age: f32,
    seconds: f32,
}

#[derive(Resource)]
pub struct Particles {
    living: Vec<Particle>,
    rng: Pcg32,
}

impl Particles {
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start.lerp(range.end, self.rng.random())
    }

    pub fn any_direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0..TAU))
    }

    /// `expected`, rounded up or down by chance.
    pub fn about(&mut self, expected: f32) -> usize {
        (expected + self.between(0.0..1.0)) as usize
    }

    pub fn throw(&mut self, from: Motion, burst: Burst) {
        for _ in 0..self.about(burst.count).min(MOST - self.living.len()) {
            let direction = match burst.direction.try_normalize() {
                Some(middle) => {
                    Vec2::from_angle(self.between(-burst.fan..burst.fan)).rotate(middle)
                }
                None => self.any_direction(),
            };
            let spark = Particle {
                kind: burst.kind,
                position: from.position,
                velocity: direction * self.between(burst.speed.clone()),
                carried: from.velocity,
                size: self.between(burst.size.clone()),
                colour: burst.colour,
                age: 0.0,
                seconds: burst.seconds
                    * if burst.count == 1.0 { 1.0 } else { self.between(0.55..1.0) },
            };
            self.living.push(spark);
        }
    }
}

fn drift(
    interpolation: Res<Interpolation>,
    dive: Option<Res<Dive>>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let step = interpolation.step;
    particles.living.retain_mut(|spark| {
        let (drag, lift) = match spark.kind {
            ParticleKind::Ember
            | ParticleKind::Puff
            | ParticleKind::Wave
            | ParticleKind::Spark(_) => (2.6, 0.0),
            ParticleKind::Spray => (0.5, -820.0),
            ParticleKind::Bubble => (3.2, 110.0 + 38.0 * spark.size),
        };
        spark.velocity += Vec2::Y * lift * step - spark.velocity * catch_up(drag, step);
        spark.position += (spark.velocity + spark.carried) * step;
        spark.age += step;

        let (at, aged) = (spark.position, (spark.age / spark.seconds).min(1.0));
        let (fade, late_fade) = ((1.0 - aged).powi(2), 1.0 - aged.powi(3));
        let depth = dive.as_ref().map_or(0.0, |dive| dive.depth(at));
        match spark.kind {
            ParticleKind::Ember => shapes.front.stroke(
                Shape::Glow,
                at - spark.velocity * 0.05,
                at,
                spark.size,
                spark.colour * fade,
            ),
            ParticleKind::Puff => shapes.front.spot(
                Shape::Glow,
                at,
                spark.size * (0.6 + aged.sqrt()),
                spark.colour * fade,
            ),
            ParticleKind::Spray => {
                let size = spark.size * (1.0 - aged * 0.6);
                shapes.front.stroke(
                    Shape::Drop,
                    at - spark.velocity * 0.016,
                    at,
                    size,
                    spark.colour * late_fade,
                );
            }
            ParticleKind::Bubble => {
                let wiggle =
                    Vec2::X * ops::sin(spark.age * 7.0 + spark.size * 40.0) * spark.size * 0.6;
                shapes.back.spot(Shape::Bubble, at + wiggle, spark.size, spark.colour * late_fade);
            }
            ParticleKind::Spark(span) => shapes.front.spark(
                at,
                at + span,
                (spark.age * 25.0 + span.x.abs()) as u32,
                spark.size,
                spark.colour * late_fade,
            ),
            ParticleKind::Wave => shapes.front.spot(
                Shape::Ring(0.09),
                at,
                spark.size * (1.0 - fade),
                spark.colour * fade,
            ),
        }
        let out_of_element = match spark.kind {
            ParticleKind::Spray => depth > 0.0 && spark.velocity.y < 0.0,
            ParticleKind::Bubble => depth < 0.0 && spark.velocity.y >= 0.0,
            _ => false,
        };
        aged < 1.0 && !out_of_element
    });
}
