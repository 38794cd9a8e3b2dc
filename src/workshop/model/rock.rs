//! Drawing and carving rock. A file holds only plain polygons, so each stroke is worked into those.

use bevy::math::{Rect, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, StrokeStyle};
use tidewell_content::{SeaDef, Terrain};
use tidewell_math::outline::edges;

/// The brush's outline turns by this many radians at a corner. The game rounds the corners itself.
const CORNER_ANGLE: f32 = 0.75;
/// A scrap of rock, or a hole in it, of fewer square units than this is dropped.
const LEAST_AREA: f32 = 1500.0;
/// A corner that is nearer than this to the one before it is dropped, in sea units.
const LEAST_EDGE: f32 = 10.0;
/// The bed is closed this many sea units outside the sea.
const BED_MARGIN: f32 = 100.0;
/// Half the width of the slit that opens a sealed cave, in sea units.
const SLIT_REACH: f32 = 8.0;
/// Half the width of the rock that covers that slit. It is wide enough to hide the rounded corners.
const LID_REACH: f32 = 170.0;
/// A stroke seals no more caves than this. Any more are filled.
const MOST_CAVES: usize = 32;

type Contour = Vec<[f32; 2]>;
/// An outline, and then its holes.
type Shape = Vec<Contour>;

/// One stroke of the brush, in sea units.
#[derive(Clone, Debug, PartialEq)]
pub struct BrushStroke {
    pub points: Vec<Vec2>,
    pub radius: f32,
    /// Whether it takes rock away, instead of adding it.
    pub is_carving: bool,
}

impl BrushStroke {
    /// Changes the floor and the rocks of `sea`. Those that the stroke does not touch stay as they are.
    pub fn apply(&self, sea: &mut SeaDef) {
        let area = sea.area().union_point(Vec2::Y * Terrain::HIGHEST);
        let brush =
            self.outline().overlay(&rectangle(area), OverlayRule::Intersect, FillRule::NonZero);
        let is_touched = |outline: &Contour| {
            !brush.overlay(outline, OverlayRule::Intersect, FillRule::EvenOdd).is_empty()
        };

        let bed = bed_outline(sea);
        let mut touched = Vec::from_iter(is_touched(&bed).then_some(bed));
        let rocks = sea.rocks.extract_if(.., |rock| rock.len() > 2 && is_touched(&contour(rock)));
        touched.extend(rocks.map(|rock| contour(&rock)));
        // A file's polygons may run either way round, so each is made regular before they are joined.
        let regular = touched.iter().flat_map(|outline| outline.simplify_shape(FillRule::EvenOdd));
        let rule = if self.is_carving { OverlayRule::Difference } else { OverlayRule::Union };
        let shapes = Vec::from_iter(regular).overlay(&brush, rule, FillRule::NonZero);

        for outline in without_holes(shapes, area) {
            let mut corners: Vec<_> =
                outline.iter().map(|it| Vec2::from(*it).round() + 0.0).collect();
            corners.dedup_by(|corner, last| corner.distance(*last) < LEAST_EDGE);
            match floor_of(&corners, area) {
                Some(floor) => sea.floor = floor,
                None if size(&outline) >= LEAST_AREA => sea.rocks.push(corners),
                None => {}
            }
        }
    }

    fn outline(&self) -> Vec<Shape> {
        // A stroke that has not moved yet still needs a direction.
        let start = self.points.first().map(|first| *first - Vec2::X * 2.0);
        let path: Contour = start.iter().chain(&self.points).map(Vec2::to_array).collect();
        let style = StrokeStyle::new(self.radius * 2.0)
            .line_join(LineJoin::Round(CORNER_ANGLE))
            .start_cap(LineCap::Round(CORNER_ANGLE))
            .end_cap(LineCap::Round(CORNER_ANGLE));
        path.stroke(style, false)
    }
}

/// Whether `point` is inside the polygon that has these `corners`.
pub fn contains(corners: &[Vec2], point: Vec2) -> bool {
    crossings(corners, point.y).filter(|x| *x < point.x).count() % 2 == 1
}

/// The `x` of each place at which a polygon's edge crosses the height `y`.
fn crossings(corners: &[Vec2], y: f32) -> impl Iterator<Item = f32> {
    let crossing = edges(corners).filter(move |(from, to)| (from.y > y) != (to.y > y));
    crossing.map(move |(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
}

fn contour(corners: &[Vec2]) -> Contour {
    corners.iter().map(Vec2::to_array).collect()
}

fn corners_of(outline: &Contour) -> Vec<Vec2> {
    outline.iter().copied().map(Vec2::from).collect()
}

fn rectangle(Rect { min, max }: Rect) -> Contour {
    vec![[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]]
}

/// The area inside an outline, in square units.
fn size(outline: &Contour) -> f32 {
    edges(&corners_of(outline)).map(|(from, to)| from.perp_dot(to)).sum::<f32>().abs() / 2.0
}

/// The floor, closed round the outside of the sea as the game closes it.
fn bed_outline(sea: &SeaDef) -> Contour {
    let outer = sea.area().inflate(BED_MARGIN);
    let height = |corner: Option<&Vec2>| corner.map_or(-sea.depth, |corner| corner.y);
    let outside = [
        [outer.max.x, height(sea.floor.last())],
        [outer.max.x, outer.min.y],
        [outer.min.x, outer.min.y],
        [outer.min.x, height(sea.floor.first())],
    ];
    contour(&sea.floor).into_iter().chain(outside).collect()
}

/// The floor from left to right, if these anticlockwise `corners` are those of the bed.
fn floor_of(corners: &[Vec2], sea: Rect) -> Option<Vec<Vec2>> {
    let is_outside = |corner: &Vec2| corner.x.abs() > sea.max.x + BED_MARGIN / 2.0;
    let first_outside = corners.iter().position(is_outside)?;
    let round = corners.iter().cycle().skip(first_outside).take(corners.len());
    let inside = round.filter(|it| !is_outside(it)).map(|it| it.clamp(sea.min, sea.max));
    let mut floor: Vec<_> = inside.collect();
    floor.reverse();
    // A floor that is quite level has no corner inside the sea, but an empty one lies at the very bottom.
    let top = corners.iter().map(|it| it.y).fold(sea.min.y, f32::max);
    Some(if floor.is_empty() { vec![Vec2::new(0.0, top)] } else { floor })
}

/// The same rock as outlines with no holes. Each sealed cave is opened by a slit up to the outside, and
/// a wider rock is laid over that slit.
fn without_holes(mut shapes: Vec<Shape>, sea: Rect) -> Vec<Contour> {
    let (mut outlines, mut caves) = (Vec::new(), 0);
    while let Some(mut shape) = shapes.pop() {
        shape.retain(|outline| size(outline) >= LEAST_AREA);
        let Some(inside) = shape.get(1).and_then(point_inside).filter(|_| caves < MOST_CAVES)
        else {
            outlines.extend(shape.into_iter().next());
            continue;
        };
        caves += 1;
        let column = |reach: f32| {
            let [west, east] =
                [-reach, reach].map(|it| (inside.x + it).clamp(sea.min.x, sea.max.x));
            rectangle(Rect::new(west, inside.y, east, sea.max.y + 1.0))
        };
        shapes.extend(shape.overlay(&column(LID_REACH), OverlayRule::Intersect, FillRule::NonZero));
        shapes.extend(shape.overlay(
            &column(SLIT_REACH),
            OverlayRule::Difference,
            FillRule::NonZero,
        ));
    }
    outlines
}

/// A point that is well inside an outline, halfway up it.
fn point_inside(outline: &Contour) -> Option<Vec2> {
    let corners = corners_of(outline);
    let y =
        corners.iter().fold(Rect::EMPTY, |bounds, it| bounds.union_point(*it)).center().y.round();
    let mut across: Vec<_> = crossings(&corners, y).collect();
    across.sort_by(f32::total_cmp);
    let [west, east] =
        across.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)))?;
    Some(Vec2::new(west.midpoint(*east).round(), y))
}
