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
const TRAIL_TICKS: usize = 80;

/// One fish of a train.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    /// The index of its school in the sea.
    pub school: usize,
    /// Which fish of that school it is.
    pub id: FishId,
    /// Where it is, in sea units.
    pub position: Vec2,
    /// Its velocity, in sea units a second.
    pub velocity: Vec2,
    /// How near to the viewer it is, from -1 (far) to 1.
    pub nearness: f32,
    role: Role,
    /// How far back it swims, from 0 to 1.
    rank: f32,
    /// How far out from the middle it swims, from 0 to 1.
    girth: f32,
    /// To which side it swims, from 0 to 1.
    side: f32,
    /// Radians round its ring or its ball.
    angle: f32,
    /// Seconds since it joined.
    age: f32,
    /// Seconds for which rock has kept it from its place.
    stuck_seconds: f32,
}

/// Whether a fish is with its leader, or in one of the stages of a torrent.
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
    /// Whether it is pouring down a torrent, or curling away from the torrent's end.
    pub fn is_in_torrent(&self) -> bool {
        self.role != Role::Following
    }

    /// Converts it back to a calm fish of its school.
    pub fn wild(&self) -> Fish {
        Fish { id: self.id, position: self.position, velocity: self.velocity, ..Fish::default() }
    }
}

/// The fish that follow one leader, and the path that the leader has taken.
#[derive(Clone, Debug, Default)]
pub struct FishTrain {
    followers: Vec<Follower>,
    /// Those that have been let go, until they are in open water.
    strays: Vec<Follower>,
    /// Where the leader has been, the newest first.
    trail: VecDeque<Motion>,
    /// The leader's latest place under water.
    last_wet_position: Vec2,
    /// The clock that drives the weave of the ribbon, in seconds. It wraps every hour.
    seconds: f32,
}

impl FishTrain {
    /// The fish that still follow the leader.
    pub fn followers(&self) -> &[Follower] {
        &self.followers
    }

    /// The followers, and then the fish that have been let go but have not yet left.
    pub fn all(&self) -> impl Iterator<Item = &Follower> {
        self.followers.iter().chain(&self.strays)
    }

    /// The number of followers. Fish that have been let go are not counted.
    pub fn count(&self) -> u32 {
        self.followers.len() as u32
    }

    /// Makes a fish a follower. `school` is the index of the school that it came from.
    pub fn add(&mut self, school: usize, Fish { id, position, velocity, .. }: Fish) {
        let random_phase = |salt: u32| unit(id.0, school as u32 * 4 + salt);
        // It joins the ring on the side that it comes from, and the turning spreads it round.
        let bearing = self.trail.front().map_or(0.0, |it| (position - it.position).to_angle());
        self.followers.push(Follower {
            school,
            id,
            position,
            velocity,
            nearness: 0.0,
            role: Role::Following,
            rank: random_phase(0),
            girth: random_phase(1),
            side: random_phase(2),
            angle: bearing + (random_phase(3) - 0.5) * 6.0,
            age: 0.0,
            stuck_seconds: 0.0,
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

    /// Takes out every fish, including those that have been let go.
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
