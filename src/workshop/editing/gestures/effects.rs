//! What a gesture does to the mission. Each frame works that out afresh, from the mission as it was at
//! the press.

use bevy::math::Vec2;
use tidewell_content::{Catalog, Named, SeaDef, Start};

use super::Gesture;
use crate::editing::{Grip, MoonDial, Selection, Tool, Toolbox};
use crate::model::{BrushStroke, MissionTree, OrbitEditor, START, Site, ValuePath};

/// A school grows by this many fish for each second that it is poured.
const FISH_PER_SECOND: f32 = 1200.0;
/// A press that is shorter than this many seconds is a click, and pours no more than the sample has.
const CLICK_SECONDS: f32 = 0.25;
/// Hunters and giants come in this share of the numbers of small fish.
const SHARE_OF_BIG_ANIMALS: f32 = 0.005;
/// A painted current is made of straight ones, each about this many sea units long.
const CURRENT_LENGTH: f32 = 450.0;
/// Nothing is put nearer to the surface or to an end of its sea than this, in sea units.
const SEA_MARGIN: f32 = 20.0;
/// No circle can be dragged smaller, in sea units.
const LEAST_RADIUS: f32 = 100.0;

/// All that a gesture's effect depends on.
pub struct GestureContext<'a> {
    pub gesture: &'a Gesture,
    pub site: Site,
    pub toolbox: &'a Toolbox,
    pub orbits: OrbitEditor<'a>,
    pub catalog: &'a Catalog,
    pub dial: Option<MoonDial>,
}

impl GestureContext<'_> {
    /// Moves `grip`, which was at the point `from`, as far as the pointer has moved.
    pub fn drag(&self, tree: &mut MissionTree, grip: &Grip, from: Vec2, selection: &Selection) {
        let (sea, shift) = (self.site.path(), self.gesture.point() - self.gesture.path[0]);
        let to = from + shift;
        let size = |field| tree.read::<f32>(&sea.field(field)).unwrap_or_default().abs();
        let (edge, depth) = (size("width") / 2.0, size("depth"));
        match grip {
            Grip::Item(item) if self.site == Site::Space => self.orbits.move_to(tree, item, to),
            Grip::Item(_) => {
                let on_this_map = tree.items(self.site);
                for item in
                    on_this_map.iter().filter(|item| selection.items().any(|it| it == **item))
                {
                    tree.move_points(item, |point| point + shift);
                }
            }
            Grip::Point(point) => tree.move_points(point, |_| to),
            Grip::Radius(item) => {
                let radius =
                    tree.anchor(item).map(|centre| centre.distance(to).max(LEAST_RADIUS).round());
                tree.set(&item.field("radius"), radius);
            }
            Grip::FarPoint(item) => self.orbits.move_far_point(tree, item, to),
            Grip::Tide => tree.set(&sea.field("tide"), to.y.abs().round().min(depth / 4.0)),
            Grip::Entry => tree.set(&sea.field("entry"), to.x.round().clamp(-edge, edge)),
            Grip::Moon(body) => {
                let way = self
                    .dial
                    .map(|dial| dial.turn.inverse() * (self.gesture.point() - dial.centre));
                way.into_iter().for_each(|way| self.orbits.turn_to(tree, body, way));
            }
        }
    }

    /// Uses the tool in hand. Returns the path of the item that it has placed, if any.
    pub fn use_tool(&self, tree: &mut MissionTree) -> Option<ValuePath> {
        let start = ValuePath::of(START);
        match (self.toolbox.tool, self.site) {
            (Tool::Select, _) => None,
            (Tool::Rock | Tool::Carve, _) => self.brush(tree).and(None),
            (Tool::Start, Site::Space) => {
                self.orbits.put_in_orbit(tree, &start, self.gesture.point());
                Some(start)
            }
            (Tool::Start, Site::Sea(_)) => {
                let planet = Named::new(tree.body_reference(&self.site.path().parent()));
                tree.set(&start, Start::Sea { planet, at: self.point_in_sea(tree)?.round() });
                Some(start)
            }
            (Tool::Place(list), Site::Space) => {
                let item = self.add_item(tree, list)?;
                self.orbits.put_in_orbit(tree, &item, self.gesture.point());
                Some(item)
            }
            (Tool::Place(list @ "currents"), _) if self.gesture.has_moved => {
                self.paint_current(tree, list)
            }
            (Tool::Place(list), _) => {
                let item = self.add_item(tree, list)?;
                tree.move_to(&item, self.point_in_sea(tree)?);
                if list == "schools" {
                    self.pour(tree, &item);
                }
                Some(item)
            }
        }
    }

    fn add_item(&self, tree: &mut MissionTree, list: &'static str) -> Option<ValuePath> {
        let sample = self.toolbox.kinds.get(self.toolbox.kind)?;
        tree.add(&self.site.path().field(list), sample.value.clone())
    }

    fn point_in_sea(&self, tree: &MissionTree) -> Option<Vec2> {
        let water = tree.read::<SeaDef>(&self.site.path())?.area().inflate(-SEA_MARGIN);
        Some(self.gesture.point().max(water.min).min(water.max))
    }

    fn brush(&self, tree: &mut MissionTree) -> Option<()> {
        let mut sea: SeaDef = tree.read(&self.site.path())?;
        let is_carving = self.toolbox.tool == Tool::Carve;
        BrushStroke {
            points: self.gesture.path.clone(),
            radius: self.toolbox.brush_radius,
            is_carving,
        }
        .apply(&mut sea);
        tree.set(&self.site.path(), sea);
        Some(())
    }

    fn pour(&self, tree: &mut MissionTree, school: &ValuePath) {
        let (count, species) = (school.field("count"), tree.text(&school.field("species")));
        let is_prey = self.catalog.species.iter().any(|it| it.name == species && it.is_prey());
        let poured = (self.gesture.seconds - CLICK_SECONDS).max(0.0) * FISH_PER_SECOND;
        let fish = tree.read::<f32>(&count).unwrap_or_default() + (poured / 50.0).floor() * 50.0;
        tree.set(&count, (fish * if is_prey { 1.0 } else { SHARE_OF_BIG_ANIMALS }).ceil() as u32);
    }

    /// Lays currents end to end along the gesture's path. Returns the path of the last.
    fn paint_current(&self, tree: &mut MissionTree, list: &'static str) -> Option<ValuePath> {
        let path = &self.gesture.path;
        let length: f32 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let pieces = ((length / CURRENT_LENGTH).round() as usize).clamp(1, path.len() - 1);
        let joint = |piece: usize| path[piece * (path.len() - 1) / pieces];
        let lay = |piece: usize| {
            let current = self.add_item(tree, list)?;
            tree.move_points(&current.field("from"), |_| joint(piece));
            tree.move_points(&current.field("to"), |_| joint(piece + 1));
            Some(current)
        };
        Vec::from_iter((0..pieces).filter_map(lay)).pop()
    }
}
