//! The starfield.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use tidewell_content::BodyKind;
use tidewell_effects::textures::Textures;
use tidewell_math::ease::smoothstep;
use tidewell_sim::Session;

use crate::material::quads;
use crate::scene::{BuildScene, LegScoped, depth};
use crate::warm_up::{self, MeshKind};
use crate::{CameraView, DrawSystems, Interpolation, in_space, linear, material};

/// Space units that the camera moves for the nearest stars to slide one picture height.
const PARALLAX: f32 = 9000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<StarsMaterial>(MeshKind::Strips))
        .add_systems(BuildScene, spawn.run_if(in_space))
        .add_systems(Update, update_stars.in_set(DrawSystems::Scenery).run_if(in_space));
}

/// The uniform of `stars.wgsl`, whose own struct explains the fields.
#[derive(Clone, Copy, Default, ShaderType)]
struct Stars {
    glare: Vec4,
    drift: Vec2,
    sun: Vec2,
    /// The cosine and the sine of the picture's roll.
    roll: Vec4,
}

/// The material of the starfield.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct StarsMaterial {
    #[uniform(0)]
    stars: Stars,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(StarsMaterial, "shaders/stars.wgsl", Opaque, own_vertices);

fn spawn(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StarsMaterial>>,
) {
    let material = materials.add(StarsMaterial { stars: default(), noise: textures.noise.clone() });
    commands.spawn((LegScoped, quads(&mut meshes, 1, depth::BACKDROP), MeshMaterial2d(material)));
}

fn update_stars(
    session: Res<Session>,
    view: Res<CameraView>,
    interpolation: Res<Interpolation>,
    quad: Single<&MeshMaterial2d<StarsMaterial>, With<LegScoped>>,
    mut materials: ResMut<Assets<StarsMaterial>>,
) {
    let Some(mut material) = materials.get_mut(*quad) else { return };
    material.stars.drift = view.centre / PARALLAX;
    material.stars.roll = Vec2::from_angle(view.roll).extend(0.0).extend(0.0);
    if let Some((id, star)) = session.system().iter().find(|(_, body)| body.kind == BodyKind::Star)
    {
        // Out of the picture, it glares from just past the edge.
        let sun = (interpolation.sky[id].position - view.centre) / view.height;
        let overshoot = (sun.abs() / (Vec2::new(view.aspect, 1.0) * 0.54)).max_element();
        material.stars.sun = sun / overshoot.max(1.0);
        material.stars.glare =
            linear(star.colour) * (0.25 + 0.75 * smoothstep(0.6, 1.0, overshoot));
    }
}
