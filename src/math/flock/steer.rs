//! One tick for a block of fish: from what they notice to where they go.

use bevy::math::{FloatPow, Rect, Vec2};
use fearless_simd::Simd;

use super::grid::Bands;
use super::lanes::{Lanes, extent, lanes};
use super::neighbours::{THRONG, Urges, jostle, notice};
use super::{BLOCK, Columns, Fish, KNOTS, Surroundings, Temperament};
use crate::clock::DT;
use crate::field::CELL;
use crate::noise;
use crate::quick::{greater, lesser};

/// The share of a neighbour's fear that a fish catches. Under 1, so a panic fades as it spreads.
const FEAR_CONTAGION: f32 = 0.91;
/// The share of the gap to that fear closed in a tick, which sets the speed of the wave.
const FEAR_CATCH_SHARE: f32 = 0.35;
/// Fear lost each second.
const FEAR_DECAY_RATE: f32 = 0.75;
/// How fast a fish returns to the speed it wants, per second.
const SPEED_RECOVERY_RATE: f32 = 3.5;
/// How fast a fish takes up the velocity of its lure, per second.
const LURE_FOLLOW_RATE: f32 = 0.9;
/// Fish start to turn from rock and the surface this far off, in sea units.
const AVOID_DISTANCE: f32 = 60.0;
/// The push from rock and the surface at their edge, in sea units a second squared.
const AVOID_ACCELERATION: f32 = 900.0;
/// No fish comes nearer to rock than this, in sea units.
const ROCK_CLEARANCE: f32 = 5.0;
/// Each fish picks a new whim, a small random turn and change of speed, every this many ticks. A
/// power of two divides quickly.
const WHIM_TICKS: u32 = 64;
/// The share of a current that fish fail to swim against.
const CURRENT_DRIFT_SHARE: f32 = 0.4;

/// What every block of a school shares for one tick.
pub struct StepInputs<'a> {
    pub columns: &'a Columns,
    pub temperament: &'a Temperament,
    pub around: &'a Surroundings<'a>,
    pub bands: Bands,
    pub step: u32,
}

/// A block's own columns.
struct Block<'a> {
    x: &'a Lanes,
    y: &'a Lanes,
    vx: &'a Lanes,
    vy: &'a Lanes,
    ids: [u32; BLOCK],
    /// Lanes past this are padding.
    count: usize,
    bounds: Rect,
}

impl StepInputs<'_> {
    /// Steers the fish of the columns from `first` on, and writes them to `out` in the same order.
    #[inline(always)]
    pub fn steer(&self, simd: impl Simd, first: usize, out: &mut [Fish], bounds: &mut [Rect]) {
        for (index, (fish, bounds)) in out.chunks_mut(BLOCK).zip(bounds).enumerate() {
            *bounds = self.steer_block(simd, first + index * BLOCK, fish);
        }
    }

    /// Steers one block, and returns a rectangle that holds its fish afterwards.
    #[inline(always)]
    fn steer_block(&self, simd: impl Simd, first: usize, out: &mut [Fish]) -> Rect {
        let (all, own) = (self.columns, first + THRONG);
        let (x, y) = (lanes(&all.x, own), lanes(&all.y, own));
        let ([left, right], [bottom, top]) =
            (extent(simd, x, out.len()), extent(simd, y, out.len()));
        let block = Block {
            x,
            y,
            vx: lanes(&all.vx, own),
            vy: lanes(&all.vy, own),
            ids: lanes(&all.id, own).map(|id| id.0),
            count: out.len(),
            bounds: Rect { min: Vec2::new(left, bottom), max: Vec2::new(right, top) },
        };
        let mut urge = notice(simd, all, own, self.temperament);
        jostle(simd, all, own, self.bands, self.temperament, &mut urge);
        let (mut deaf, feared): (Lanes, &Lanes) = (*lanes(&all.deaf, own), lanes(&all.fear, own));
        for ((fear, before), deaf) in urge.fear.iter_mut().zip(feared).zip(&mut deaf) {
            let caught = greater(*fear * FEAR_CONTAGION - before, 0.0) * FEAR_CATCH_SHARE;
            *fear = greater(before + caught - FEAR_DECAY_RATE * DT, 0.0);
            *deaf = greater(*deaf - DT, 0.0);
        }

        self.apply_stimuli(&block, &mut urge);
        let hurry = self.follow_lure(&block, &mut urge);
        let mut near_rock = self.avoid_edges(&block, &mut urge);
        let (vx, vy) = self.swim(&block, &hurry, &urge);
        let (to_x, to_y) = self.carry(&block, &vx, &vy);

        for (i, fish) in out.iter_mut().enumerate().take(BLOCK) {
            *fish = Fish {
                id: super::FishId(block.ids[i]),
                position: Vec2::new(to_x[i], to_y[i]),
                velocity: Vec2::new(vx[i], vy[i]),
                fear: urge.fear[i],
                deaf: deaf[i],
            };
        }
        while let Some(fish) = out.get_mut(near_rock.trailing_zeros() as usize) {
            let i = near_rock.trailing_zeros() as usize;
            self.slide_on_rock(Vec2::new(x[i], y[i]), fish);
            near_rock &= near_rock - 1;
        }
        block.bounds.inflate(2.0 * self.temperament.burst_speed * DT)
    }

    #[inline(always)]
    fn apply_stimuli(&self, block: &Block, urge: &mut Urges) {
        let timidity = self.temperament.timidity;
        for stimulus in self.around.stimuli {
            let nearest = stimulus.centre.clamp(block.bounds.min, block.bounds.max);
            if nearest.distance_squared(stimulus.centre) > stimulus.radius * stimulus.radius {
                continue;
            }
            let per_radius = stimulus.radius.recip();
            let fright = stimulus.fright * timidity;
            for i in 0..BLOCK {
                let (dx, dy) = (block.x[i] - stimulus.centre.x, block.y[i] - stimulus.centre.y);
                let distance = (dx * dx + dy * dy).sqrt() + 1.0;
                let depth = greater(1.0 - distance * per_radius, 0.0);
                let strength = depth * timidity / distance;
                urge.ax[i] += (dx * stimulus.push - dy * stimulus.swirl) * strength;
                urge.ay[i] += (dy * stimulus.push + dx * stimulus.swirl) * strength;
                urge.fear[i] = greater(urge.fear[i], lesser(depth * 2.0, 1.0) * fright);
            }
        }
    }

    /// Returns how fast each fish must swim to keep up with its lure.
    #[inline(always)]
    fn follow_lure(&self, block: &Block, urge: &mut Urges) -> Lanes {
        let lure = self.around.home;
        let [mut kx, mut ky, mut vx, mut vy, mut hurry] = [[0.0_f32; BLOCK]; 5];
        for i in 0..BLOCK {
            let knot = &lure.knots[block.ids[i] as usize % KNOTS];
            (kx[i], ky[i], vx[i], vy[i]) =
                (knot.position.x, knot.position.y, knot.velocity.x, knot.velocity.y);
        }
        let (per_slack, eager) = (lure.slack.recip(), 1.0 + lure.zeal);
        for i in 0..BLOCK {
            let (dx, dy) = (kx[i] - block.x[i], ky[i] - block.y[i]);
            let distance = (dx * dx + dy * dy).sqrt() + 1.0;
            let per_distance = distance.recip();
            let stray = distance * per_slack - lure.ease;
            let inward = lesser(greater(stray, 0.0), 1.5)
                * (self.temperament.cruise_speed * eager * per_distance);
            let round = lure.swirl * per_distance;
            let wish_x = vx[i] + dx * inward + dy * round;
            let wish_y = vy[i] + dy * inward - dx * round;
            urge.ax[i] += (wish_x - block.vx[i]) * LURE_FOLLOW_RATE * eager;
            urge.ay[i] += (wish_y - block.vy[i]) * LURE_FOLLOW_RATE * eager;
            hurry[i] = (wish_x * wish_x + wish_y * wish_y).sqrt() * 0.75;
        }
        hurry
    }

    /// Returns a bit for each fish that could reach rock in this tick.
    #[inline(always)]
    fn avoid_edges(&self, block: &Block, urge: &mut Urges) -> u64 {
        let alarm = |room: f32| {
            greater(1.0 - room * (1.0 / AVOID_DISTANCE), 0.0).squared() * AVOID_ACCELERATION
        };
        let Surroundings { water, rock, .. } = self.around;
        for i in 0..BLOCK {
            urge.ax[i] += alarm(block.x[i] - water.min.x) - alarm(water.max.x - block.x[i]);
            urge.ay[i] += alarm(block.y[i] - water.min.y) - alarm(water.max.y - block.y[i]);
        }
        let mut near_rock = 0;
        if rock.is_open(block.bounds, AVOID_DISTANCE) {
            return near_rock;
        }
        for i in 0..block.count.min(BLOCK) {
            let at = Vec2::new(block.x[i], block.y[i]);
            if rock.rough_distance(at) < AVOID_DISTANCE + 2.0 * CELL {
                let (room, away) = rock.sample(at);
                urge.ax[i] += away.x * alarm(room);
                urge.ay[i] += away.y * alarm(room);
                near_rock |= u64::from(room < AVOID_DISTANCE / 3.0) << i;
            }
        }
        near_rock
    }

    /// Returns each fish's new velocity, as its x and y columns.
    #[inline(always)]
    fn swim(&self, block: &Block, hurry: &Lanes, urge: &Urges) -> (Lanes, Lanes) {
        let (cruise, burst) = (self.temperament.cruise_speed, self.temperament.burst_speed);
        let [mut vx, mut vy] = [[0.0_f32; BLOCK]; 2];
        for i in 0..BLOCK {
            let id = block.ids[i];
            let whim = noise::unit(id, self.step.wrapping_add(id) / WHIM_TICKS) - 0.5;
            // Fish would rather swim level than climb or sink.
            let x = block.vx[i] + (urge.ax[i] - block.vy[i] * whim) * DT;
            let y = block.vy[i] + (urge.ay[i] + block.vx[i] * whim - block.vy[i] * 0.4) * DT;
            let speed = (x * x + y * y).sqrt() + 1e-3;
            let wanted =
                greater(cruise * (1.0 + whim * 0.3) + (burst - cruise) * urge.fear[i], hurry[i]);
            let paced = lesser(speed + (wanted - speed) * SPEED_RECOVERY_RATE * DT, burst) / speed;
            (vx[i], vy[i]) = (x * paced, y * paced);
        }
        (vx, vy)
    }

    /// Returns each fish's new position, after its own velocity and the currents have moved it.
    #[inline(always)]
    fn carry(&self, block: &Block, vx: &Lanes, vy: &Lanes) -> (Lanes, Lanes) {
        let (mut x, mut y, water) = (*block.x, *block.y, self.around.water);
        for current in self.around.currents {
            if !current.bounds().intersect(block.bounds.inflate(1.0)).is_empty() {
                let flow = current.field();
                for i in 0..BLOCK {
                    let drift =
                        flow(Vec2::new(block.x[i], block.y[i])) * (CURRENT_DRIFT_SHARE * DT);
                    (x[i], y[i]) = (x[i] + drift.x, y[i] + drift.y);
                }
            }
        }
        for i in 0..BLOCK {
            x[i] = lesser(greater(x[i] + vx[i] * DT, water.min.x), water.max.x);
            y[i] = lesser(greater(y[i] + vy[i] * DT, water.min.y), water.max.y);
        }
        (x, y)
    }

    /// Keeps a move out of rock, and turns the fish along the rock's face.
    fn slide_on_rock(&self, from: Vec2, fish: &mut Fish) {
        let Surroundings { water, rock, .. } = self.around;
        let (room, slope) = rock.sample(fish.position);
        if room >= ROCK_CLEARANCE {
            return;
        }
        let away = slope.normalize_or(Vec2::Y);
        fish.velocity -= away * fish.velocity.dot(away).min(0.0);
        let pushed = (fish.position + away * (ROCK_CLEARANCE - room)).clamp(water.min, water.max);
        // In a crack, leaving one wall can mean entering the other.
        let better = rock.distance(pushed) >= rock.distance(from).min(ROCK_CLEARANCE / 2.0);
        fish.position = if better { pushed } else { from };
    }
}
