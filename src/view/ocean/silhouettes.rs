//! Rows of an ocean's own formations behind the action, and its growth in front.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use tidewell_content::Sea;
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::ease::smoothstep;
use tidewell_math::noise::unit;
use tidewell_sim::ocean::Dive;

use crate::material::rectangles;
use crate::scene::{LegScoped, depth};
use crate::warm_up::{self, MeshKind};
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea, linear, material};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SilhouetteMaterial>(MeshKind::Rectangle)).add_systems(
        Update,
        (spawn, move_rows).chain().in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// What a row of silhouettes is fixed to.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum RowAnchor {
    /// It stands in tiers, from near the surface down past the floor.
    Depths,
    /// It hangs from the surface.
    Surface,
    /// It stands in the foreground, at the bottom of the picture wherever that is.
    Frame,
}

/// A row of silhouettes that slide together. Sizes are in sea units, as they are seen.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, NoFrustumCulling, Name::new("Row"))]
struct Row {
    anchor: RowAnchor,
    /// How fast it slides past, as a multiple of the action's speed. Above 1 is the foreground.
    nearness: f32,
    /// The usual width and height of one silhouette.
    size: Vec2,
    /// The usual distance from one silhouette to the next.
    spacing: f32,
    /// How far it stands out from the water, from 0 to 1.
    contrast: f32,
    /// The lowest quality setting that shows it.
    quality: Quality,
}

/// Every row that an ocean can have.
const ROWS: [Row; 5] = [
    Row {
        anchor: RowAnchor::Depths,
        nearness: 0.26,
        size: Vec2::new(330.0, 660.0),
        spacing: 330.0,
        contrast: 0.36,
        quality: Quality::Medium,
    },
    Row {
        anchor: RowAnchor::Depths,
        nearness: 0.52,
        size: Vec2::new(500.0, 1000.0),
        spacing: 720.0,
        contrast: 0.8,
        quality: Quality::Low,
    },
    Row {
        anchor: RowAnchor::Surface,
        nearness: 0.36,
        size: Vec2::new(260.0, 430.0),
        spacing: 260.0,
        contrast: 0.45,
        quality: Quality::High,
    },
    Row {
        anchor: RowAnchor::Surface,
        nearness: 0.6,
        size: Vec2::new(380.0, 640.0),
        spacing: 600.0,
        contrast: 0.8,
        quality: Quality::Low,
    },
    Row {
        anchor: RowAnchor::Frame,
        nearness: 1.55,
        size: Vec2::new(400.0, 400.0),
        spacing: 1050.0,
        contrast: 1.0,
        quality: Quality::Medium,
    },
];
/// The usual height of the picture, in sea units.
const USUAL_HEIGHT: f32 = 860.0;

/// The quality that the rows were set out for.
#[derive(Component, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped)]
struct BuiltForQuality(Quality);

/// The uniform of `silhouette.wgsl`, which blends a row into the water.
#[derive(Clone, Copy, Default, ShaderType)]
struct Haze {
    shallows: Vec4,
    depths: Vec4,
    glow: Vec4,
    ships: Vec4,
    level: f32,
    floor: f32,
    contrast: f32,
    /// It is 1 for the foreground, and 0 otherwise.
    near: f32,
    /// How far below the surface it begins to show, in sea units.
    submerged: f32,
    lightning: f32,
}

/// The material of the silhouettes in a row that share one picture.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct SilhouetteMaterial {
    #[uniform(0)]
    haze: Haze,
    #[texture(1)]
    #[sampler(2)]
    art: Option<Handle<Image>>,
}

material!(SilhouetteMaterial, "shaders/silhouette.wgsl", Alpha);

impl Row {
    /// Where each of its pictures stands, with a number that picks its art and its quirks.
    fn places(self, sea: &Sea) -> impl Iterator<Item = (u32, Rect)> {
        let width = sea.width * self.nearness + USUAL_HEIGHT * 4.0;
        let across = (width / self.spacing) as u32;
        let tier = self.size.y * 0.72;
        let tiers = match self.anchor {
            RowAnchor::Depths => (sea.depth * self.nearness / tier) as u32 + 1,
            RowAnchor::Surface | RowAnchor::Frame => 1,
        };
        (0..across * tiers).map(move |index| {
            let number = index + (self.nearness * 1000.0) as u32;
            let x = ((index % across) as f32 + unit(number, 1) * 0.8) * self.spacing - width / 2.0;
            let size = self.size * (0.7 + 0.5 * unit(number, 2));
            let top = match self.anchor {
                RowAnchor::Depths => {
                    -420.0 * self.nearness
                        - tier * ((index / across) as f32 + 0.4 * unit(number, 3))
                        + 90.0
                }
                RowAnchor::Surface => size.y * 0.26,
                RowAnchor::Frame => size.y * 0.8,
            };
            (number, Rect::new(x, top - size.y, x + size.x, top))
        })
    }

    fn mesh(self, places: impl Iterator<Item = (u32, Rect)>) -> Mesh {
        rectangles(places.map(|(number, place)| {
            let flips = BVec2::new(unit(number, 4) < 0.5, self.anchor != RowAnchor::Surface);
            (place, [Vec2::from(flips), Vec2::from(!flips)])
        }))
    }
}

/// Builds the rows whenever there are none, or they were built for another quality.
fn spawn(
    mut commands: Commands,
    (dive, settings, art): (Res<Dive>, Res<Settings>, Res<Art>),
    set_out: Query<&BuiltForQuality>,
    old: Query<Entity, Or<(With<Row>, With<BuiltForQuality>)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SilhouetteMaterial>>,
) {
    let (quality, silhouettes) = (settings.video.quality, &dive.ocean().silhouettes);
    if set_out.iter().any(|it| it.0 == quality) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.spawn(BuiltForQuality(quality));
    for row in ROWS.into_iter().filter(|row| row.quality.scenery() <= quality.scenery()) {
        let (names, depth) = match row.anchor {
            RowAnchor::Depths => (&silhouettes.distance, depth::DISTANCE + row.nearness),
            RowAnchor::Surface => (&silhouettes.hanging, depth::DISTANCE + row.nearness),
            RowAnchor::Frame => (&silhouettes.foreground, depth::FOREGROUND),
        };
        for (index, name) in names.iter().enumerate() {
            let is_own = |(number, _): &(u32, Rect)| {
                (*number as usize + *number as usize / 5) % names.len() == index
            };
            let mut places = row.places(dive.sea()).filter(is_own).peekable();
            if places.peek().is_some() {
                commands.spawn((
                    row,
                    Mesh2d(meshes.add(row.mesh(places))),
                    MeshMaterial2d(
                        materials
                            .add(SilhouetteMaterial { haze: default(), art: Some(art.get(name)) }),
                    ),
                    Transform::from_xyz(0.0, 0.0, depth + index as f32 * 1e-3),
                ));
            }
        }
    }
}

fn move_rows(
    (dive, view, interpolation, settings): (
        Res<Dive>,
        Res<CameraView>,
        Res<Interpolation>,
        Res<Settings>,
    ),
    mut rows: Query<(&Row, &mut Transform, &MeshMaterial2d<SilhouetteMaterial>)>,
    mut materials: ResMut<Assets<SilhouetteMaterial>>,
) {
    let ocean = dive.ocean();
    for (row, mut transform, material) in &mut rows {
        let mut place = view.centre * (1.0 - row.nearness);
        match row.anchor {
            RowAnchor::Depths => {}
            RowAnchor::Surface => place.y = dive.level,
            RowAnchor::Frame => {
                // It sinks out of sight as the camera rises toward the light, or draws far back.
                let shown = smoothstep(250.0, 850.0, dive.level - view.centre.y)
                    * smoothstep(2.4, 1.6, view.height / USUAL_HEIGHT);
                place.y = view.centre.y - view.height / 2.0 - row.size.y * (1.0 - shown);
            }
        }
        transform.translation = place.extend(transform.translation.z);
        let Some(mut material) = materials.get_mut(material) else { continue };
        material.haze = Haze {
            shallows: linear(ocean.palette.shallows),
            depths: linear(ocean.palette.depths),
            glow: linear(ocean.climate.glow).with_w(ocean.climate.veins),
            ships: (interpolation.ship.position, interpolation.ships().last().unwrap_or_default())
                .into(),
            level: dive.level,
            floor: dive.sea().depth,
            contrast: row.contrast,
            near: f32::from(row.anchor == RowAnchor::Frame),
            submerged: ocean.swell + if row.anchor == RowAnchor::Surface { 20.0 } else { 260.0 },
            lightning: super::weather::lightning(&dive, &interpolation, &settings),
        };
    }
}
