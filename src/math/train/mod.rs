//! Fish that have left their school to follow a leader. Each has a place in a formation and makes
//! for it, so a train keeps its shape at speeds that would tear a flock apart.

mod formation;
mod swim;

use std::collections::VecDeque;

use bevy::math::Vec2;

pub use self::formation::{Ball, Formation, Torrent};
pub use self::swim::Medium;
use super::flock::{Fish, FishId};
use super::kepler::Motion;
use super::noise::unit;

/// Ticks of the leader's past that are kept. The last fish swims this far behind.
const TRAIL: usize = 80;

#[derive(Clone, Copy, Debug)]
pub struct Follower {
    /// The index of its school in the sea.
    pub school: usize,
    pub id: FishId,
    pub position: Vec2,
    pub velocity: Vec2,
    /// From -1, far from the viewer, to 1.
    pub nearness: f32,
    role: Role,
    /// Each from 0 to 1: how far back it swims, how far out, and to which side.
    rank: f32,
    girth: f32,
    side: f32,
    /// Radians round its ring or its ball.
    angle: f32,
    /// Seconds since it joined.
    age: f32,
    /// Seconds for which rock has kept it from its place.
    stuck: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Following,
    /// In a torrent. One that is `spent` does not come back.
    Pouring {
        spent: bool,
    },
    /// Curling away from the torrent's end, for so many seconds more.
    Splashing {
        spent: bool,
        left: f32,
    },
}

impl Follower {
    pub fn is_in_torrent(&self) -> bool {
        self.role != Role::Following
    }

    /// As one of its school again.
    pub fn wild(&self) -> Fish {
        Fish { id: self.id, position: self.position, velocity: self.velocity, ..Fish::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct FishTrain {
    followers: Vec<Follower>,
    /// Those that have been let go, until they are in open water.
    strays: Vec<Follower>,
    /// Where the leader has been, the newest first.
    trail: VecDeque<Motion>,
    /// The leader's latest place under water.
    haven: Vec2,
    /// It drives the weave of the ribbon.
    seconds: f32,
}

impl FishTrain {
    pub fn followers(&self) -> &[Follower] {
        &self.followers
    }

    /// With those that are leaving.
    pub fn all(&self) -> impl Iterator<Item = &Follower> {
        self.followers.iter().chain(&self.strays)
    }

    pub fn count(&self) -> u32 {
        self.followers.len() as u32
    }

    pub fn add(&mut self, school: usize, Fish { id, position, velocity, .. }: Fish) {
        let quirk = |salt: u32| unit(id.0, school as u32 * 4 + salt);
        // It joins the ring on the side that it comes from, and the turning spreads it round.
        let bearing = self.trail.front().map_or(0.0, |it| (position - it.position).to_angle());
        self.followers.push(Follower {
            school,
            id,
            position,
            velocity,
            nearness: 0.0,
            role: Role::Following,
            rank: quirk(0),
            girth: quirk(1),
            side: quirk(2),
            angle: bearing + (quirk(3) - 0.5) * 6.0,
            age: 0.0,
            stuck: 0.0,
        });
    }

    /// Takes out up to `most` of those within `reach` of `point`, the nearest first.
    pub fn take_near(&mut self, point: Vec2, reach: f32, most: u32) -> Vec<Follower> {
        let gap = |it: &Follower| it.position.distance_squared(point);
        let within = self.followers.iter().filter(|it| gap(it) < reach * reach).count();
        let staying = self.followers.len() - within.min(most as usize);
        if staying < self.followers.len() {
            self.followers.select_nth_unstable_by(staying, |a, b| gap(b).total_cmp(&gap(a)));
        }
        self.followers.split_off(staying)
    }

    /// Lets go the `count` that are nearest to `point`, and flings them away from it at `speed`.
    pub fn shed(&mut self, point: Vec2, count: u32, speed: f32) {
        for mut stray in self.take_near(point, f32::MAX, count) {
            let away = (stray.position - point).normalize_or(Vec2::Y);
            stray.velocity = away * speed * (0.5 + stray.girth);
            self.strays.push(stray);
        }
    }

    /// Takes out those that were let go, and can swim off now.
    pub fn take_strays(&mut self, medium: &Medium) -> impl Iterator<Item = Follower> {
        self.strays.extract_if(.., |it| medium.is_water(it.position))
    }

    pub fn take_all(&mut self) -> impl Iterator<Item = Follower> {
        self.followers.drain(..).chain(self.strays.drain(..))
    }

    /// Sends every follower down the torrent that the next steps are given. `spent` is the share
    /// that do not come back.
    pub fn pour(&mut self, spent: f32) {
        let quota = |count: usize| (count as f32 * spent) as usize;
        for (index, follower) in self.followers.iter_mut().enumerate() {
            follower.role = Role::Pouring { spent: quota(index + 1) > quota(index) };
        }
    }
}
