//! One tick of a train: each fish makes for its station, through water, air and past rock.

use std::f32::consts::TAU;

use bevy::math::{FloatExt, Rect, Vec2};

use super::formation::{self, Station};
use super::{FishTrain, Follower, Formation, Role, TRAIL_TICKS, Torrent};
use crate::clock::DT;
use crate::field::{CELL, DistanceField};
use crate::kepler::Motion;
use crate::quick::{direction, greater, length, lesser};
use crate::waves::Waves;

/// A fish keeps this far from its leader, in sea units.
const LEADER_CLEARANCE: f32 = 72.0;
/// A fish keeps this far from rock, in sea units.
const ROCK_CLEARANCE: f32 = 6.0;
/// A fish keeps this far under the surface unless it is leaping, in sea units.
const SURFACE_CLEARANCE: f32 = 16.0;
/// A fish is stuck while rock holds it more than this many sea units from its station.
const STUCK_DISTANCE: f32 = 230.0;
/// A fish that is stuck for this many seconds jumps to its leader's latest place under water.
const MAX_STUCK_SECONDS: f32 = 0.7;

/// Fish are moved this many at a time.
const GROUP_SIZE: usize = 32;

/// Where a fish belongs in the ring or the ribbon.
#[derive(Clone, Copy, Default)]
struct Place {
    station: Station,
    /// Whether the leader was in the air when it passed this place.
    is_leaping: bool,
}

/// What a train swims in.
pub struct Medium<'a> {
    /// The distance to the rock that fish slide along.
    pub rock: &'a DistanceField,
    /// The surface, which divides the water from the air.
    pub waves: &'a Waves,
    /// The sea's bounds, in sea units. Fish cannot leave by its sides or its bottom.
    pub area: Rect,
    /// The downward acceleration in the air, in sea units a second squared.
    pub gravity: f32,
}

impl Medium<'_> {
    #[inline]
    fn is_air(&self, point: Vec2) -> bool {
        point.y > self.waves.height(point.x)
    }

    /// Returns whether `point` is at least `ROCK_CLEARANCE` under the surface, and more than half
    /// that from rock.
    pub(super) fn is_water(&self, point: Vec2) -> bool {
        !self.is_air(point + Vec2::Y * ROCK_CLEARANCE)
            && self.rock.distance(point) > ROCK_CLEARANCE / 2.0
    }

    /// Moves a fish on, and returns whether it slid along rock.
    #[inline(always)]
    fn carry(&self, fish: &mut Follower) -> bool {
        let (from, mut to) = (fish.position, fish.position + fish.velocity * DT);
        to =
            Vec2::new(to.x.clamp(self.area.min.x, self.area.max.x), greater(to.y, self.area.min.y));
        if self.rock.rough_distance(to) > ROCK_CLEARANCE + 2.0 * CELL {
            fish.position = to;
            return false;
        }
        let (room, slope) = self.rock.sample(to);
        if room < ROCK_CLEARANCE {
            let away = slope.normalize_or(Vec2::Y);
            fish.velocity -= away * fish.velocity.dot(away).min(0.0);
            to += away * (ROCK_CLEARANCE - room);
            // In a crack, leaving one wall can mean entering the other.
            if self.rock.distance(to) < self.rock.distance(from).min(ROCK_CLEARANCE / 2.0) {
                to = from;
            }
        }
        fish.position = to;
        room < ROCK_CLEARANCE
    }
}

impl Follower {
    /// Sets its velocity for this tick, and returns where it is trying to be.
    #[inline(always)]
    fn steer(
        &mut self,
        leader: Motion,
        formation: &Formation,
        place: &Place,
        medium: &Medium,
    ) -> Vec2 {
        self.age += DT;
        match (self.role, formation) {
            (Role::Pouring { spent }, Formation::Pour(torrent)) => {
                if torrent.run(self.rank) < torrent.end {
                    self.steer_toward(&torrent.station(self), 0.45, torrent.speed * 1.6);
                } else {
                    self.splash(torrent, spent);
                }
            }
            (Role::Pouring { spent }, _) => self.role = Role::Splashing { spent, left: 0.0 },
            (Role::Splashing { spent, left }, _) => {
                self.velocity = direction(self.curl() * 5.5 * DT).rotate(self.velocity) * 0.985;
                self.role = match left - DT {
                    ..=0.0 if !spent => Role::Following,
                    left => Role::Splashing { spent, left },
                };
            }
            (Role::Following, Formation::Wind(ball)) => {
                self.steer_toward(&ball.station(self), 0.33, 1500.0);
                self.keep_clear_of(leader);
                return ball.centre.position;
            }
            (Role::Following, Formation::Drain(mouth)) => {
                self.steer_toward(&formation::draining(self, *mouth), 0.15, 600.0);
            }
            (Role::Following, _) => return self.follow(leader, *place, medium),
        }
        self.position
    }

    #[inline(always)]
    fn follow(&mut self, leader: Motion, place: Place, medium: &Medium) -> Vec2 {
        let Place { mut station, is_leaping } = place;
        // A leader that stops or turns back is in the way of its own past.
        let offset = station.at.position - leader.position;
        let (gap, least) = (length(offset), LEADER_CLEARANCE * 1.15 + self.girth * 24.0);
        if gap < least {
            let outward = if gap > 0.0 { offset / gap } else { Vec2::Y };
            station.at.position = leader.position + outward * least;
        }
        let surface = medium.waves.height(station.at.position.x) - SURFACE_CLEARANCE;
        if !is_leaping && station.at.position.y > surface {
            station.at.position.y = surface - self.girth * 30.0;
            station.at.velocity.y = lesser(station.at.velocity.y, 0.0);
        }
        if !is_leaping && medium.is_air(self.position - Vec2::Y * SURFACE_CLEARANCE) {
            self.velocity.y -= medium.gravity * 2.0 * DT;
            self.steer_toward(&station, 0.05, 900.0);
        } else {
            // One that has just joined gathers speed, so it is seen to stream in.
            let fastest = lesser(420.0 + self.age * 600.0, 1250.0);
            self.steer_toward(&station, lesser(0.03 + self.age * 0.2, 0.2), fastest);
        }
        self.keep_clear_of(leader);
        station.at.position
    }

    /// Moves it by one tick. A fish that rock keeps from its `goal` for too long jumps to
    /// `last_wet_position`.
    #[inline(always)]
    fn swim(
        &mut self,
        goal: Vec2,
        last_wet_position: Vec2,
        formation: &Formation,
        medium: &Medium,
    ) {
        if let (Role::Following, Formation::Drain(_)) = (self.role, formation) {
            // Suction takes it past any rock.
            self.position += self.velocity * DT;
            return;
        }
        let held = medium.carry(self) && self.position.distance(goal) > STUCK_DISTANCE;
        self.stuck_seconds = if held {
            self.stuck_seconds + DT
        } else {
            greater(self.stuck_seconds - DT / 2.0, 0.0)
        };
        if self.stuck_seconds > MAX_STUCK_SECONDS {
            self.position = last_wet_position;
            self.stuck_seconds = 0.0;
        }
    }

    /// Steers toward a station. `keenness` is the share of its error in velocity that it corrects
    /// in a tick, and `fastest` limits the speed that it aims for.
    #[inline(always)]
    fn steer_toward(&mut self, station: &Station, keenness: f32, fastest: f32) {
        let pull = (station.at.position - self.position) * keenness * 32.0;
        let wish = (station.at.velocity + pull).clamp_length_max(fastest);
        self.velocity = self.velocity.lerp(wish, keenness);
        self.nearness = self.nearness.lerp(station.nearness, keenness);
        self.angle += station.spin * DT;
        if self.angle.abs() > TAU {
            self.angle -= TAU.copysign(self.angle);
        }
    }

    /// Which way it curls from a torrent's end: 1 or -1.
    fn curl(&self) -> f32 {
        (self.girth - 0.5).signum()
    }

    fn splash(&mut self, torrent: &Torrent, spent: bool) {
        let fan = if torrent.blocked { 0.9 + 1.3 * self.side } else { 0.15 + 0.9 * self.side };
        let speed = torrent.speed * (0.3 + 0.8 * (self.girth - 0.5).abs());
        self.velocity = direction(fan * self.curl()).rotate(torrent.direction) * speed;
        self.role = Role::Splashing {
            spent,
            left: Torrent::SPLASH_SECONDS + torrent.reeling * f32::from(!spent),
        };
    }

    #[inline(always)]
    fn keep_clear_of(&mut self, leader: Motion) {
        let offset = self.position - leader.position;
        if offset.length_squared() < LEADER_CLEARANCE * LEADER_CLEARANCE {
            let (outward, distance) = offset.normalize_and_length();
            // As a velocity, so that it cannot be shoved into rock.
            let closing = (self.velocity - leader.velocity).dot(outward).min(0.0);
            self.velocity += outward * ((LEADER_CLEARANCE - distance) * 22.0 - closing);
        }
    }
}

impl FishTrain {
    /// Advances every fish by one tick, toward its place in `formation`.
    pub fn step(&mut self, leader: Motion, formation: Formation, medium: &Medium) {
        self.trail.truncate(TRAIL_TICKS - 1);
        self.trail.push_front(leader);
        self.seconds = (self.seconds + DT) % 3600.0;
        if medium.is_water(leader.position) {
            self.last_wet_position = leader.position;
        }
        let (room, seconds) = (super::bands::arrange(&mut self.followers), self.seconds);
        let (trail, last_wet_position) = (&*self.trail.make_contiguous(), self.last_wet_position);
        // Each fish is one long chain of sums. In short passes, a processor works on several at once.
        for group in self.followers.chunks_mut(GROUP_SIZE) {
            let (mut places, mut goals) =
                ([Place::default(); GROUP_SIZE], [Vec2::ZERO; GROUP_SIZE]);
            if matches!(formation, Formation::Follow | Formation::Pour(_)) {
                for (fish, place) in group.iter().zip(&mut places) {
                    let anchor = trail[formation::delay(fish, room).min(trail.len() - 1)];
                    let station = formation::following(fish, anchor, room, seconds);
                    *place = Place { station, is_leaping: medium.is_air(anchor.position) };
                }
            }
            for ((fish, place), goal) in group.iter_mut().zip(&places).zip(&mut goals) {
                *goal = fish.steer(leader, &formation, place, medium);
            }
            for (fish, goal) in group.iter_mut().zip(goals) {
                fish.swim(goal, last_wet_position, &formation, medium);
            }
        }
        let is_spent =
            |it: &mut Follower| matches!(it.role, Role::Splashing { spent: true, left: ..=0.0 });
        self.strays.extend(self.followers.extract_if(.., is_spent));
        self.drop_strays(medium);
    }

    /// Those that were let go in the air fall, and any that land on rock flop back.
    fn drop_strays(&mut self, medium: &Medium) {
        for fish in self.strays.iter_mut().filter(|it| !medium.is_water(it.position)) {
            fish.velocity.y -= medium.gravity * DT;
            fish.stuck_seconds += DT * f32::from(medium.carry(fish));
            if fish.stuck_seconds > MAX_STUCK_SECONDS {
                fish.position = self.last_wet_position;
            }
        }
    }
}
