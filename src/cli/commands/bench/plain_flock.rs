//! The yardstick for `tidewell bench flock`: textbook boids, done competently. One thread, no
//! vector code, a counting-sort grid, and every neighbour within an exact radius. It is frozen, and
//! shares no code with the game.

use bevy::math::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// The length of a step, in seconds.
const DT: f32 = 1.0 / 60.0;

/// How far a fish sees its neighbours, in sea units.
const RADIUS: f32 = 24.0;
/// A fish is pushed away from any that is nearer than this, in sea units.
const SPACING: f32 = 12.0;
/// Every fish's speed, in sea units a second.
const SPEED: f32 = 70.0;
/// The area for each fish, in square sea units: 20,000 fish fill a square 1,280 across.
const AREA_EACH: f32 = 1280.0 * 1280.0 / 20_000.0;

/// One fish of the baseline flock.
#[derive(Clone, Copy, Default)]
struct Boid {
    position: Vec2,
    velocity: Vec2,
}

/// The baseline flock. It swims in a square whose opposite edges join.
pub struct PlainFlock {
    /// The length of the square's side, in sea units.
    side: f32,
    boids: Vec<Boid>,
    /// A copy of the fish, ordered by their cell of the grid.
    sorted: Vec<Boid>,
    /// For each cell, the index in `sorted` of its first fish.
    starts: Vec<u32>,
}

impl PlainFlock {
    /// Scatters `count` fish at random, in the same way every time.
    pub fn new(count: u32) -> Self {
        let side = (count as f32 * AREA_EACH).sqrt();
        let mut rng = Pcg32::seed_from_u64(0);
        let mut unit = || rng.random_range(0.0..1.0);
        let boid = |_| Boid {
            position: Vec2::new(unit(), unit()) * side,
            velocity: Vec2::from_angle(unit() * std::f32::consts::TAU) * SPEED,
        };
        let boids: Vec<Boid> = (0..count).map(boid).collect();
        Self { side, sorted: boids.clone(), boids, starts: Vec::new() }
    }

    /// The position and the velocity of each fish.
    pub fn fish(&self) -> Vec<(Vec2, Vec2)> {
        self.boids.iter().map(|it| (it.position, it.velocity)).collect()
    }

    /// Moves the flock on by one tick.
    pub fn step(&mut self) {
        let Self { side, boids, sorted, starts } = self;
        // A border of empty cells spares the search any test for the edge.
        let row = (*side / RADIUS) as usize + 3;
        let cell = |at: Vec2| ((at.y / RADIUS) as usize + 1) * row + (at.x / RADIUS) as usize + 1;
        starts.clear();
        starts.resize(row * row + 1, 0);
        boids.iter().for_each(|boid| starts[cell(boid.position)] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        for boid in boids.iter() {
            let start = &mut starts[cell(boid.position)];
            *start -= 1;
            sorted[*start as usize] = *boid;
        }

        for (boid, next) in sorted.iter().zip(boids) {
            let (mut count, [mut heading, mut middle, mut push]) = (0.0, [Vec2::ZERO; 3]);
            let home = cell(boid.position);
            for above in [home - row, home, home + row] {
                for other in &sorted[starts[above - 1] as usize..starts[above + 2] as usize] {
                    let offset = other.position - boid.position;
                    let squared = offset.length_squared();
                    if squared < RADIUS * RADIUS {
                        count += 1.0;
                        heading += other.velocity;
                        middle += offset;
                        if squared < SPACING * SPACING {
                            push -= offset / (squared + 1.0);
                        }
                    }
                }
            }
            let urge = (heading / count - boid.velocity) * 4.0 + middle / count + push * 900.0;
            let velocity = (boid.velocity + urge * DT).normalize_or(Vec2::X) * SPEED;
            let position = (boid.position + velocity * DT).rem_euclid(Vec2::splat(*side));
            *next = Boid { position, velocity };
        }
    }
}
