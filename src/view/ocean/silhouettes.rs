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
use crate::warm_up::{self, Surface};
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea, linear, material};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SilhouetteMaterial>(Surface::Rectangle))
        .add_systems(Update, (spawn, slide).chain().in_set(DrawSystems::Scenery).run_if(in_sea));
}

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    /// In tiers, from near the surface down past the floor.
    Depths,
    Surface,
    /// The foot of the picture, wherever that is.
    Frame,
}

/// Sizes are in sea units, as they are seen.
#[derive(Component, Clone, Copy)]
#[require(LegScoped, NoFrustumCulling)]
struct Row {
    footing: Footing,
    /// How fast it moves with the camera.
    nearness: f32,
    size: Vec2,
    spacing: f32,
    /// How far it stands out from the water, from 0 to 1.
    contrast: f32,
    /// The least that shows it.
    quality: Quality,
}

const fn row(
    footing: Footing,
    nearness: f32,
    size: [f32; 2],
    spacing: f32,
    contrast: f32,
    quality: Quality,
) -> Row {
    Row { footing, nearness, size: Vec2::from_array(size), spacing, contrast, quality }
}

const ROWS: [Row; 5] = [
    row(Footing::Depths, 0.26, [330.0, 660.0], 330.0, 0.36, Quality::Medium),
    row(Footing::Depths, 0.52, [500.0, 1000.0], 720.0, 0.8, Quality::Low),
    row(Footing::Surface, 0.36, [260.0, 430.0], 260.0, 0.45, Quality::High),
    row(Footing::Surface, 0.6, [380.0, 640.0], 600.0, 0.8, Quality::Low),
    row(Footing::Frame, 1.55, [400.0, 400.0], 1050.0, 1.0, Quality::Medium),
];
/// The usual height of the picture, in sea units.
const USUAL_HEIGHT: f32 = 860.0;

/// The quality that the rows were set out for.
#[derive(Component, PartialEq)]
#[require(LegScoped)]
struct BuiltForQuality(Quality);

#[derive(Clone, Copy, Default, ShaderType)]
struct Haze {
    shallows: Vec4,
    depths: Vec4,
    glow: Vec4,
    ships: Vec4,
    level: f32,
    floor: f32,
    contrast: f32,
    /// 1 in the foreground.
    near: f32,
    /// How far below the surface it begins to show.
    submerged: f32,
    lightning: f32,
}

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
        let tiers = match self.footing {
            Footing::Depths => (sea.depth * self.nearness / tier) as u32 + 1,
            Footing::Surface | Footing::Frame => 1,
        };
        (0..across * tiers).map(move |index| {
            let number = index + (self.nearness * 1000.0) as u32;
            let x = ((index % across) as f32 + unit(number, 1) * 0.8) * self.spacing - width / 2.0;
            let size = self.size * (0.7 + 0.5 * unit(number, 2));
            let top = match self.footing {
                Footing::Depths => {
                    -420.0 * self.nearness
                        - tier * ((index / across) as f32 + 0.4 * unit(number, 3))
                        + 90.0
                }
                Footing::Surface => size.y * 0.26,
                Footing::Frame => size.y * 0.8,
            };
            (number, Rect::new(x, top - size.y, x + size.x, top))
        })
    }

    fn mesh(self, places: impl Iterator<Item = (u32, Rect)>) -> Mesh {
        rectangles(places.map(|(number, place)| {
            let flips = BVec2::new(unit(number, 4) < 0.5, self.footing != Footing::Surface);
            (place, [Vec2::from(flips), Vec2::from(!flips)])
        }))
    }
}

/// Runs whenever there are no rows, or they are of another quality.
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
        let (names, depth) = match row.footing {
            Footing::Depths => (&silhouettes.distance, depth::DISTANCE + row.nearness),
            Footing::Surface => (&silhouettes.hanging, depth::DISTANCE + row.nearness),
            Footing::Frame => (&silhouettes.foreground, depth::FOREGROUND),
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

fn slide(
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
        match row.footing {
            Footing::Depths => {}
            Footing::Surface => place.y = dive.level,
            Footing::Frame => {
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
            near: f32::from(row.footing == Footing::Frame),
            submerged: ocean.swell + if row.footing == Footing::Surface { 20.0 } else { 260.0 },
            lightning: super::weather::lightning(&dive, &interpolation, &settings),
        };
    }
}
