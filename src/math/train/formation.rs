//! The shapes that a train takes: where each fish belongs, and how fast that place is moving.

use std::f32::consts::{PI, TAU};

use bevy::math::{FloatPow, Vec2};

use super::{Follower, TRAIL_TICKS};
use crate::ease::smoothstep;
use crate::kepler::Motion;
use crate::quick::{direction, direction_and_sines, length};

/// The ring's inner radius, in sea units.
const RING_RADIUS: f32 = 100.0;
/// The ring's area for each unit of room, in square sea units. It is about the area of one fish, so
/// that each can be made out.
const AREA_PER_ROOM: f32 = 250.0;
/// The speed at which fish circle in the ring, in sea units a second.
const RING_SPEED: f32 = 215.0;
/// How fast a ball spins, in radians a second.
const BALL_SPIN: f32 = 8.0;
/// The sine and the cosine of the angle from the line of sight to a ball's axis. Seen from near its
/// equator, a ball shows every band as a stripe.
const TILT: Vec2 = Vec2::new(0.94, 0.34);

/// The shape that a train's fish try to take.
#[derive(Clone, Copy, Debug)]
pub enum Formation {
    /// A ring round a leader at rest, and a ribbon behind one that hurries.
    Follow,
    /// The fish wind up into a spinning ball.
    Wind(Ball),
    /// The fish pour down a torrent. Those that are not in it follow the leader.
    Pour(Torrent),
    /// The fish spiral into a mouth at this position.
    Drain(Vec2),
}

/// A spinning ball of fish.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Ball {
    /// The position and velocity of its centre.
    pub centre: Motion,
    /// Its radius, in sea units.
    pub radius: f32,
}

/// A ball of fish that unravels into a stream along a line. Distances are in sea units from
/// `origin`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Torrent {
    /// The point from which the line starts.
    pub origin: Vec2,
    /// The unit vector along the line.
    pub direction: Vec2,
    /// The distance of the ball's centre.
    pub start: f32,
    /// The distance at which the fish scatter.
    pub end: f32,
    /// The ball's radius, which is also half of the torrent's width.
    pub radius: f32,
    /// How fast the fish travel along the line, in sea units a second.
    pub speed: f32,
    /// Seconds since its release.
    pub age: f32,
    /// Whether it ends on something solid, which scatters the fish more widely.
    pub blocked: bool,
    /// Seconds more that the fish mill about at its end, before they turn back.
    pub reeling: f32,
}

/// A fish's place in a formation.
#[derive(Clone, Copy, Default)]
pub(super) struct Station {
    pub at: Motion,
    /// How near to the viewer the place is, from -1 (far) to 1.
    pub nearness: f32,
    /// How fast it goes round, in radians a second.
    pub spin: f32,
}

impl Ball {
    /// The radius of a ball of fish that take this much `room`, in sea units.
    pub fn radius_for(room: u32) -> f32 {
        30.0 + 2.7 * (room as f32).sqrt()
    }

    /// Returns where `fish` belongs on the spinning, tilted ball, and how fast that place moves.
    pub(super) fn station(&self, fish: &Follower) -> Station {
        let latitude = fish.lane * 2.0 - 1.0;
        let round = direction(fish.angle) * (1.0 - latitude * latitude).max(0.0).sqrt();
        let radius = self.radius * (0.55 + 0.45 * fish.side.sqrt());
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
    /// The seconds from when the first fish leaves the ball to when the last one does.
    const UNRAVEL_SECONDS: f32 = 0.34;
    /// The seconds for which each fish curls away at the end.
    pub(super) const SPLASH_SECONDS: f32 = 0.36;

    /// How far along it a fish of this rank has come, or less than `start` while it waits.
    pub(super) fn run(&self, rank: f32) -> f32 {
        self.start + (self.age - rank * Self::UNRAVEL_SECONDS) * self.speed
    }

    /// The distance that the first fish has reached, up to `end`.
    pub fn head(&self) -> f32 {
        self.run(0.0).min(self.end)
    }

    /// The distance that the last fish has reached, from `start` to `end`.
    pub fn tail(&self) -> f32 {
        self.run(1.0).max(self.start).min(self.end)
    }

    /// The position at `distance` along the line.
    pub fn point(&self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// Whether any fish has yet to reach the end.
    pub fn is_flowing(&self) -> bool {
        self.run(1.0) < self.end
    }

    /// The seconds since the last fish turned back to its leader. It is negative before that.
    pub fn seconds_since_turning_back(&self) -> f32 {
        (self.run(1.0) - self.end) / self.speed - Self::SPLASH_SECONDS - self.reeling
    }

    /// Whether a torrent of `own_radius` along `direction` would run into a disc at `offset` from
    /// its origin, and not just brush it.
    pub fn is_head_on(direction: Vec2, own_radius: f32, offset: Vec2, radius: f32) -> bool {
        offset.dot(direction) > 0.0 && offset.perp_dot(direction).abs() < radius + own_radius * 0.3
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

    /// Returns where `fish` belongs in the torrent's twisting strands, or in the ball at its start
    /// if it has yet to set out.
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
    f32::from((fish.lane * 3.0) as u8) * (TAU / 3.0)
}

/// How many ticks behind its leader a fish swims, in a train that takes this much `room`.
pub(super) fn delay(fish: &Follower, room: f32) -> usize {
    let last = (26.0 + room.sqrt() * 1.15).min(TRAIL_TICKS as f32 - 10.0);
    (8.0 + fish.rank * last) as usize
}

/// A fish's station in the ring or the ribbon. It goes where its leader went, so it leaps where its
/// leader leapt. `anchor` is that past motion of the leader.
#[inline]
pub(super) fn following(fish: &Follower, anchor: Motion, room: f32, seconds: f32) -> Station {
    let spread = (room + 30.0) * (AREA_PER_ROOM / PI);
    let thickness = 30.0 + room * 0.12;
    // Neighbouring bands circle opposite ways, which parts them even where their colours are alike.
    let circling = if fish.band.is_multiple_of(2) { RING_SPEED } else { -RING_SPEED };
    // Swells run round the ring, so that it never looks like a hoop.
    let swells = [fish.angle * 2.0 - seconds * 1.7, fish.angle * 5.0 + seconds];
    let (round, swells) = direction_and_sines(fish.angle, swells);
    let swell = 1.0 + swells.dot(Vec2::new(0.2, 0.09));
    // Lanes have equal areas, so that the inner bands are no more crowded than the outer ones.
    let radius = (RING_RADIUS.squared() + fish.lane * spread * swell).sqrt();

    let speed = length(anchor.velocity);
    let ahead = anchor.velocity / (speed + 1e-6);
    // The first ranks stay round a cruising leader, and only a boost strings them out too.
    let haste =
        smoothstep(40.0 + 330.0 * (1.0 - fish.rank).cubed(), 520.0 - 240.0 * fish.rank, speed);
    // The ribbon swells behind its leader, and tapers to a tail.
    // Its bands lie side by side, and it weaves as one.
    let twist = fish.rank * 7.0 - seconds * 4.0 + fish.lane * 1.2;
    let (weave, taper) = direction_and_sines(twist, [fish.rank.sqrt() * 2.7, 0.0]);
    let girth = 0.35 + 0.9 * taper.x;
    let aside =
        (weave.y * (16.0 + thickness * 0.16) + (fish.lane - 0.5) * (30.0 + thickness)) * girth;

    Station {
        at: Motion {
            position: anchor.position + (round * radius).lerp(ahead.perp() * aside, haste),
            velocity: anchor.velocity + round.perp() * circling * (1.0 - haste),
        },
        nearness: (fish.side * 2.0 - 1.0) * (1.0 - haste) + weave.x * haste,
        spin: circling / radius,
    }
}

/// Returns a station at the fish's own position, with a velocity that swirls it in towards `mouth`.
pub(super) fn draining(fish: &Follower, mouth: Vec2) -> Station {
    let (inward, distance) = (mouth - fish.position).normalize_and_length();
    let swirl = inward.perp() * (distance * 1.1).min(260.0) * (0.4 + fish.girth);
    Station {
        at: Motion { position: fish.position, velocity: inward * 400.0 - swirl },
        nearness: 0.0,
        spin: 0.0,
    }
}
