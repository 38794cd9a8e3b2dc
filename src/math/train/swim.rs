//! One tick of a train: each fish makes for its station, through water, air and past rock.

use bevy::math::{FloatExt, Rect, Vec2};

use super::formation::{self, Station};
use super::{Follower, Formation, Role, TRAIL, Torrent, Train};
use crate::math::clock::DT;
use crate::math::field::DistanceField;
use crate::math::kepler::Motion;
use crate::math::waves::Waves;

/// No fish comes nearer than this to its leader, to rock or to the surface, in sea units.
const ELBOW_ROOM: f32 = 72.0;
const SKIN: f32 = 6.0;
const HEADROOM: f32 = 16.0;
/// A fish that rock holds this many sea units from its station for this many seconds slips round.
const STUCK: (f32, f32) = (230.0, 0.7);

/// What a train swims in.
pub struct Medium<'a> {
    pub rock: &'a DistanceField,
    pub waves: &'a Waves,
    pub area: Rect,
    pub gravity: f32,
}

impl Medium<'_> {
    fn is_air(&self, point: Vec2) -> bool {
        point.y > self.waves.height(point.x)
    }

    pub(super) fn is_water(&self, point: Vec2) -> bool {
        !self.is_air(point + Vec2::Y * SKIN) && self.rock.distance(point) > SKIN / 2.0
    }

    /// Moves a fish on, and returns whether it slid along rock.
    fn carry(&self, fish: &mut Follower) -> bool {
        let (from, mut to) = (fish.position, fish.position + fish.velocity * DT);
        to = Vec2::new(to.x.clamp(self.area.min.x, self.area.max.x), to.y.max(self.area.min.y));
        let (room, slope) = self.rock.sample(to);
        if room < SKIN {
            let away = slope.normalize_or(Vec2::Y);
            fish.velocity -= away * fish.velocity.dot(away).min(0.0);
            to += away * (SKIN - room);
            // In a crack, leaving one wall can mean entering the other.
            if self.rock.distance(to) < self.rock.distance(from).min(SKIN / 2.0) {
                to = from;
            }
        }
        fish.position = to;
        room < SKIN
    }
}

impl Follower {
    /// `keenness` is the share of its error in velocity that it corrects in a tick.
    fn make_for(&mut self, station: &Station, keenness: f32, fastest: f32) {
        let pull = (station.at.position - self.position) * keenness * 32.0;
        let wish = (station.at.velocity + pull).clamp_length_max(fastest);
        self.velocity = self.velocity.lerp(wish, keenness);
        self.nearness = self.nearness.lerp(station.nearness, keenness);
        self.angle = (self.angle + station.spin * DT) % std::f32::consts::TAU;
    }

    /// Which way it curls from a torrent's end: 1 or -1.
    fn curl(&self) -> f32 {
        (self.girth - 0.5).signum()
    }

    fn splash(&mut self, torrent: &Torrent, spent: bool) {
        let fan = if torrent.blocked { 0.9 + 1.3 * self.side } else { 0.15 + 0.9 * self.side };
        let speed = torrent.speed * (0.3 + 0.8 * (self.girth - 0.5).abs());
        self.velocity = Vec2::from_angle(fan * self.curl()).rotate(torrent.direction) * speed;
        self.role = Role::Splashing { spent, left: Torrent::SPLASH };
    }

    fn keep_clear_of(&mut self, leader: Motion) {
        let (outward, distance) = (self.position - leader.position).normalize_and_length();
        if distance < ELBOW_ROOM {
            // As a velocity, so that it cannot be shoved into rock.
            let closing = (self.velocity - leader.velocity).dot(outward).min(0.0);
            self.velocity += outward * ((ELBOW_ROOM - distance) * 22.0 - closing);
        }
    }
}

impl Train {
    pub fn step(&mut self, leader: Motion, formation: Formation, medium: &Medium) {
        self.trail.truncate(TRAIL - 1);
        self.trail.push_front(leader);
        self.seconds = (self.seconds + DT) % 3600.0;
        if medium.is_water(leader.position) {
            self.haven = leader.position;
        }
        let count = self.followers.len() as f32;
        for fish in &mut self.followers {
            fish.age += DT;
            let anchor = self.trail[formation::delay(fish, count).min(self.trail.len() - 1)];
            let mut goal = fish.position;
            match (fish.role, formation) {
                (Role::Pouring { spent }, Formation::Pour(torrent)) => {
                    if torrent.run(fish.rank) < torrent.end {
                        fish.make_for(&torrent.station(fish), 0.45, torrent.speed * 1.6);
                    } else {
                        fish.splash(&torrent, spent);
                    }
                }
                (Role::Pouring { spent }, _) => fish.role = Role::Splashing { spent, left: 0.0 },
                (Role::Splashing { spent, left }, _) => {
                    fish.velocity =
                        Vec2::from_angle(fish.curl() * 5.5 * DT).rotate(fish.velocity) * 0.985;
                    fish.role = match left - DT {
                        ..=0.0 if !spent => Role::Following,
                        left => Role::Splashing { spent, left },
                    };
                }
                (_, Formation::Wind(ball)) => {
                    goal = ball.centre.position;
                    fish.make_for(&ball.station(fish), 0.33, 1500.0);
                    fish.keep_clear_of(leader);
                }
                (_, Formation::Drain(mouth)) => {
                    fish.make_for(&formation::draining(fish, mouth), 0.15, 600.0);
                    // Suction takes it past any rock.
                    fish.position += fish.velocity * DT;
                    continue;
                }
                _ => {
                    let mut station = formation::following(fish, anchor, count, self.seconds);
                    // A leader that stops or turns back is in the way of its own past.
                    let offset = station.at.position - leader.position;
                    station.at.position = leader.position
                        + offset.normalize_or(Vec2::Y)
                            * offset.length().max(ELBOW_ROOM * 1.15 + fish.girth * 24.0);
                    let leaping = medium.is_air(anchor.position);
                    let surface = medium.waves.height(station.at.position.x) - HEADROOM;
                    if !leaping && station.at.position.y > surface {
                        station.at.position.y = surface - fish.girth * 30.0;
                        station.at.velocity.y = station.at.velocity.y.min(0.0);
                    }
                    goal = station.at.position;
                    if !leaping && medium.is_air(fish.position - Vec2::Y * HEADROOM) {
                        fish.velocity.y -= medium.gravity * 2.0 * DT;
                        fish.make_for(&station, 0.05, 900.0);
                    } else {
                        // One that has just joined gathers speed, so it is seen to stream in.
                        fish.make_for(
                            &station,
                            (0.03 + fish.age * 0.2).min(0.2),
                            (420.0 + fish.age * 600.0).min(1250.0),
                        );
                    }
                    fish.keep_clear_of(leader);
                }
            }
            let held = medium.carry(fish) && fish.position.distance(goal) > STUCK.0;
            fish.stuck = if held { fish.stuck + DT } else { (fish.stuck - DT / 2.0).max(0.0) };
            if fish.stuck > STUCK.1 {
                (fish.position, fish.stuck) = (self.haven, 0.0);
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
            fish.stuck += DT * f32::from(medium.carry(fish));
            if fish.stuck > STUCK.1 {
                fish.position = self.haven;
            }
        }
    }
}
