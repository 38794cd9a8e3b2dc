//! Where in a sea a ship could ever get to. It errs toward yes, so that a warning is always true.

use bevy::math::{FloatPow, IVec2, Rect, Vec2};
use tidewell_math::outline::edges;

use super::{Catalog, Sea, Terrain};

/// The side of a cell, in sea units.
const CELL: f32 = 10.0;
/// Lines of sight that are tried from a place.
const RAYS: u32 = 720;
/// The factor on the boost speed that allows for upgrades which make the ship faster.
const SPARE_SPEED: f32 = 1.2;

/// What one cell of the grid holds. While rock is marked, a later variant overrules an earlier one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Cell {
    Reached,
    Open,
    /// Too near rock for the middle of what is moving.
    Tight,
    Rock,
}

/// A grid over a sea, which marks every cell that a ship or a pod can get to.
pub struct ReachGrid {
    area: Rect,
    size: IVec2,
    cells: Vec<Cell>,
}

impl ReachGrid {
    /// Fills the grid for something of this `radius` that sets out from `starts`, at high tide and
    /// leaping as high as it can.
    pub fn new(sea: &Sea, starts: &[Vec2], radius: f32, catalog: &Catalog) -> Self {
        let (swim, breach) = (&catalog.tuning.swim, &catalog.tuning.breach);
        let climb = (swim.boost_speed * SPARE_SPEED).squared() / 2.0 + breach.lift * breach.height;
        let ceiling = (sea.tide + climb / swim.gravity).min(sea.tide.max(Terrain::HIGHEST) + 100.0);
        let area = sea.area().union_point(Vec2::Y * ceiling);
        let size = (area.size() / CELL).ceil().as_ivec2();
        let mut reach =
            Self { area, size, cells: vec![Cell::Open; size.element_product() as usize] };
        for outline in &sea.terrain().outlines {
            reach.fill_rock(outline);
            reach.mark_outline(outline, (radius - CELL * 0.75).max(CELL * 0.75));
        }
        reach.flood(starts, radius);
        reach
    }

    fn cell(&self, point: Vec2) -> IVec2 {
        ((point - self.area.min) / CELL).floor().as_ivec2()
    }

    fn middle(&self, cell: IVec2) -> Vec2 {
        self.area.min + (cell.as_vec2() + 0.5) * CELL
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then_some((cell.y * self.size.x + cell.x) as usize)
    }

    fn raise(&mut self, cell: IVec2, to: Cell) {
        if let Some(index) = self.index(cell).filter(|index| self.cells[*index] < to) {
            self.cells[index] = to;
        }
    }

    fn around(&self, point: Vec2, radius: f32) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (
            self.cell(point - radius).max(IVec2::ZERO),
            self.cell(point + radius).min(self.size - 1),
        );
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    fn fill_rock(&mut self, outline: &[Vec2]) {
        let mut crossings = Vec::new();
        for (from, to) in edges(outline) {
            for row in self.cell(from.min(to)).y..=self.cell(from.max(to)).y {
                let level = self.middle(IVec2::Y * row).y;
                if (from.y > level) != (to.y > level) {
                    let x = from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y);
                    crossings.push((row, ((x - self.area.min.x) / CELL).round() as i32));
                }
            }
        }
        crossings.sort_unstable();
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            (left.max(0)..right.min(self.size.x))
                .for_each(|x| self.raise(IVec2::new(x, row), Cell::Rock));
        }
    }

    /// Marks the outline itself, since a thin wall may have no cell's middle inside it.
    fn mark_outline(&mut self, outline: &[Vec2], clearance: f32) {
        for (from, to) in edges(outline) {
            let pieces = (from.distance(to) / (CELL / 2.0)).ceil().max(1.0);
            for point in (0..pieces as u32).map(|piece| from.lerp(to, piece as f32 / pieces)) {
                for cell in self.around(point, clearance) {
                    match self.middle(cell).distance(point) {
                        gap if gap < CELL * 0.75 => self.raise(cell, Cell::Rock),
                        gap if gap < clearance => self.raise(cell, Cell::Tight),
                        _ => {}
                    }
                }
            }
        }
    }

    fn flood(&mut self, starts: &[Vec2], radius: f32) {
        let mut frontier: Vec<_> =
            starts.iter().flat_map(|start| self.around(*start, radius)).collect();
        // A row's whole stretch of open water at a time, since a large sea has over a million
        // cells.
        while let Some(cell) = frontier.pop() {
            let Some(index) = self.index(cell).filter(|index| self.cells[*index] == Cell::Open)
            else {
                continue;
            };
            let (x, width) = (cell.x as usize, self.size.x as usize);
            let row = &mut self.cells[index - x..][..width];
            let left = row[..x].iter().rposition(|it| *it != Cell::Open).map_or(0, |wall| wall + 1);
            let right =
                row[x..].iter().position(|it| *it != Cell::Open).map_or(width, |wall| x + wall);
            row[left..right].fill(Cell::Reached);
            for mut next in [-1, 1].map(|step| IVec2::new(left as i32, cell.y + step)) {
                let beside =
                    self.index(next).map_or(&[][..], |first| &self.cells[first..][..right - left]);
                for stretch in beside.chunk_by(|a, b| a == b) {
                    frontier.extend((stretch[0] == Cell::Open).then_some(next));
                    next.x += stretch.len() as i32;
                }
            }
        }
    }

    /// Whether it gets within `distance` of `point`, rock between them or not.
    pub fn comes_within(&self, point: Vec2, distance: f32) -> bool {
        let is_reached =
            |cell| self.index(cell).is_some_and(|index| self.cells[index] == Cell::Reached);
        self.around(point, distance + CELL)
            .any(|cell| is_reached(cell) && self.middle(cell).distance(point) <= distance + CELL)
    }

    /// Whether it gets a clear line, no longer than `range`, to something of this `radius`.
    pub fn sees(&self, point: Vec2, radius: f32, range: f32) -> bool {
        (0..RAYS).any(|ray| {
            let way = Vec2::from_angle(ray as f32 / RAYS as f32 * std::f32::consts::TAU);
            let steps =
                (0..=((radius + range) / CELL * 2.0) as u32).map(|step| step as f32 * CELL / 2.0);
            let mut cells = steps.map_while(|along| {
                Some((along, self.cells[self.index(self.cell(point + way * along))?]))
            });
            let end = cells.find(|(along, cell)| {
                *cell == Cell::Reached || *cell == Cell::Rock && *along > radius
            });
            end.is_some_and(|(_, cell)| cell == Cell::Reached)
        })
    }
}
