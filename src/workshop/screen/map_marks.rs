//! The lines that the workshop draws on the map: outlines, circles, orbits, the tide and the trail.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::math::ops;
use bevy::prelude::*;
use tidewell_sim::{BodyPositions, Clock};
use tidewell_ui::theme::NIGHT;
use tidewell_view::{AMBER, AQUA, IVORY, MINT, Shape, ShapeBatch, ink, light};

use super::ScreenSystems;
use super::looks::ToolLook;
use crate::editing::{
    Document, GestureKind, Grips, MapCamera, MapPointer, Selection, ShownMission, TryTrail,
    ViewState,
};
use crate::model::{OrbitEditor, Site};

/// A circle or an orbit is drawn as this many straight pieces.
const CURVE_PIECES: u32 = 64;
/// The most pieces of a trail, so that a long one leaves room for the other shapes.
const MOST_TRAIL_PIECES: usize = 1200;
/// Two poses of a trail that are farther apart than this many units have a retry between them.
const LONGEST_TRAIL_STEP: f32 = 500.0;

/// The way that a pod sinks is followed in steps of this many sea units.
const SINKING_STEP: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        paint_trail,
        paint_sea_items,
        paint_sinking,
        paint_tide,
        paint_orbits,
        paint_selection_box,
    );
    app.add_systems(Update, systems.chain().in_set(ScreenSystems));
}

/// Draws lines that keep their width at any zoom.
#[derive(SystemParam)]
struct MapPen<'w> {
    camera: Res<'w, MapCamera>,
    shapes: ResMut<'w, ShapeBatch>,
}

impl MapPen<'_> {
    fn line(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Color, opacity: f32) {
        self.shapes.front.curve(points, self.camera.unit() * 1.4, |_| ink(colour, opacity));
    }

    fn circle(&mut self, centre: Vec2, radius: f32, colour: Color, opacity: f32) {
        self.line(turns().map(|angle| centre + Vec2::from_angle(angle) * radius), colour, opacity);
    }

    fn arrow(&mut self, from: Vec2, to: Vec2, colour: Color, opacity: f32) {
        let back = (from - to).normalize_or_zero() * self.camera.unit() * 9.0;
        self.line([from, to], colour, opacity);
        self.line(
            [to + back + back.perp() * 0.6, to, to + back - back.perp() * 0.6],
            colour,
            opacity,
        );
    }
}

/// The angles at which a closed curve has its points, in radians.
fn turns() -> impl Iterator<Item = f32> {
    (0..=CURVE_PIECES).map(|piece| piece as f32 / CURVE_PIECES as f32 * TAU)
}

fn paint_sea_items(
    (document, view, selection): (Res<Document>, Res<ViewState>, Res<Selection>),
    mut pen: MapPen,
) {
    let tree = document.tree();
    for item in tree.items(view.site).iter().filter(|_| view.site != Site::Space) {
        let (list, is_selected) = (item.field_name(), selection.items().any(|it| it == *item));
        if list == "rocks" && !is_selected {
            continue;
        }
        let (colour, opacity) =
            if is_selected { (AMBER, 0.9) } else { (ToolLook::of_list(list).colour, 0.4) };
        let (places, anchor) = (tree.places(item), tree.anchor(item).unwrap_or_default());
        if let Some(radius) = tree.read(&item.field("radius")) {
            pen.circle(anchor, radius, colour, opacity);
        }
        match list {
            "rocks" | "slabs" => {
                pen.line(places.iter().chain(places.first()).copied(), colour, opacity)
            }
            "currents" | "herds" => {
                places.windows(2).for_each(|it| pen.arrow(it[0], it[1], colour, opacity.max(0.7)))
            }
            _ if is_selected => {
                places.iter().for_each(|place| pen.line([anchor, *place], colour, 0.4))
            }
            _ => {}
        }
        if let ([from, to], Some(width)) = (&places[..], tree.read::<f32>(&item.field("width"))) {
            let side = (to - from).perp().normalize_or_zero() * width / 2.0;
            pen.line(
                [from + side, to + side, to - side, from - side, from + side],
                colour,
                opacity / 2.0,
            );
        }
        if let Some(range) = tree.read::<Vec2>(&item.field("range")).filter(|_| is_selected) {
            pen.line(turns().map(|angle| anchor + Vec2::from_angle(angle) * range), colour, 0.4);
        }
    }
}

/// A pod sinks once play begins, so an arrow shows where it first meets rock.
fn paint_sinking(
    (document, shown, view): (Res<Document>, Res<ShownMission>, Res<ViewState>),
    mut pen: MapPen,
) {
    let Some(sea) = shown.planet(view.site, document.tree()).map(|it| shown.mission.sea(it)) else {
        return;
    };
    for pod in &sea.pods {
        let below = (1..(sea.depth / SINKING_STEP) as u32)
            .map(|step| pod.at - Vec2::Y * SINKING_STEP * step as f32);
        let open =
            below.take_while(|it| it.y > -sea.depth && sea.terrain().field().distance(*it) > 0.0);
        if let Some(bottom) = open.skip(2).last() {
            pen.arrow(pod.at, bottom, AMBER, 0.35);
        }
    }
}

/// In a sea, the lines of high and low water and the dial of moons. In space, each sea's two bulges.
fn paint_tide(
    (document, shown, view): (Res<Document>, Res<ShownMission>, Res<ViewState>),
    (grips, clock): (Res<Grips>, Res<Clock>),
    mut pen: MapPen,
) {
    if let Some(sea) = shown.planet(view.site, document.tree()).map(|it| shown.mission.sea(it)) {
        let (dash, seen) =
            (pen.camera.unit() * 16.0, pen.camera.free_area().inflate(pen.camera.height * 0.3));
        let dashes = (seen.min.x / dash) as i32..(seen.max.x / dash) as i32;
        for x in dashes
            .map(|it| it as f32 * dash)
            .filter(|x| x.abs() < sea.width / 2.0 && sea.tide > 0.0)
        {
            for y in [sea.tide, -sea.tide] {
                pen.line([Vec2::new(x, y), Vec2::new(x + dash / 2.0, y)], IVORY, 0.6);
            }
        }
    }
    if let Some(dial) = grips.dial {
        pen.shapes.front.spot(Shape::Drop, dial.centre, dial.radius * 1.35, ink(NIGHT, 0.9));
        pen.circle(dial.centre, dial.radius, IVORY, 0.3);
        pen.shapes.front.spot(Shape::Drop, dial.centre, dial.radius * 0.36, ink(AQUA, 0.6));
        pen.arrow(dial.centre, dial.centre + Vec2::Y * dial.radius * 0.62, IVORY, 0.9);
    }
    let system = &shown.mission.system;
    let sky = BodyPositions::at(system, clock.now.seconds());
    for (planet, body) in system.iter().filter(|_| view.site == Site::Space) {
        let Some(sea) = body.sea.as_ref().filter(|it| it.tide > 0.0) else { continue };
        // The sea faces one way, and the mark there grows and shrinks with its level.
        let (up, centre) = (Vec2::from_angle(sea.bearing.to_radians()), sky[planet].position);
        let swell = 0.12 + 0.1 * sky.tide(system, planet) / sea.tide;
        let height =
            |angle: f32| body.air_radius() * (1.0 + swell * ops::cos(angle * 2.0).max(0.0));
        let arc = (-8..=8).map(|step| step as f32 * TAU / 64.0);
        pen.line(
            arc.map(|angle| centre + Vec2::from_angle(angle).rotate(up) * height(angle)),
            AQUA,
            0.9,
        );
    }
}

fn paint_orbits(
    (document, shown, view): (Res<Document>, Res<ShownMission>, Res<ViewState>),
    (selection, clock): (Res<Selection>, Res<Clock>),
    mut pen: MapPen,
) {
    let (tree, orbits) =
        (document.tree(), OrbitEditor::new(&shown.mission.system, clock.now.seconds()));
    for item in
        selection.items().filter(|it| view.site == Site::Space && Site::of(it) == Site::Space)
    {
        if let Some(orbit) = orbits.orbit(tree, &item) {
            let (centre, ellipse) = (orbits.position(orbit.around.id), orbit.ellipse());
            pen.line(
                turns().map(|angle| centre + ellipse.point(angle.into()).as_vec2()),
                AMBER,
                0.7,
            );
        }
    }
}

fn paint_trail(
    (document, shown, view): (Res<Document>, Res<ShownMission>, Res<ViewState>),
    (trail, clock): (Res<TryTrail>, Res<Clock>),
    mut pen: MapPen,
) {
    let (track, orbits) = (&trail.0, OrbitEditor::new(&shown.mission.system, clock.now.seconds()));
    let planet = shown.planet(view.site, document.tree());
    // A pose in space is measured from the body that the ship was at.
    let origins: Vec<_> = (track.frames.iter())
        .map(|frame| {
            let (body, _) = orbits.body(&frame.body.to_string())?;
            match planet {
                Some(planet) => (frame.sea && body == planet).then_some(Vec2::ZERO),
                None => (!frame.sea).then(|| orbits.position(body)),
            }
        })
        .collect();
    let stride = track.poses.len().div_ceil(MOST_TRAIL_PIECES).max(1);
    let poses = track.poses.iter().step_by(stride);
    let places: Vec<_> = poses
        .map(|it| Some((*origins.get(it.frame as usize)?)? + IVec2::new(it.x, it.y).as_vec2()))
        .collect();
    for pair in places.windows(2) {
        if let [Some(from), Some(to)] = *pair
            && from.distance(to) < LONGEST_TRAIL_STEP * stride as f32
        {
            pen.line([from, to], MINT, 0.8);
        }
    }
    if let Some(Some(end)) = places.last() {
        let radius = pen.camera.unit() * 10.0;
        pen.shapes.front.spot(Shape::Glow, *end, radius, light(MINT, 2.0));
    }
}

fn paint_selection_box(pointer: Res<MapPointer>, mut pen: MapPen) {
    let point = pen.camera.to_map(pointer.pixel);
    if let Some(gesture) = pointer.gesture.as_ref().filter(|it| it.kind == GestureKind::SelectBox) {
        let first = gesture.path[0];
        pen.line([first, first.with_x(point.x), point, first.with_y(point.y), first], AMBER, 0.9);
    }
}
