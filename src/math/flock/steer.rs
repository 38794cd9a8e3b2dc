//! One tick for a block of fish: from what they notice to where they go.

use bevy::math::{Rect, Vec2};

use super::neighbours::{Lanes, Noticed, WINDOW, greater, lanes, lesser, notice};
use super::{BLOCK, Columns, Fish, KNOTS, Surroundings, Temperament};
use crate::math::clock::DT;
use crate::math::noise;

/// The share of a neighbour's fear that a fish catches. Under 1, so a panic fades as it spreads.
const CONTAGION: f32 = 0.86;
/// The share of the gap to that fear closed in a tick, which sets the speed of the wave.
const CATCHING: f32 = 0.25;
/// Fear lost each second.
const CALMING: f32 = 0.75;
/// How fast a fish returns to the speed it wants, per second.
const PACING: f32 = 3.5;
/// How fast a fish takes up the velocity of its lure, per second.
const FOLLOWING: f32 = 0.9;
/// Fish start to turn from rock and the surface this far off, in sea units.
const WARY: f32 = 60.0;
/// The push from rock and the surface at their edge, in sea units a second squared.
const SHYNESS: f32 = 900.0;
/// No fish comes nearer to rock than this, in sea units.
const SKIN: f32 = 5.0;
/// Each fish changes its own whim every this many ticks.
const WHIM_TICKS: u32 = 48;

/// A block's own columns.
struct Block<'a> {
    x: &'a Lanes,
    y: &'a Lanes,
    vx: &'a Lanes,
    vy: &'a Lanes,
}

/// Steers every fish of `columns`, and writes them to `out` in the same order.
#[inline(always)]
pub fn all(
    columns: &Columns,
    temperament: &Temperament,
    around: &Surroundings,
    step: u32,
    out: &mut [Fish],
) {
    for (index, fish) in out.chunks_mut(BLOCK).enumerate() {
        block(columns, index * BLOCK, temperament, around, step, fish);
    }
}

/// Steers the block that starts at fish `first` of `all`.
#[inline(always)]
fn block(
    all: &Columns,
    first: usize,
    temperament: &Temperament,
    around: &Surroundings,
    step: u32,
    out: &mut [Fish],
) {
    let own = first + WINDOW;
    let block = Block {
        x: lanes(&all.x, own),
        y: lanes(&all.y, own),
        vx: lanes(&all.vx, own),
        vy: lanes(&all.vy, own),
    };
    let ids = lanes(&all.id, own).map(|id| id.0);
    let mut urge = notice(all, first, temperament);
    let mut called = lanes(&all.called, own).map(|left| greater(left - DT, 0.0));
    for (fear, before) in urge.fear.iter_mut().zip(lanes(&all.fear, own)) {
        let caught = greater(*fear * CONTAGION - before, 0.0) * CATCHING;
        *fear = greater(before + caught - CALMING * DT, 0.0);
    }

    let bounds = (0..out.len())
        .fold(Rect::EMPTY, |bounds, i| bounds.union_point(Vec2::new(block.x[i], block.y[i])));
    feel_stimuli(&block, bounds, temperament, around, &mut urge, &mut called);
    let hurry = follow_lures(&block, &ids, &called, temperament, around, &mut urge);
    let near_rock = shun_edges(&block, out.len(), around, &mut urge);
    let (vx, vy) = swim(&block, &ids, &hurry, temperament, step, &urge);

    for (i, fish) in out.iter_mut().enumerate() {
        let from = Vec2::new(block.x[i], block.y[i]);
        let mut velocity = Vec2::new(vx[i], vy[i]);
        let mut position = (from + velocity * DT).clamp(around.water.min, around.water.max);
        if near_rock[i] {
            (position, velocity) = slide_on_rock(around, from, position, velocity);
        }
        let id = all.id[own + i];
        *fish = Fish { id, position, velocity, fear: urge.fear[i], called: called[i] };
    }
}

#[inline(always)]
fn feel_stimuli(
    block: &Block,
    bounds: Rect,
    temperament: &Temperament,
    around: &Surroundings,
    urge: &mut Noticed,
    called: &mut Lanes,
) {
    for stimulus in around.stimuli {
        if !bounds.inflate(stimulus.radius).contains(stimulus.centre) {
            continue;
        }
        let per_radius = stimulus.radius.recip();
        let fright = stimulus.fright * temperament.timidity;
        let call = stimulus.call * temperament.timidity;
        for (i, called) in called.iter_mut().enumerate() {
            let (dx, dy) = (block.x[i] - stimulus.centre.x, block.y[i] - stimulus.centre.y);
            let distance = (dx * dx + dy * dy).sqrt() + 1.0;
            let depth = greater(1.0 - distance * per_radius, 0.0);
            let strength = depth * temperament.timidity / distance;
            urge.ax[i] += (dx * stimulus.push - dy * stimulus.swirl) * strength;
            urge.ay[i] += (dy * stimulus.push + dx * stimulus.swirl) * strength;
            urge.fear[i] = greater(urge.fear[i], lesser(depth * 2.0, 1.0) * fright);
            *called = greater(*called, if depth > 0.0 { call } else { 0.0 });
        }
    }
}

/// Returns how fast each fish must swim to keep up with its lure.
#[inline(always)]
fn follow_lures(
    block: &Block,
    ids: &[u32; BLOCK],
    called: &Lanes,
    temperament: &Temperament,
    around: &Surroundings,
    urge: &mut Noticed,
) -> Lanes {
    let [mut dx, mut dy, mut vx, mut vy, mut slack, mut swirl, mut hurry] = [[0.0_f32; BLOCK]; 7];
    for i in 0..BLOCK {
        let lure = if called[i] > 0.0 { around.caller } else { around.home };
        let knot = lure.knots[ids[i] as usize % KNOTS];
        (dx[i], dy[i]) = (knot.position.x - block.x[i], knot.position.y - block.y[i]);
        (vx[i], vy[i], slack[i], swirl[i]) =
            (knot.velocity.x, knot.velocity.y, lure.slack, lure.swirl);
    }
    for i in 0..BLOCK {
        let distance = (dx[i] * dx[i] + dy[i] * dy[i]).sqrt() + 1.0;
        let stray = lesser(greater(distance / slack[i] - 0.6, 0.0), 1.5);
        let eager = if called[i] > 0.0 { 2.5 } else { 1.0 };
        let (inward, round) =
            (stray * temperament.cruise_speed * eager / distance, swirl[i] / distance);
        let wish_x = vx[i] + dx[i] * inward + dy[i] * round;
        let wish_y = vy[i] + dy[i] * inward - dx[i] * round;
        urge.ax[i] += (wish_x - block.vx[i]) * FOLLOWING * eager;
        urge.ay[i] += (wish_y - block.vy[i]) * FOLLOWING * eager;
        hurry[i] = (wish_x * wish_x + wish_y * wish_y).sqrt() * 0.75;
    }
    hurry
}

/// Returns which fish could reach rock in this tick.
#[inline(always)]
fn shun_edges(
    block: &Block,
    count: usize,
    around: &Surroundings,
    urge: &mut Noticed,
) -> [bool; BLOCK] {
    let alarm = |room: f32| greater(1.0 - room * (1.0 / WARY), 0.0).powi(2) * SHYNESS;
    let water = around.water;
    for i in 0..BLOCK {
        urge.ax[i] += alarm(block.x[i] - water.min.x) - alarm(water.max.x - block.x[i]);
        urge.ay[i] += alarm(block.y[i] - water.min.y) - alarm(water.max.y - block.y[i]);
    }
    let mut near_rock = [false; BLOCK];
    for (i, near) in near_rock.iter_mut().enumerate().take(count) {
        let (room, away) = around.rock.sample(Vec2::new(block.x[i], block.y[i]));
        if room < WARY {
            urge.ax[i] += away.x * alarm(room);
            urge.ay[i] += away.y * alarm(room);
            *near = room < WARY / 3.0;
        }
    }
    near_rock
}

#[inline(always)]
fn swim(
    block: &Block,
    ids: &[u32; BLOCK],
    hurry: &Lanes,
    temperament: &Temperament,
    step: u32,
    urge: &Noticed,
) -> (Lanes, Lanes) {
    let (cruise, burst) = (temperament.cruise_speed, temperament.burst_speed);
    let [mut vx, mut vy] = [[0.0_f32; BLOCK]; 2];
    for i in 0..BLOCK {
        let whim = noise::unit(ids[i], step.wrapping_add(ids[i]) / WHIM_TICKS) - 0.5;
        // Fish would rather swim level than climb or sink.
        let x = block.vx[i] + (urge.ax[i] - block.vy[i] * whim) * DT;
        let y = block.vy[i] + (urge.ay[i] + block.vx[i] * whim - block.vy[i] * 0.4) * DT;
        let speed = (x * x + y * y).sqrt() + 1e-3;
        let wanted =
            greater(cruise * (1.0 + whim * 0.3) + (burst - cruise) * urge.fear[i], hurry[i]);
        let paced = lesser(speed + (wanted - speed) * PACING * DT, burst) / speed;
        (vx[i], vy[i]) = (x * paced, y * paced);
    }
    (vx, vy)
}

/// Keeps a move out of rock, and turns the fish along the rock's face.
fn slide_on_rock(around: &Surroundings, from: Vec2, to: Vec2, velocity: Vec2) -> (Vec2, Vec2) {
    let (room, slope) = around.rock.sample(to);
    if room >= SKIN {
        return (to, velocity);
    }
    let away = slope.normalize_or(Vec2::Y);
    let along = velocity - away * velocity.dot(away).min(0.0);
    let pushed = (to + away * (SKIN - room)).clamp(around.water.min, around.water.max);
    // In a crack, leaving one wall can mean entering the other.
    let better = around.rock.distance(pushed) >= around.rock.distance(from).min(SKIN / 2.0);
    (if better { pushed } else { from }, along)
}
