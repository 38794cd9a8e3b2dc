//! The shapes that a train takes: where each fish belongs, and how fast that place is moving.

use std::f32::consts::TAU;

use bevy::math::{FloatPow, Vec2};

use super::{Follower, TRAIL};
use crate::ease::smoothstep;
use crate::kepler::Motion;
use crate::quick::{direction, direction_and_sines, length};

/// The ring's inner radius, in sea units, and the speed at which fish circle in it.
const RING: f32 = 100.0;
const CIRCLING: f32 = 215.0;
/// In radians a second.
const BALL_SPIN: f32 = 8.0;
/// The sine and the cosine of the tilt of a ball's axis, which make it read as a sphere.
const TILT: Vec2 = Vec2::new(0.66, 0.75);

#[derive(Clone, Copy, Debug)]
pub enum Formation {
    /// A ring round a leader at rest, and a ribbon behind one that hurries.
    Follow,
    Wind(Ball),
    /// Those that are not in it follow.
    Pour(Torrent),
    /// Spiralling into this mouth.
    Drain(Vec2),
}

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: Motion,
    pub radius: f32,
}

/// A ball that unravels along a line. Distances are from `origin`.
#[derive(Clone, Copy, Debug)]
pub struct Torrent {
    pub origin: Vec2,
    pub direction: Vec2,
    /// Where the ball is, and where the fish scatter.
    pub start: f32,
    pub end: f32,
    /// The ball's, and half the torrent's width.
    pub radius: f32,
    pub speed: f32,
    /// Seconds since its release.
    pub age: f32,
    /// It ends on something solid.
    pub blocked: bool,
}

/// A fish's place in a formation.
#[derive(Clone, Copy, Default)]
pub(super) struct Station {
    pub at: Motion,
    pub nearness: f32,
    /// How fast it goes round, in radians a second.
    pub spin: f32,
}

impl Ball {
    pub fn radius_for(fish: u32) -> f32 {
        30.0 + 2.7 * (fish as f32).sqrt()
    }

    pub(super) fn station(&self, fish: &Follower) -> Station {
        let latitude = fish.rank * 2.0 - 1.0;
        let round = direction(fish.angle) * (1.0 - latitude * latitude).sqrt();
        let radius = self.radius * (0.55 + 0.45 * fish.girth.sqrt());
        let offset = Vec2::new(round.x, round.y * TILT.y + latitude * TILT.x) * radius;
        let sweep = Vec2::new(-round.y, round.x * TILT.y) * radius * BALL_SPIN;
        Station {
            at: self.centre + Motion { position: offset, velocity: sweep },
            nearness: latitude * TILT.y - round.y * TILT.x,
            spin: BALL_SPIN,
        }
    }
}

impl Torrent {
    /// Seconds from the first fish's leaving to the last's, and for which each curls away at the end.
    const UNRAVELLING: f32 = 0.34;
    pub(super) const SPLASH: f32 = 0.36;

    /// How far along it a fish of this rank has come, or less than `start` while it waits.
    pub(super) fn run(&self, rank: f32) -> f32 {
        self.start + (self.age - rank * Self::UNRAVELLING) * self.speed
    }

    pub fn head(&self) -> f32 {
        self.run(0.0).min(self.end)
    }

    pub fn tail(&self) -> f32 {
        self.run(1.0).max(self.start).min(self.end)
    }

    pub fn point(&self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// Whether any fish has yet to reach the end.
    pub fn is_flowing(&self) -> bool {
        self.run(1.0) < self.end
    }

    /// Seconds since the last fish turned for home.
    pub fn since_ebb(&self) -> f32 {
        (self.run(1.0) - self.end) / self.speed - Self::SPLASH
    }

    /// Where on its line it has met a disc, if it has.
    pub fn touch(&self, centre: Vec2, radius: f32) -> Option<Vec2> {
        let offset = centre - self.origin;
        let (along, aside) = (offset.dot(self.direction), offset.perp_dot(self.direction).abs());
        // The ball sweeps whatever lay between it and its leader too.
        let passed = self.tail() - self.start;
        let within = (passed..self.head() + radius).contains(&along);
        (self.is_flowing() && within && aside < self.radius + radius)
            .then(|| self.point(along.min(self.head())))
    }

    pub(super) fn station(&self, fish: &Follower) -> Station {
        let run = self.run(fish.rank);
        if run < self.start {
            let centre = Motion { position: self.point(self.start), velocity: Vec2::ZERO };
            return Ball { centre, radius: self.radius }.station(fish);
        }
        // Three strands twist round each other, and close to a point at the head.
        let twist = direction(run / 85.0 + strand(fish));
        let width = self.radius * (0.25 + 0.7 * fish.rank.sqrt());
        let aside = (twist.y * 0.7 + (fish.girth - 0.5) * 0.6) * width;
        let drift = twist.x * 0.7 * width * self.speed / 85.0;
        Station {
            at: Motion {
                position: self.point(run) + self.direction.perp() * aside,
                velocity: self.direction * self.speed + self.direction.perp() * drift,
            },
            nearness: twist.x,
            spin: 0.0,
        }
    }
}

fn strand(fish: &Follower) -> f32 {
    f32::from((fish.side * 3.0) as u8) * (TAU / 3.0)
}

/// How many ticks behind its leader a fish swims, in a train of `count`.
pub(super) fn delay(fish: &Follower, count: f32) -> usize {
    let last = (26.0 + count.sqrt() * 1.15).min(TRAIL as f32 - 10.0);
    (8.0 + fish.rank * last) as usize
}

/// A fish goes where its leader went, so it leaps where its leader leapt. `anchor` is that place.
#[inline]
pub(super) fn following(fish: &Follower, anchor: Motion, count: f32, seconds: f32) -> Station {
    let thickness = 30.0 + count * 0.085;
    // Swells run round the ring, so that it never looks like a hoop.
    let swells = [fish.angle * 2.0 - seconds * 1.7, fish.angle * 5.0 + seconds];
    let (round, swells) = direction_and_sines(fish.angle, swells);
    let swell = 1.0 + swells.dot(Vec2::new(0.16, 0.12));
    let radius = RING + fish.girth.sqrt() * thickness * swell;

    let speed = length(anchor.velocity);
    let ahead = anchor.velocity / (speed + 1e-6);
    // The first ranks stay round a cruising leader, and only a boost strings them out too.
    let haste =
        smoothstep(40.0 + 330.0 * (1.0 - fish.rank).cubed(), 520.0 - 240.0 * fish.rank, speed);
    // The ribbon swells behind its leader, and tapers to a tail.
    let twist = fish.rank * 7.0 - seconds * 4.0 + strand(fish);
    let (weave, taper) = direction_and_sines(twist, [fish.rank.sqrt() * 2.7, 0.0]);
    let girth = 0.35 + 0.9 * taper.x;
    let aside = (weave.y * (22.0 + thickness * 0.42)
        + (fish.girth - 0.5) * (16.0 + thickness * 0.3))
        * girth;

    Station {
        at: Motion {
            position: anchor.position + (round * radius).lerp(ahead.perp() * aside, haste),
            velocity: anchor.velocity + round.perp() * CIRCLING * (1.0 - haste),
        },
        nearness: (fish.side * 2.0 - 1.0) * (1.0 - haste) + weave.x * haste,
        spin: CIRCLING / radius,
    }
}

pub(super) fn draining(fish: &Follower, mouth: Vec2) -> Station {
    let (inward, distance) = (mouth - fish.position).normalize_and_length();
    let swirl = inward.perp() * (distance * 1.1).min(260.0) * (0.4 + fish.girth);
    Station {
        at: Motion { position: fish.position, velocity: inward * 400.0 - swirl },
        nearness: 0.0,
        spin: 0.0,
    }
}
