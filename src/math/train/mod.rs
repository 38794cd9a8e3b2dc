//! Fish that have left their school to follow a leader. Each has a place in a formation and makes
//! for it, so a train keeps its shape at speeds that would tear a flock apart.

mod bands;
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

/// What a train needs to know of a fish, besides where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct FishTag {
    /// The index of its school in the sea.
    pub school: usize,
    /// The index of its species. Fish of one species swim in one band.
    pub species: usize,
    /// The room that it takes, where most fish take 1.
    pub room: f32,
}

/// One fish of a train.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    /// Its school, its species and its size.
    pub tag: FishTag,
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
    /// Its place across the formation, from 0 to 1, within the band of its species.
    lane: f32,
    /// The place of that band among the bands, from the inside.
    band: u8,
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
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect), reflect(opaque))]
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

    /// Makes a fish a follower.
    pub fn add(&mut self, tag: FishTag, Fish { id, position, velocity, .. }: Fish) {
        let random_phase = |salt: u32| unit(id.0, tag.school as u32 * 4 + salt);
        // It joins the ring on the side that it comes from, and the turning spreads it round.
        let bearing = self.trail.front().map_or(0.0, |it| (position - it.position).to_angle());
        self.followers.push(Follower {
            tag,
            id,
            position,
            velocity,
            nearness: 0.0,
            role: Role::Following,
            rank: random_phase(0),
            girth: random_phase(1),
            lane: random_phase(1),
            band: 0,
            side: random_phase(2),
            angle: bearing + (random_phase(3) - 0.5) * 6.0,
            age: 0.0,
            stuck_seconds: 0.0,
        });
    }

    /// Takes out up to `most` of those within `reach` of `point`, the nearest first.
    pub fn take_near(&mut self, point: Vec2, reach: f32, most: u32) -> Vec<Follower> {
        self.take_near_where(point, reach, most, |_| true)
    }

    /// The same, among only the fish that `is_wanted` accepts.
    pub fn take_near_where(
        &mut self,
        point: Vec2,
        reach: f32,
        most: u32,
        is_wanted: impl Fn(FishTag) -> bool,
    ) -> Vec<Follower> {
        let gap = |it: &Follower| match is_wanted(it.tag) {
            true => it.position.distance_squared(point),
            false => f32::INFINITY,
        };
        let within = self.followers.iter().filter(|it| gap(it) < reach * reach).count();
        let staying = self.followers.len() - within.min(most as usize);
        if staying < self.followers.len() {
            self.followers.select_nth_unstable_by(staying, |a, b| gap(b).total_cmp(&gap(a)));
        }
        self.followers.split_off(staying)
    }

    /// Lets go the `count` that are nearest to `point`, and flings them away from it at `speed`.
    pub fn shed(&mut self, point: Vec2, count: u32, speed: f32) {
        self.shed_where(point, count, speed, |_| true);
    }

    /// As [`Self::shed`], but only of the fish that `is_wanted` accepts. Returns how many went.
    pub fn shed_where(
        &mut self,
        point: Vec2,
        count: u32,
        speed: f32,
        is_wanted: impl Fn(FishTag) -> bool,
    ) -> u32 {
        let leaving = self.take_near_where(point, f32::MAX, count, is_wanted);
        self.strays.extend(leaving.iter().map(|stray| {
            let away = (stray.position - point).normalize_or(Vec2::Y);
            Follower { velocity: away * speed * (0.5 + stray.girth), ..*stray }
        }));
        leaving.len() as u32
    }

    /// The tags of the followers, for changing what they are.
    pub fn tags_mut(&mut self) -> impl Iterator<Item = &mut FishTag> {
        self.followers.iter_mut().map(|follower| &mut follower.tag)
    }

    /// Takes out those that were let go, and can swim off now.
    pub fn take_strays(&mut self, medium: &Medium) -> impl Iterator<Item = Follower> {
        self.strays.extract_if(.., |it| medium.is_water(it.position))
    }

    /// Takes out every fish, including those that have been let go.
    pub fn take_all(&mut self) -> impl Iterator<Item = Follower> {
        self.followers.drain(..).chain(self.strays.drain(..))
    }

    /// Sends every follower down the torrent that the next steps are given.
    pub fn pour(&mut self) {
        self.followers.iter_mut().for_each(|it| it.role = Role::Pouring { spent: false });
    }

    /// Decides afresh which fish of a torrent do not come back. `share_spent` gives that share, from
    /// 0 to 1, for each kind of fish.
    pub fn spend(&mut self, share_spent: impl Fn(FishTag) -> f32) {
        // Each band keeps its own count, so that even a small one loses exactly its share.
        let mut owed = [0.0_f32; bands::MOST_BANDS];
        for follower in &mut self.followers {
            if let Role::Pouring { spent } | Role::Splashing { spent, .. } = &mut follower.role {
                let owed = &mut owed[usize::from(follower.band)];
                *owed += share_spent(follower.tag);
                *spent = *owed >= 1.0;
                *owed -= f32::from(*spent);
            }
        }
    }
}
