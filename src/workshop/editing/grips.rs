//! Grips: the places on the map that can be dragged.

use bevy::prelude::*;
use tidewell_content::{BodyKind, Terrain};
use tidewell_sim::Clock;

use super::{Document, EditingSystems, MapCamera, Selection, ShownMission, ViewState};
use crate::model::{BODIES, MissionTree, OrbitEditor, Site, ValuePath, contains};

/// The pointer takes a grip within this many pixels of it, in a picture that is 720 high.
const REACH_PIXELS: f32 = 14.0;
/// The radius of the dial of moons, in such pixels.
const DIAL_PIXELS: f32 = 42.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grips>()
        .add_systems(RunFixedMainLoop, find_grips.in_set(EditingSystems::Grips));
}

/// What a drag changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Grip {
    /// The whole item at this path.
    Item(ValuePath),
    /// One point of something that is selected, such as a rock's corner.
    Point(ValuePath),
    /// The `radius` of the item at this path.
    Radius(ValuePath),
    /// The far point of the orbit of the item at this path.
    FarPoint(ValuePath),
    /// The height of high tide.
    Tide,
    /// The place at which a ship comes down.
    Entry,
    /// The body at this path, on the dial that shows a sea's moons.
    Moon(ValuePath),
}

/// A grip with its place on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedGrip {
    pub grip: Grip,
    pub at: Vec2,
}

/// A circle in the corner of a sea's map, on which its moons stand as they do in its sky.
#[derive(Clone, Copy, PartialEq)]
pub struct MoonDial {
    pub centre: Vec2,
    pub radius: f32,
    /// The turn from a direction in space to the same one on the dial, whose top is overhead.
    pub turn: Rot2,
}

/// Every grip of the map that is showing. Later ones are drawn over earlier ones.
#[derive(Resource, Clone, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Grips {
    pub all: Vec<PlacedGrip>,
    pub dial: Option<MoonDial>,
}

impl Grips {
    /// The grip that a pointer at `point` would take.
    pub fn at(&self, point: Vec2, camera: &MapCamera) -> Option<&PlacedGrip> {
        let in_reach =
            self.all.iter().rev().filter(|it| it.at.distance(point) < REACH_PIXELS * camera.unit());
        in_reach.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point)))
    }
}

/// The item with no grip of its own that is at `point`. That is a rock, of which a sea has too many to
/// mark.
pub(super) fn rock_at(tree: &MissionTree, site: Site, point: Vec2) -> Option<ValuePath> {
    tree.members(&site.path().field("rocks"))
        .into_iter()
        .rfind(|rock| contains(&tree.places(rock), point))
}

fn find_grips(
    (document, shown, view, selection): (
        Res<Document>,
        Res<ShownMission>,
        Res<ViewState>,
        Res<Selection>,
    ),
    (camera, clock): (Res<MapCamera>, Res<Clock>),
    mut grips: ResMut<Grips>,
) {
    let (tree, orbits) =
        (document.tree(), OrbitEditor::new(&shown.mission.system, clock.now.seconds()));
    let mut found = Grips::default();
    let mut add = |grip, at: Option<Vec2>| found.all.extend(at.map(|at| PlacedGrip { grip, at }));
    let items = tree.items(view.site);
    let selected = || selection.items().filter(|it| items.contains(it));

    if view.site == Site::Space {
        items.iter().for_each(|item| add(Grip::Item(item.clone()), orbits.place(tree, item)));
        selected()
            .for_each(|item| add(Grip::FarPoint(item.clone()), orbits.far_point(tree, &item)));
        // On a circle the far point may be where the item is, and the item matters more.
        found.all.sort_by_key(|it| matches!(it.grip, Grip::Item(_)));
        grips.set_if_neq(found);
        return;
    }

    let (sea, free) = (view.site.path(), camera.free_area());
    let number = |field| tree.read::<f32>(&sea.field(field)).unwrap_or_default();
    let edge = (number("width") / 2.0).abs() * 0.8;
    let tide_x = free.min.x.lerp(free.max.x, 0.6).clamp(-edge, edge);
    add(Grip::Tide, Some(Vec2::new(tide_x, number("tide"))));
    add(Grip::Entry, Some(Vec2::new(number("entry"), Terrain::HIGHEST / 2.0)));
    for item in items.iter().filter(|it| it.field_name() != "rocks") {
        add(Grip::Item(item.clone()), tree.anchor(item));
    }
    // A goal is no item, but may have a place at which a retry begins.
    let goals =
        selection.iter().filter(|it| it.index().is_some() && Site::item_holding(it).is_none());
    for holder in selected().chain(goals.cloned()) {
        let (points, is_item) = (tree.points(&holder), items.contains(&holder));
        for point in
            points.iter().filter(|it| !is_item || points.len() > 1 && **it != holder.field("at"))
        {
            add(Grip::Point(point.clone()), tree.read(point));
        }
        let radius = tree.read::<f32>(&holder.field("radius"));
        add(
            Grip::Radius(holder.clone()),
            tree.anchor(&holder).zip(radius).map(|(at, it)| at + Vec2::X * it),
        );
    }

    let radius = DIAL_PIXELS * camera.unit();
    let dial = MoonDial {
        centre: free.max - Vec2::new(2.8, 1.6) * radius,
        radius,
        turn: Rot2::degrees(90.0 - number("bearing")),
    };
    let planet = shown.planet(view.site, tree);
    for body in tree.members(&ValuePath::of(BODIES)) {
        if let Some((id, moon)) = orbits.body(tree.body_reference(&body))
            && let Some(orbit) = moon.orbit.as_ref().filter(|it| Some(it.around.id) == planet)
            && moon.kind == BodyKind::Planet
        {
            let way =
                (orbits.position(id) - orbits.position(orbit.around.id)).normalize_or(Vec2::X);
            found.all.push(PlacedGrip {
                grip: Grip::Moon(body),
                at: dial.centre + dial.turn * way * radius,
            });
            found.dial = Some(dial);
        }
    }
    grips.set_if_neq(found);
}
