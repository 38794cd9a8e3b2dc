//! The rock, drawn from the same distance field that the fish keep off.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType, TextureFormat};

use crate::effects::textures::{Textures, painted};
use crate::math::field::CELL;
use crate::sim::Session;
use crate::sim::ocean::{Dive, Sonar};
use crate::view::material::material;
use crate::view::stage::{Scenery, depth};
use crate::view::{Moment, linear};

#[derive(Clone, Copy, Default, ShaderType)]
struct Rock {
    stone: Vec4,
    cover: Vec4,
    shallows: Vec4,
    depths: Vec4,
    area: Vec4,
    ping: Vec4,
    lamp: Vec2,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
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

pub(super) fn spawn(
    mut commands: Commands,
    dive: Res<Dive>,
    textures: Res<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let (field, palette) = (&dive.sea().terrain().field, dive.ocean().palette);
    let (samples, size) = field.samples();
    let distances = painted(size, TextureFormat::R16Float, |at| {
        LinearRgba::gray(samples[(at.y * size.x + at.x) as usize]).into()
    });
    // A texel's sample is at its middle.
    let area = field.area().inflate(CELL / 2.0);
    let rock = Rock {
        stone: linear(palette.rock),
        cover: linear(palette.cover),
        shallows: linear(palette.shallows),
        depths: linear(palette.depths),
        area: Vec4::new(area.min.x, area.min.y, area.width(), area.height()),
        ..default()
    };
    commands.spawn((
        Scenery,
        Mesh2d(meshes.add(Rectangle::from_size(area.size()))),
        MeshMaterial2d(materials.add(RockMaterial {
            rock,
            field: images.add(distances),
            noise: textures.noise.clone(),
        })),
        Transform::from_translation(area.center().extend(depth::ROCK)),
    ));
}

pub(super) fn light(
    session: Res<Session>,
    moment: Res<Moment>,
    sonar: Res<Sonar>,
    quad: Single<&MeshMaterial2d<RockMaterial>>,
    mut materials: ResMut<Assets<RockMaterial>>,
) {
    let Some(mut material) = materials.get_mut(*quad) else { return };
    material.rock.lamp = moment.ship.position + moment.heading * 130.0;
    material.rock.ping = sonar.ring.map_or(Vec4::ZERO, |(centre, radius)| {
        centre.extend(radius).extend(1.0 - (radius / session.tuning().sonar.reach).powi(2))
    });
}
