//! The part of the map that is in the picture.

use std::ops::RangeInclusive;

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{SeaDef, Start, Terrain};
use tidewell_sim::Clock;

use super::{
    Document, EditingSystems, IsTyping, Selection, ShownMission, ViewState, WorkshopCommand,
};
use crate::model::{OrbitEditor, Site};

/// How far one notch of the wheel zooms, as a power of e.
const ZOOM_PER_NOTCH: f32 = 0.16;
/// How fast the arrow keys move the map, in picture heights a second.
const PAN_SPEED: f32 = 0.9;
/// The least and the greatest height of the picture, in sea units.
const SEA_HEIGHTS: RangeInclusive<f32> = 400.0..=18_000.0;
/// The same in space units.
const SPACE_HEIGHTS: RangeInclusive<f32> = 150.0..=120_000.0;
/// The part of the picture that no panel covers, in shares of it from the top left.
const FREE_AREA: Rect = Rect { min: Vec2::new(0.19, 0.08), max: Vec2::new(0.77, 0.88) };
/// Space first shows this many radii of the home planet's air each way, or more to hold its moons.
const FIRST_SPACE_RADII: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapCamera>().add_systems(
        RunFixedMainLoop,
        (
            pan_by_keys.in_set(EditingSystems::Input).before(super::gestures::MouseSystems),
            (follow_time, obey_commands)
                .chain()
                .in_set(EditingSystems::Preview)
                .after(super::preview::PreviewSystems),
        ),
    );
}

/// The workshop's camera. Lengths are in the units of the map that is showing.
#[derive(Resource, Clone, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct MapCamera {
    /// The point in the middle of the picture.
    pub centre: Vec2,
    /// The height of the picture.
    pub height: f32,
    /// The size of the picture, in logical pixels.
    pub pixels: Vec2,
    /// The map that it was last fitted to.
    pub(crate) framed: Option<Site>,
}

impl Default for MapCamera {
    fn default() -> Self {
        Self { centre: Vec2::ZERO, height: 1000.0, pixels: Vec2::new(1280.0, 720.0), framed: None }
    }
}

impl MapCamera {
    /// The point of the map at a pixel, which counts from the top left.
    pub fn to_map(&self, pixel: Vec2) -> Vec2 {
        self.centre
            + (pixel - self.pixels / 2.0) * Vec2::new(1.0, -1.0) * self.height / self.pixels.y
    }

    /// The pixel at which a point of the map is drawn.
    pub fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.pixels / 2.0
            + (point - self.centre) * Vec2::new(1.0, -1.0) * self.pixels.y / self.height
    }

    /// The length on the map of one pixel of a picture that is 720 high.
    pub(crate) fn unit(&self) -> f32 {
        self.height / 720.0
    }

    /// The part of the map that no panel covers.
    pub(crate) fn free_area(&self) -> Rect {
        Rect::from_corners(
            self.to_map(FREE_AREA.min * self.pixels),
            self.to_map(FREE_AREA.max * self.pixels),
        )
    }

    /// Zooms out by `notches` of the wheel, and keeps the point `about` where it is in the picture.
    pub(crate) fn zoom(&mut self, notches: f32, about: Vec2) {
        let heights = if self.framed == Some(Site::Space) { SPACE_HEIGHTS } else { SEA_HEIGHTS };
        let height = (self.height * ops::exp(notches * ZOOM_PER_NOTCH))
            .clamp(*heights.start(), *heights.end());
        self.centre = about + (self.centre - about) * height / self.height;
        self.height = height;
    }

    fn frame(&mut self, area: Rect) {
        self.height *= (area.size() / self.free_area().size()).max_element();
        self.zoom(0.0, self.centre);
        self.look_at(area.center());
    }

    fn look_at(&mut self, point: Vec2) {
        self.centre += point - self.free_area().center();
    }
}

fn pan_by_keys(
    (time, keys, is_typing): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>, Res<IsTyping>),
    mut camera: ResMut<MapCamera>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    if way != Vec2::ZERO && !is_typing.0 {
        let step = way * camera.height * PAN_SPEED * time.delta_secs();
        camera.centre += step;
    }
}

/// In space the camera rides with the body that it is at, which scrubbing would otherwise carry off.
fn follow_time(
    (shown, clock, view): (Res<ShownMission>, Res<Clock>, Res<ViewState>),
    mut camera: ResMut<MapCamera>,
    mut last_seconds: Local<f64>,
) {
    let before = std::mem::replace(&mut *last_seconds, clock.now.seconds());
    if view.site == Site::Space && camera.framed == Some(Site::Space) && before != *last_seconds {
        let [then, now] =
            [before, *last_seconds].map(|it| OrbitEditor::new(&shown.mission.system, it));
        let body = then.parent_at(camera.free_area().center());
        camera.centre += now.position(body) - then.position(body);
    }
}

/// The part of space that holds the planet at which the mission begins, and all that circles it.
fn home_area(shown: &ShownMission, orbits: &OrbitEditor) -> Rect {
    let system = &shown.mission.system;
    let home = match &shown.mission.start {
        Start::Orbit(orbit) => orbit.around.id,
        Start::Sea { planet, .. } => planet.id,
    };
    let satellites =
        system.bodies.iter().flat_map(|it| &it.orbit).filter(|it| it.around.id == home);
    let reach = satellites
        .map(|it| it.farthest() * 1.15)
        .fold(system[home].air_radius() * FIRST_SPACE_RADII, f32::max);
    Rect::from_center_half_size(orbits.position(home), Vec2::splat(reach))
}

fn obey_commands(
    (document, shown, view, selection): (
        Res<Document>,
        Res<ShownMission>,
        Res<ViewState>,
        Res<Selection>,
    ),
    clock: Res<Clock>,
    mut commands: MessageReader<WorkshopCommand>,
    mut camera: ResMut<MapCamera>,
) {
    let orbits = || OrbitEditor::new(&shown.mission.system, clock.now.seconds());
    let sea_area = || {
        let sea: SeaDef = document.tree().read(&view.site.path())?;
        Some(sea.area().union_point(Vec2::Y * Terrain::HIGHEST / 2.0).inflate(60.0))
    };
    if camera.framed != Some(view.site) {
        camera.framed = Some(view.site);
        camera.frame(sea_area().unwrap_or_else(|| home_area(&shown, &orbits())));
    }
    for command in commands.read() {
        match command {
            WorkshopCommand::Zoom(notches) => {
                let about = camera.free_area().center();
                camera.zoom(*notches, about);
            }
            WorkshopCommand::FrameAll => camera.frame(sea_area().unwrap_or_else(|| {
                let (orbits, bodies) = (orbits(), shown.mission.system.iter());
                let all = bodies.fold(home_area(&shown, &orbits), |area, (id, _)| {
                    area.union_point(orbits.position(id))
                });
                all.inflate(all.size().max_element() * 0.08)
            })),
            WorkshopCommand::Reveal(_) => {
                let (tree, item) = (document.tree(), selection.items().next());
                let place = item.and_then(|item| match view.site {
                    Site::Space => orbits().place(tree, &item),
                    Site::Sea(_) => tree.anchor(&item),
                });
                place
                    .filter(|it| !camera.free_area().contains(*it))
                    .into_iter()
                    .for_each(|it| camera.look_at(it));
            }
            _ => {}
        }
    }
}
