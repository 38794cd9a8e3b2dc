//! What a block of fish notice of the fish beside them: separation, alignment, cohesion and fear.

use super::grid::Bands;
use super::{BLOCK, Columns, Temperament};

/// A fish looks at this many fish on each side of it in grid order.
const WINDOW: usize = 7;
/// It also feels how tightly this many on each side are packed. Without that, a squeezed school
/// would collapse: each fish would see only a few of a crowd, and nothing of its size.
pub const THRONG: usize = 24;
/// A throng pushes back from this many times its usual density, and at twice that by `PRESSURE`
/// sea units a second squared.
const CRUSH: f32 = 1.3;
const PRESSURE: f32 = 900.0;
/// The push between two fish at half their spacing, in sea units a second squared.
const SEPARATION: f32 = 330.0;

pub type Lanes = [f32; BLOCK];

/// The block of a column that starts at `slot`.
#[inline(always)]
pub fn lanes<T>(column: &[T], slot: usize) -> &[T; BLOCK] {
    column[slot..].first_chunk().expect("columns are padded to whole blocks")
}

pub struct Noticed {
    pub ax: Lanes,
    pub ay: Lanes,
    /// The fear of the most frightened neighbour.
    pub fear: Lanes,
}

/// Each lane is one fish, and sums only its own neighbours in a fixed order. So the result is the
/// same to the bit at any vector width.
#[inline(always)]
pub fn notice(all: &Columns, own: usize, temperament: &Temperament) -> Noticed {
    let (x, y) = (lanes(&all.x, own), lanes(&all.y, own));
    let per_sight = temperament.sight.powi(-2);
    let per_spacing = temperament.spacing.powi(-2);
    let push = SEPARATION / temperament.spacing;

    let [mut weight, mut wish_x, mut wish_y, mut ax, mut ay, mut fear] = [[0.0_f32; BLOCK]; 6];
    for other in (own - WINDOW..=own + WINDOW).filter(|other| *other != own) {
        let (ox, oy) = (lanes(&all.x, other), lanes(&all.y, other));
        let (ovx, ovy) = (lanes(&all.vx, other), lanes(&all.vy, other));
        let other_fear = lanes(&all.fear, other);
        for i in 0..BLOCK {
            let (dx, dy) = (ox[i] - x[i], oy[i] - y[i]);
            let squared = dx * dx + dy * dy;
            let seen = greater(1.0 - squared * per_sight, 0.0);
            let nearness = squared * per_spacing;
            let crowded = push * greater(1.0 - nearness, 0.0) / (nearness + 0.1);
            weight[i] += seen;
            wish_x[i] += seen * (ovx[i] * temperament.alignment + dx * temperament.cohesion);
            wish_y[i] += seen * (ovy[i] * temperament.alignment + dy * temperament.cohesion);
            ax[i] -= dx * crowded;
            ay[i] -= dy * crowded;
            fear[i] = greater(fear[i], if seen > 0.0 { other_fear[i] } else { 0.0 });
        }
    }

    let (vx, vy) = (lanes(&all.vx, own), lanes(&all.vy, own));
    for i in 0..BLOCK {
        // The half keeps a lone, distant neighbour from counting as a whole school.
        let share = 1.0 / (weight[i] + 0.5);
        ax[i] += (wish_x[i] - vx[i] * temperament.alignment * weight[i]) * share;
        ay[i] += (wish_y[i] - vy[i] * temperament.alignment * weight[i]) * share;
    }
    Noticed { ax, ay, fear }
}

/// Adds the pressure of the throng, along the bands.
#[inline(always)]
pub fn jostle(
    all: &Columns,
    own: usize,
    bands: Bands,
    temperament: &Temperament,
    urge: &mut Noticed,
) {
    let (along, across, push) = match bands.lie_flat {
        true => (&all.x, &all.y, &mut urge.ax),
        false => (&all.y, &all.x, &mut urge.ay),
    };
    let tight = THRONG as f32 * temperament.room() / temperament.sight / CRUSH;
    let (here, level) = (lanes(along, own), lanes(across, own));
    for (slot, side) in [(own - THRONG, 1.0), (own + THRONG, -1.0)] {
        let (there, other_level) = (lanes(along, slot), lanes(across, slot));
        for i in 0..BLOCK {
            let crowding = tight / ((here[i] - there[i]).abs() + 1.0) - 1.0;
            let same_band = bands.number(level[i]) == bands.number(other_level[i]);
            let felt = if same_band { lesser(greater(crowding, 0.0), 2.0) } else { 0.0 };
            push[i] += felt * side * PRESSURE;
        }
    }
}

/// `f32::max` without its care for NaN, which would cost three instructions instead of one.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The counterpart of [`greater`].
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
