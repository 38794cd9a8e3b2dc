//! The cloud that hides the change of view, so that a plunge or a breach reads as one move.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::sprite_render::Material2dPlugin;

use super::material::{material, quads};
use super::stage::depth;
use super::{Draw, Moment, linear};
use crate::effects::textures::Textures;
use crate::math::ease::smoothstep;
use crate::sim::ocean::{Stroke, Swimmer};
use crate::sim::space::{Forecast, PathEnd};
use crate::sim::{Arrival, Clock, Cue, Happening, Place};

/// Seconds that it takes to close before the change, and to clear after.
const CLOSING: f32 = 0.45;
const CLEARING: f32 = 0.65;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<VeilMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(Draw::Scene));
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Veil {
    colour: Vec4,
    direction: Vec2,
    travelled: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct VeilMaterial {
    #[uniform(0)]
    veil: Veil,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(VeilMaterial, "shaders/veil.wgsl", alpha, own_vertices);

fn spawn(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<VeilMaterial>>,
) {
    let material = materials.add(VeilMaterial { veil: default(), noise: textures.noise.clone() });
    commands.spawn((quads(&mut meshes, 1, depth::VEIL), MeshMaterial2d(material)));
}

fn draw(
    moment: Res<Moment>,
    clock: Res<Clock>,
    place: Res<Place>,
    forecast: Option<Res<Forecast>>,
    swimmer: Option<Single<&Swimmer>>,
    mut cues: MessageReader<Cue>,
    quad: Single<(&MeshMaterial2d<VeilMaterial>, &mut Visibility)>,
    mut materials: ResMut<Assets<VeilMaterial>>,
) {
    let (material, mut visibility) = quad.into_inner();
    let Some(mut material) = materials.get_mut(material) else { return };
    let (mut until, mut velocity) = (f32::MAX, moment.ship.velocity);
    if let Some(forecast) = forecast.filter(|_| *place == Place::Space) {
        velocity -= moment.sky[forecast.frame].velocity;
        if let Some(PathEnd::Entry(..)) = forecast.path.end() {
            until = forecast.path.last().tick.seconds_since(clock.now);
        }
    } else if let Some(Stroke::Climbing(left)) = swimmer.map(|swimmer| swimmer.stroke) {
        until = left;
    }
    let changed = cues
        .read()
        .filter(|cue| matches!(cue.what, Happening::Arrived(arrival) if arrival != Arrival::Start));
    let lingering =
        if changed.count() > 0 { 1.0 } else { material.veil.colour.w - moment.step / CLEARING };
    let cover = smoothstep(CLOSING, 0.0, until).max(lingering);

    material.veil = Veil {
        colour: linear(Color::srgb(0.16, 0.38, 0.74)).with_w(cover),
        direction: material
            .veil
            .direction
            .lerp(velocity.normalize_or_zero(), 0.25)
            .normalize_or(Vec2::Y),
        travelled: (material.veil.travelled + moment.step * 5.0) % 10.0,
    };
    visibility.set_if_neq(if cover > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
}
