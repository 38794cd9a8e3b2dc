//! The rock, drawn from the same distance field that the fish keep off.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat,
};
use bevy::sprite_render::Material2dPlugin;
use half::f16;
use half::vec::HalfFloatVecExt;
use tidewell_content::{Geology, Ocean, Standing};
use tidewell_effects::shaders::looping_seconds;
use tidewell_effects::textures::Textures;
use tidewell_math::field::{CELL, DistanceField};
use tidewell_sim::Session;
use tidewell_sim::ocean::Dive;

use super::lighting::Lighting;
use crate::material::{define, rectangles};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::warm_up::MeshKind;
use crate::{DrawSystems, in_sea, in_space, linear, material};

/// No drawn outline strays farther from the field's, in sea units. `rock.wgsl` has it too.
const MAX_OUTLINE_OFFSET: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<RockMaterial>::default())
        .add_systems(BuildScene, (spawn.run_if(in_sea), warm_up_pipelines.run_if(in_space)))
        .add_systems(
            Update,
            (light_rock, rebuild_after_collapse).in_set(DrawSystems::Scenery).run_if(in_sea),
        );
}

/// The uniform of `rock.wgsl`: the ocean's colours, the field's area and the ships' lights.
#[derive(Clone, Copy, Default, ShaderType)]
struct Rock {
    stone: Vec4,
    cover: Vec4,
    shallows: Vec4,
    depths: Vec4,
    area: Vec4,
    glow: Vec4,
    ping: [Vec4; 2],
    lamp: [Vec4; 2],
    escort: [Vec4; 2],
    half_light: f32,
    seconds: f32,
    ships: u32,
    padding: f32,
}

/// The material of the rock. It has a pipeline for each geology.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Geology)]
pub(super) struct RockMaterial {
    geology: Geology,
    /// The slabs that are in `field`.
    standing: Standing,
    #[uniform(0)]
    rock: Rock,
    #[texture(1)]
    #[sampler(2)]
    field: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    noise: Handle<Image>,
}

impl From<&RockMaterial> for Geology {
    fn from(material: &RockMaterial) -> Self {
        material.geology
    }
}

material!(RockMaterial, "shaders/rock.wgsl", Alpha; by define);

/// Has the rock of this mission's seas compiled before the ship reaches them.
fn warm_up_pipelines(
    mut commands: Commands,
    session: Res<Session>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    for sea in session.mission.seas() {
        let material = RockMaterial { geology: session.catalog[sea.ocean.id].geology, ..default() };
        commands.spawn((
            LegScoped,
            MeshKind::Rectangle.speck(&mut meshes),
            MeshMaterial2d(materials.add(material)),
        ));
    }
}

fn spawn(
    mut commands: Commands,
    dive: Res<Dive>,
    textures: Res<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let (field, Ocean { palette, climate, .. }) = (dive.sea().terrain().field(), dive.ocean());
    // A texel's sample is at its middle.
    let area = field.area().inflate(CELL / 2.0);
    let rock = Rock {
        stone: linear(palette.rock),
        cover: linear(palette.cover),
        shallows: linear(palette.shallows),
        depths: linear(palette.depths),
        glow: linear(climate.glow).with_w(climate.veins),

        area: Vec4::new(area.min.x, area.min.y, area.width(), area.height()),
        ..default()
    };
    commands.spawn((
        LegScoped,
        (Mesh2d(meshes.add(rock_mesh(field))), NoFrustumCulling),
        MeshMaterial2d(materials.add(RockMaterial {
            geology: dive.ocean().geology,
            rock,
            field: images.add(distance_texture(field)),
            standing: dive.standing,
            noise: textures.noise.clone(),
        })),
        Transform::from_xyz(0.0, 0.0, depth::ROCK),
    ));
}

fn light_rock(
    time: Res<Time>,
    lighting: Res<Lighting>,
    quad: Single<&MeshMaterial2d<RockMaterial>, With<LegScoped>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let Some(mut material) = materials.get_mut(*quad) else { return };
    let rock = &mut material.rock;
    rock.half_light = lighting.half_light;
    rock.seconds = looping_seconds(&time);
    for (seat, lamps) in lighting.lamps.iter().flatten().enumerate() {
        rock.lamp[seat] = Vec4::new(lamps.at.x, lamps.at.y, lamps.beam.x, lamps.beam.y);
        rock.escort[seat] = lamps.escort.extend(0.0);
        rock.ping[seat] = lamps.ping;
        rock.ships = seat as u32 + 1;
    }
}

/// A mesh that covers only where there may be rock, since most of a picture is open water. It
/// always has one rectangle of no size, because a mesh cannot be empty.
fn rock_mesh(field: &DistanceField) -> Mesh {
    let cover = field.cover(MAX_OUTLINE_OFFSET).into_iter().map(|it| it.intersect(field.area()));
    rectangles(cover.chain([Rect::default()]).map(|it| (it, default())))
}

fn distance_texture(field: &DistanceField) -> Image {
    let (samples, size) = field.samples();
    let texels =
        bytemuck::cast_slice(&Vec::<f16>::from_f32_slice(samples).reinterpret_into()).to_vec();
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        extent,
        TextureDimension::D2,
        texels,
        TextureFormat::R16Float,
        RenderAssetUsages::RENDER_WORLD,
    )
}

fn rebuild_after_collapse(
    dive: Res<Dive>,
    rock: Single<(&MeshMaterial2d<RockMaterial>, &mut Mesh2d), With<LegScoped>>,
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let (material, mut mesh) = rock.into_inner();
    if let Some(mut material) =
        materials.get_mut(material).filter(|it| it.standing != dive.standing)
    {
        let field = dive.sea().terrain().field();
        material.standing = dive.standing;
        material.field = images.add(distance_texture(field));
        mesh.0 = meshes.add(rock_mesh(field));
    }
}
