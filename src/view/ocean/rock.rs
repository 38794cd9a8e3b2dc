//! The rock, drawn from the same distance field that the fish keep off.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat,
};
use half::f16;

use super::lighting::Lighting;
use crate::content::Ocean;
use crate::effects::shaders::looping_seconds;
use crate::effects::textures::Textures;
use crate::math::field::CELL;
use crate::sim::ocean::Dive;
use crate::view::linear;
use crate::view::material::material;
use crate::view::scene::BuildScene;
use crate::view::scene::{LegScoped, depth};
use crate::view::warm_up::{self, Surface};
use crate::view::{DrawSystems, in_sea};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<RockMaterial>(Surface::Rectangle))
        .add_systems(BuildScene, spawn.run_if(in_sea))
        .add_systems(Update, light.in_set(DrawSystems::Scenery).run_if(in_sea));
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Rock {
    stone: Vec4,
    cover: Vec4,
    shallows: Vec4,
    depths: Vec4,
    area: Vec4,
    ping: Vec4,
    glow: Vec4,
    lamp: Vec4,
    escort: Vec4,
    half_light: f32,
    frost: f32,
    seconds: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct RockMaterial {
    #[uniform(0)]
    rock: Rock,
    #[texture(1)]
    #[sampler(2)]
    field: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    noise: Handle<Image>,
}

material!(RockMaterial, "shaders/rock.wgsl", alpha);

fn spawn(
    mut commands: Commands,
    dive: Res<Dive>,
    textures: Res<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let (field, Ocean { palette, climate, .. }) = (dive.sea().terrain().field(), dive.ocean());
    let (samples, size) = field.samples();
    let texels = samples.iter().flat_map(|it| f16::from_f32(*it).to_le_bytes()).collect();
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::R16Float, RenderAssetUsages::RENDER_WORLD);
    let distances = Image::new(extent, TextureDimension::D2, texels, format, usage);
    // A texel's sample is at its middle.
    let area = field.area().inflate(CELL / 2.0);
    let rock = Rock {
        stone: linear(palette.rock),
        cover: linear(palette.cover),
        shallows: linear(palette.shallows),
        depths: linear(palette.depths),
        glow: linear(climate.glow).with_w(climate.veins),

        frost: climate.frost,
        area: Vec4::new(area.min.x, area.min.y, area.width(), area.height()),
        ..default()
    };
    commands.spawn((
        LegScoped,
        Mesh2d(meshes.add(Rectangle::from_size(area.size()))),
        MeshMaterial2d(materials.add(RockMaterial {
            rock,
            field: images.add(distances),
            noise: textures.noise.clone(),
        })),
        Transform::from_translation(area.center().extend(depth::ROCK)),
    ));
}

fn light(
    time: Res<Time>,
    lighting: Res<Lighting>,
    quad: Single<&MeshMaterial2d<RockMaterial>, With<LegScoped>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let Some(mut material) = materials.get_mut(*quad) else { return };
    let Lighting { lamp, beam, ping, half_light, escort } = *lighting;
    material.rock.escort = escort.extend(0.0);
    material.rock.half_light = half_light;
    material.rock.lamp = Vec4::new(lamp.x, lamp.y, beam.x, beam.y);
    (material.rock.ping, material.rock.seconds) = (ping, looping_seconds(&time));
}
