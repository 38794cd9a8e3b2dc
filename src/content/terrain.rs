//! A sea's rock, in the two forms that the game needs.

use std::collections::HashSet;
use std::sync::OnceLock;

use bevy::math::{Rect, Vec2};
use tidewell_math::field::{CELL, DistanceField};
use tidewell_math::outline::{EDGE_LENGTH, weather};

use super::SeaDef;

/// How far rock runs on past the sea's ends and below its floor, in sea units.
const MARGIN: f32 = 500.0;

/// A sea's rock, as outlines for collisions and as a distance field for searches.
#[derive(Debug)]
pub struct Terrain {
    /// Closed outlines, for colliders.
    pub outlines: Vec<Vec<Vec2>>,
    /// What the field covers.
    area: Rect,
    field: OnceLock<DistanceField>,
}

impl Terrain {
    /// No island is taller, in sea units.
    pub const HIGHEST: f32 = 600.0;

    pub(super) fn new(sea: &SeaDef) -> Self {
        let outer = sea.area().inflate(MARGIN);
        let height = |corner: Option<&Vec2>| corner.map_or(-sea.depth, |corner| corner.y);
        let mut bed = sea.floor.clone();
        bed.extend([
            Vec2::new(outer.max.x, height(sea.floor.last())),
            Vec2::new(outer.max.x, outer.min.y),
            outer.min,
            Vec2::new(outer.min.x, height(sea.floor.first())),
        ]);
        let outlines: Vec<_> = [&bed]
            .into_iter()
            .chain(&sea.rocks)
            .map(|rock| weather(rock))
            .filter(|outline| outline.len() > 1)
            .collect();
        let inner = sea.area().inflate(MARGIN / 2.0);
        let area = Rect::new(inner.min.x, inner.min.y, inner.max.x, Self::HIGHEST + 100.0);
        Self { outlines, area, field: OnceLock::new() }
    }

    /// Returns the distance field. It takes megabytes, so it is built on first use, and so only for
    /// a sea that is played in.
    pub fn field(&self) -> &DistanceField {
        self.field.get_or_init(|| DistanceField::new(self.area, &self.outlines))
    }

    /// Whether the distance field has been built.
    pub(super) fn has_field(&self) -> bool {
        self.field.get().is_some()
    }

    /// Makes the distance field from that of `earlier`, if that has one of the same area.
    pub(super) fn reuse_field_of(&self, earlier: &Self) {
        let Some(field) = earlier.field.get().filter(|_| earlier.area == self.area) else { return };
        self.field.get_or_init(|| {
            let points = |terrain: &Self| -> HashSet<[u32; 2]> {
                terrain
                    .outlines
                    .iter()
                    .flatten()
                    .map(|it| it.to_array().map(f32::to_bits))
                    .collect()
            };
            let (before, after) = (points(earlier), points(self));
            let changed = before.symmetric_difference(&after).map(|it| it.map(f32::from_bits));
            let bounds =
                changed.fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.into()));
            let mut field = field.clone();
            if bounds != Rect::EMPTY {
                // The edge from a point that has changed ends at one that has not.
                field.resample(bounds.inflate(EDGE_LENGTH * 2.0), &self.outlines);
            }
            field
        });
    }

    /// What the field would say, without building it.
    pub(super) fn distance(&self, point: Vec2) -> f32 {
        let cell = self.area.min + ((point - self.area.min) / CELL).floor() * CELL;
        DistanceField::new(Rect::from_corners(cell, cell), &self.outlines).distance(point)
    }
}

#[cfg(test)]
mod tests {
    use crate::{AssetFiles, Library, MissionSource};

    #[test]
    fn loading_a_mission_builds_the_field_of_no_sea() {
        let library = Library::open(AssetFiles::BuiltIn).unwrap();
        let mission = library.mission(&MissionSource::from("salt")).unwrap();
        let built = || mission.seas().filter(|sea| sea.terrain().field.get().is_some()).count();
        assert_eq!((mission.seas().count(), built()), (3, 0));
        mission.seas().next().unwrap().terrain().field();
        assert_eq!(built(), 1);
    }
}
