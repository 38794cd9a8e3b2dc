//! The distance to the nearest rock, sampled on a grid. Fish, routes and the picture share it.

use bevy::math::primitives::Segment2d;
use bevy::math::{FloatExt, Rect, UVec2, Vec2};

use super::outline::edges;

/// The spacing of samples, in sea units.
pub const CELL: f32 = 8.0;
/// Distances are exact up to this many sea units, and capped there.
pub const REACH: f32 = 160.0;

/// The number of samples along the side of a tile.
const TILE_SAMPLES: u32 = 8;

/// The signed distance to the nearest rock, in sea units. It is positive in open water and air, and
/// negative inside rock.
#[derive(Clone, Debug)]
pub struct DistanceField {
    origin: Vec2,
    size: UVec2,
    samples: Vec<f32>,
    /// The least sample in each tile. It shows that water is open without a test of every fish.
    tiles: Vec<f32>,
}

impl DistanceField {
    /// Samples the distance over `area`. Each of `outlines` is the closed outline of one rock.
    pub fn new(area: Rect, outlines: &[Vec<Vec2>]) -> Self {
        let size = (area.size() / CELL).ceil().as_uvec2() + 2;
        let samples = vec![REACH; size.element_product() as usize];
        let mut field = Self { origin: area.min, size, samples, tiles: Vec::new() };
        for outline in outlines {
            field.add_rock(outline);
        }
        field.find_least_of_tiles();
        field
    }

    /// Samples the distance again wherever a change of rock inside `changed` could affect it.
    pub fn resample(&mut self, changed: Rect, outlines: &[Vec<Vec2>]) {
        let (low, high) = self.window(&[changed.min, changed.max]);
        let area = Rect::from_corners(self.point(low.x, low.y), self.point(high.x, high.y));
        let (patch, width) = (Self::new(area, outlines), (high.x - low.x + 1) as usize);
        for (y, row) in (low.y..=high.y).zip(patch.samples.chunks(patch.size.x as usize)) {
            self.samples[(y * self.size.x + low.x) as usize..][..width]
                .copy_from_slice(&row[..width]);
        }
        self.find_least_of_tiles();
    }

    fn find_least_of_tiles(&mut self) {
        let (tiles, side) = (self.size / TILE_SAMPLES + 1, TILE_SAMPLES as usize);
        self.tiles = vec![REACH; tiles.element_product() as usize];
        for (y, row) in self.samples.chunks(self.size.x as usize).enumerate() {
            let leasts = &mut self.tiles[y / side * tiles.x as usize..];
            for (least, samples) in leasts.iter_mut().zip(row.chunks(side)) {
                *least = samples.iter().copied().fold(*least, f32::min);
            }
        }
    }

    /// Its inner loops run over whole slices, so that the compiler can use vector instructions.
    fn add_rock(&mut self, outline: &[Vec2]) {
        let near = self.area().inflate(REACH + CELL);
        let is_level = |(from, to): &(Vec2, Vec2)| {
            from.y.min(to.y) <= near.max.y && from.y.max(to.y) >= near.min.y
        };
        let is_near = |(from, to): &&(Vec2, Vec2)| {
            from.x.min(to.x) <= near.max.x && from.x.max(to.x) >= near.min.x
        };
        let level_edges: Vec<_> = edges(outline).filter(is_level).collect();

        let (low, high) = self.window(outline);
        let columns: Vec<f32> = (low.x..=high.x).map(|x| self.point(x, 0).x).collect();
        let mut squared = vec![REACH * REACH; columns.len() * (high.y - low.y + 1) as usize];
        for (from, to) in level_edges.iter().filter(is_near) {
            let (edge, (first, last)) = (Segment2d::new(*from, *to), self.window(&[*from, *to]));
            let span = (first.x - low.x) as usize..=(last.x - low.x) as usize;
            for y in first.y..=last.y {
                let (level, row) =
                    (self.point(0, y).y, &mut squared[(y - low.y) as usize * columns.len()..]);
                for (nearest, x) in row[span.clone()].iter_mut().zip(&columns[span.clone()]) {
                    let point = Vec2::new(*x, level);
                    *nearest = nearest.min(edge.closest_point(point).distance_squared(point));
                }
            }
        }
        for (y, row) in (low.y..).zip(squared.chunks_mut(columns.len())) {
            let level = self.point(0, y).y;
            row.iter_mut().for_each(|it| *it = it.sqrt());
            let mut crossings: Vec<f32> = (level_edges.iter())
                .filter(|(from, to)| (from.y > level) != (to.y > level))
                .map(|(from, to)| from.x.lerp(to.x, (level - from.y) / (to.y - from.y)))
                .collect();
            crossings.sort_by(f32::total_cmp);
            for crossings in crossings.as_chunks::<2>().0 {
                let [enters, leaves] =
                    crossings.map(|crossing| columns.partition_point(|x| *x <= crossing));
                row[enters..leaves].iter_mut().for_each(|inside| *inside = -*inside);
            }
            let samples = &mut self.samples[(y * self.size.x + low.x) as usize..];
            samples.iter_mut().zip(row).for_each(|(sample, own)| *sample = sample.min(*own));
        }
    }

    /// The first and last samples within reach of `points`.
    fn window(&self, points: &[Vec2]) -> (UVec2, UVec2) {
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(*point));
        (self.cell(bounds.min - REACH), self.cell(bounds.max + REACH + CELL))
    }

    fn point(&self, x: u32, y: u32) -> Vec2 {
        self.origin + UVec2::new(x, y).as_vec2() * CELL
    }

    /// The distance to rock, and the direction away from it scaled by the field's slope.
    #[inline]
    pub fn sample(&self, point: Vec2) -> (f32, Vec2) {
        let grid = ((point - self.origin) / CELL).clamp(Vec2::ZERO, self.size.as_vec2() - 1.01);
        let cell = grid.as_uvec2();
        let within = grid - cell.as_vec2();
        let (index, row) = ((cell.y * self.size.x + cell.x) as usize, self.size.x as usize);
        let [a, b, c, d] = [0, 1, row, row + 1].map(|offset| self.samples[index + offset]);
        let (low, high) = (a.lerp(b, within.x), c.lerp(d, within.x));
        let slope = Vec2::new((b - a).lerp(d - c, within.y), high - low) / CELL;
        (low.lerp(high, within.y), slope)
    }

    /// The distance from `point` to rock in sea units, interpolated between the samples.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        self.sample(point).0
    }

    #[inline(always)]
    fn cell(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / CELL).as_uvec2().min(self.size - 1)
    }

    /// A cheaper [`Self::distance`] that reads one sample, and is within two cells of it.
    #[inline(always)]
    pub fn rough_distance(&self, point: Vec2) -> f32 {
        let cell = self.cell(point);
        self.samples[(cell.y * self.size.x + cell.x) as usize]
    }

    /// Returns true only if all of `area` is `clearance` or more from rock. It tests whole tiles,
    /// so it may return false for an area that is only just clear.
    #[inline(always)]
    pub fn is_open(&self, area: Rect, clearance: f32) -> bool {
        let (low, high) =
            (self.cell(area.min) / TILE_SAMPLES, self.cell(area.max + CELL) / TILE_SAMPLES);
        (low.y..=high.y).all(|y| {
            let row = &self.tiles[(y * (self.size.x / TILE_SAMPLES + 1)) as usize..];
            row[low.x as usize..=high.x as usize].iter().all(|least| *least >= clearance)
        })
    }

    /// Rectangles that do not overlap, and that hold all that is within `reach` of rock.
    pub fn cover(&self, reach: f32) -> Vec<Rect> {
        let (mut cover, columns) = (Vec::new(), (self.size.x / TILE_SAMPLES + 1) as usize);
        // A point is up to a cell from its tile's nearest sample.
        let is_near = |least: &f32| *least < reach + 2.0 * CELL;
        for (y, row) in (0..).zip(self.tiles.chunks(columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| is_near(a) == is_near(b)) {
                let end = x + run.len() as u32;
                let corners = [(x, y), (end, y + 1)]
                    .map(|(x, y)| self.point(x * TILE_SAMPLES, y * TILE_SAMPLES));
                cover.extend(is_near(&run[0]).then(|| Rect::from_corners(corners[0], corners[1])));
                x = end;
            }
        }
        cover
    }

    /// Moves `point` out along the slope until it is about `clearance` from rock.
    pub fn push_clear(&self, mut point: Vec2, clearance: f32) -> Vec2 {
        for _ in 0..4 {
            let (distance, slope) = self.sample(point);
            if distance >= clearance {
                break;
            }
            point += slope.normalize_or(Vec2::Y) * (clearance - distance);
        }
        point
    }

    /// Whether a ball of radius `clearance` can go straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2, clearance: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let mut travelled = 0.0;
        // Each stride is at least half a cell, so this many cross the whole field.
        for _ in 0..=2 * (self.size.x + self.size.y) {
            if travelled >= length {
                break;
            }
            let room = self.distance(from + direction * travelled) - clearance;
            if room <= 0.0 {
                return false;
            }
            travelled += room.max(CELL / 2.0);
        }
        true
    }

    /// The rectangle from the first sample to the last.
    pub fn area(&self) -> Rect {
        Rect::from_corners(self.origin, self.point(self.size.x - 1, self.size.y - 1))
    }

    /// The samples in rows from the bottom up, and how many there are each way.
    pub fn samples(&self) -> (&[f32], UVec2) {
        (&self.samples, self.size)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(32))]

        #[test]
        fn the_field_of_a_round_rock_is_the_distance_to_its_rim(
            radius in 40.0..120.0_f32,
            angle in 0.0..6.0_f32,
            height in -25.0..100.0_f32,
        ) {
            let rim = (0..90).map(|step| Vec2::from_angle((step as f32 * 4.0).to_radians()) * radius);
            let field = DistanceField::new(Rect::new(-300.0, -300.0, 300.0, 300.0), &[rim.collect()]);
            let outward = Vec2::from_angle(angle);
            let (distance, slope) = field.sample(outward * (radius + height));
            prop_assert!((distance - height).abs() < 1.0);
            let point = outward * (radius + height);
            prop_assert!((field.rough_distance(point) - distance).abs() < 2.0 * CELL);
            prop_assert!(!field.is_open(Rect::from_center_size(point, Vec2::ONE), distance + 0.1));
            prop_assert!(slope.dot(outward) > 0.8);
            let cover = field.cover(distance);
            prop_assert!(cover.iter().any(|it| it.contains(point)));
            prop_assert!(field.cover(0.0).iter().all(|it| !it.contains(outward * 290.0)));
            prop_assert!(!field.is_clear(outward * 250.0, outward * -250.0, 5.0));
            prop_assert!(field.is_clear(outward * 250.0, outward.perp() * 250.0, 5.0));
        }
    }
}
