//! What a block of fish notice of the fish beside them: separation, alignment, cohesion and fear.

use fearless_simd::prelude::*;

use super::grid::Bands;
use super::lanes::{Lanes, greatest, lanes, least, load, positive};
use super::{BLOCK, Columns, Temperament};

/// A fish looks at this many fish on each side of it in grid order.
const WINDOW: usize = 7;
/// It also feels how tightly this many on each side are packed. Without that, a squeezed school
/// would collapse: each fish would see only a few of a crowd, and nothing of its size.
pub const THRONG: usize = 24;
/// A throng starts to push back at this many times its usual density.
const CRUSH_DENSITY: f32 = 1.3;
/// The push of a throng at twice `CRUSH_DENSITY`, in sea units a second squared.
const PRESSURE: f32 = 900.0;
/// The push between two fish at half their spacing, in sea units a second squared.
const SEPARATION: f32 = 330.0;
/// A block, and the window on each side of it.
const SPAN: usize = BLOCK + 2 * WINDOW;

/// What acts on each fish of a block in this tick, summed so far.
pub struct Urges {
    /// The acceleration along x, in sea units a second squared.
    pub ax: Lanes,
    /// The acceleration along y, in sea units a second squared.
    pub ay: Lanes,
    /// The fear of the most frightened neighbour.
    pub fear: Lanes,
}

/// What a block's fish show their neighbours, with those of the window on each side.
struct Crowd<'a> {
    x: &'a [f32; SPAN],
    y: &'a [f32; SPAN],
    fear: &'a [f32; SPAN],
    /// Position and velocity, weighted by cohesion and alignment. A fish steers toward its
    /// neighbours' mean.
    lead_x: [f32; SPAN],
    lead_y: [f32; SPAN],
    /// The square of the distance within which a neighbour is seen.
    sight: f32,
    /// The square of the distance within which a neighbour is too near.
    spacing: f32,
}

/// One vector of fish, and their sums over their neighbours so far.
struct Sums<S: Simd> {
    x: S::f32s,
    y: S::f32s,
    weight: S::f32s,
    lead: [S::f32s; 2],
    crowding: [S::f32s; 2],
    fear: S::f32s,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn meet(&mut self, simd: S, crowd: &Crowd, other: usize) {
        let (dx, dy) = (load(simd, crowd.x, other) - self.x, load(simd, crowd.y, other) - self.y);
        let squared = dx * dx + dy * dy;
        let short_of = |reach: f32| S::f32s::splat(simd, reach) - squared;
        let seen = positive(simd, short_of(crowd.sight));
        let crowded = positive(simd, short_of(crowd.spacing)) / (squared + crowd.spacing * 0.1);
        self.weight += seen;
        self.lead[0] += seen * load(simd, &crowd.lead_x, other);
        self.lead[1] += seen * load(simd, &crowd.lead_y, other);
        self.crowding[0] += dx * crowded;
        self.crowding[1] += dy * crowded;
        self.fear = greatest::<S>(self.fear, least::<S>(load(simd, crowd.fear, other), seen));
    }
}

/// Sums separation, alignment, cohesion and fear for the block that starts at `own`. Each lane is
/// one fish, and sums only its own neighbours in a fixed order. So the result is the same to the
/// bit at any vector width.
#[inline(always)]
pub fn notice<S: Simd>(simd: S, all: &Columns, own: usize, temperament: &Temperament) -> Urges {
    let Temperament { sight, spacing, alignment, cohesion, .. } = *temperament;
    let (x, y) = (lanes(&all.x, own - WINDOW), lanes(&all.y, own - WINDOW));
    let (vx, vy) =
        (lanes::<_, SPAN>(&all.vx, own - WINDOW), lanes::<_, SPAN>(&all.vy, own - WINDOW));
    let (fear, sight, blank) = (lanes(&all.fear, own - WINDOW), sight * sight, [0.0; SPAN]);
    let mut crowd =
        Crowd { x, y, fear, lead_x: blank, lead_y: blank, sight, spacing: spacing * spacing };
    for i in 0..SPAN {
        crowd.lead_x[i] = x[i] * cohesion + vx[i] * alignment;
        crowd.lead_y[i] = y[i] * cohesion + vy[i] * alignment;
    }

    let (zero, width, push) = (S::f32s::splat(simd, 0.0), S::f32s::LEN, SEPARATION / spacing);
    let mut noticed = Urges { ax: [0.0; BLOCK], ay: [0.0; BLOCK], fear: [0.0; BLOCK] };
    // A vector at a time, so that the sums stay in registers.
    for vector in 0..BLOCK / width {
        let (first, own) = (vector * width, vector * width + WINDOW);
        let (x, y) = (load(simd, x, own), load(simd, y, own));
        let mut sums =
            Sums { x, y, weight: zero, lead: [zero; 2], crowding: [zero; 2], fear: zero };
        for apart in 1..WINDOW + 1 {
            sums.meet(simd, &crowd, own - apart);
            sums.meet(simd, &crowd, own + apart);
        }
        // The half keeps a lone, distant neighbour from counting as a whole school.
        let share = S::f32s::splat(simd, 1.0) / (sums.weight + sight * 0.5);
        let ax = (sums.lead[0] - load(simd, &crowd.lead_x, own) * sums.weight) * share;
        let ay = (sums.lead[1] - load(simd, &crowd.lead_y, own) * sums.weight) * share;
        (ax - sums.crowding[0] * push).store_slice(&mut noticed.ax[first..][..width]);
        (ay - sums.crowding[1] * push).store_slice(&mut noticed.ay[first..][..width]);
        sums.fear.store_slice(&mut noticed.fear[first..][..width]);
    }
    noticed
}

/// Adds the pressure of the throng, along the bands.
#[inline(always)]
pub fn jostle<S: Simd>(
    simd: S,
    all: &Columns,
    own: usize,
    bands: Bands,
    temperament: &Temperament,
    urge: &mut Urges,
) {
    let (along, across, push) = match bands.lie_flat {
        true => (&all.x, &all.y, &mut urge.ax),
        false => (&all.y, &all.x, &mut urge.ay),
    };
    let along: &[f32; BLOCK + 2 * THRONG] = lanes(along, own - THRONG);
    let mut band: [f32; BLOCK + 2 * THRONG] = *lanes(across, own - THRONG);
    band.iter_mut().for_each(|it| *it = bands.number(*it));

    let tight = THRONG as f32 * temperament.room() / temperament.sight / CRUSH_DENSITY;
    let (tight, most) = (S::f32s::splat(simd, tight), S::f32s::splat(simd, 2.0));
    let (zero, width) = (S::f32s::splat(simd, 0.0), S::f32s::LEN);
    for vector in 0..BLOCK / width {
        let (first, own) = (vector * width, vector * width + THRONG);
        let mut sum = load(simd, push, first);
        for (other, pressure) in [(own - THRONG, PRESSURE), (own + THRONG, -PRESSURE)] {
            let gap = (load(simd, along, own) - load(simd, along, other)).abs();
            let felt = least::<S>(positive(simd, tight / (gap + 1.0) - 1.0), most);
            let same_band = load(simd, &band, own).simd_eq(load(simd, &band, other));
            sum += same_band.select(felt, zero) * pressure;
        }
        sum.store_slice(&mut push[first..][..width]);
    }
}
