//! The backdrop of a dive. The star and moons in its sky are the ones just flown past.

use std::f32::consts::PI;

use bevy::math::ops;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};

use bevy::sprite_render::Material2d;

use crate::content::{BodyKind, Ocean};
use crate::effects::shaders::looping_seconds;
use crate::effects::textures::Textures;
use crate::sim::Session;
use crate::sim::ocean::Dive;
use crate::storage::Settings;
use crate::view::material::{material, quads};
use crate::view::scene::BuildScene;
use crate::view::scene::{LegScoped, depth};
use crate::view::warm_up::{self, Surface};
use crate::view::{CameraView, Interpolation, linear};
use crate::view::{DrawSystems, in_sea};

/// The whole circle round the planet is folded into an arch this wide and high, in sea units, so
/// that a moon is overhead at one high tide and on the horizon at the other.
const ARCH: Vec2 = Vec2::new(720.0, 270.0);
/// Sea units of drawn radius for each radian of true radius.
const MAGNIFICATION: f32 = 800.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SkyMaterial>(Surface::Strips))
        .add_plugins(warm_up::material::<DeepsMaterial>(Surface::Strips))
        .add_systems(BuildScene, (spawn::<true>, spawn::<false>).run_if(in_sea))
        .add_systems(
            Update,
            (update::<true>, update::<false>).in_set(DrawSystems::Scenery).run_if(in_sea),
        );
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Orb {
    colour: Vec4,
    place: Vec4,
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Seascape {
    zenith: Vec4,
    horizon: Vec4,
    shallows: Vec4,
    depths: Vec4,
    rock: Vec4,
    glow: Vec4,
    orbs: [Orb; 4],
    centre: Vec2,
    height: f32,
    level: f32,
    depth: f32,
    seconds: f32,
    night: f32,
    clouds: f32,
    aurora: f32,
    frost: f32,
    lightning: f32,
    trough: f32,
}

/// The part above the waterline, or the part below it.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct Half<const SKY: bool> {
    #[uniform(0)]
    seascape: Seascape,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

pub(super) type SkyMaterial = Half<true>;
pub(super) type DeepsMaterial = Half<false>;

material!(SkyMaterial, "shaders/sky.wgsl", opaque, own_vertices);
material!(DeepsMaterial, "shaders/deeps.wgsl", opaque, own_vertices);

fn spawn<const SKY: bool>(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Half<SKY>>>,
) where
    Half<SKY>: Material2d,
{
    let material = materials.add(Half { seascape: default(), noise: textures.noise.clone() });
    commands.spawn((LegScoped, quads(&mut meshes, 1, depth::BACKDROP), MeshMaterial2d(material)));
}

fn update<const SKY: bool>(
    time: Res<Time>,
    session: Res<Session>,
    dive: Res<Dive>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    settings: Res<Settings>,
    quad: Single<&MeshMaterial2d<Half<SKY>>, With<LegScoped>>,
    mut materials: ResMut<Assets<Half<SKY>>>,
) where
    Half<SKY>: Material2d,
{
    let Some(mut material) = materials.get_mut(*quad) else { return };
    let zenith = Vec2::from_angle(dive.sea().bearing.to_radians());
    let horizon =
        Vec2::new(view.centre.x, dive.level + (view.centre.y - dive.level).max(0.0) * 0.62);
    let others = session
        .system()
        .iter()
        .filter(|(id, body)| *id != dive.planet && body.kind != BodyKind::Carrier);
    let mut seen: Vec<Orb> = others
        .map(|(id, body)| {
            let toward = (interpolation.sky[id] - interpolation.sky[dive.planet]).position;
            let angle = zenith.angle_to(toward);
            let is_star = body.kind == BodyKind::Star;
            // On a world of dusk or night the star keeps low.
            let rise =
                if is_star { (1.0 - 2.6 * dive.ocean().climate.night).max(0.16) } else { 1.0 };
            let height = (ops::cos(angle / 2.0) * 1.15 - 0.15) * rise;
            let place = horizon + Vec2::new(-angle / PI, height) * ARCH;
            let radius = (body.radius / toward.length() * MAGNIFICATION).clamp(3.0, 110.0);
            Orb {
                colour: linear(body.colour),
                place: place.extend(radius).extend(f32::from(is_star)),
            }
        })
        .collect();
    seen.sort_by(|a, b| b.place.w.total_cmp(&a.place.w).then(b.place.z.total_cmp(&a.place.z)));

    let Ocean { palette, climate, swell, .. } = dive.ocean();
    material.seascape = Seascape {
        zenith: linear(palette.zenith),
        horizon: linear(palette.horizon),
        shallows: linear(palette.shallows),
        depths: linear(palette.depths),
        rock: linear(palette.rock),
        orbs: std::array::from_fn(|index| seen.get(index).copied().unwrap_or_default()),
        centre: view.centre,
        height: view.height,
        level: dive.level,
        depth: dive.sea().depth,
        seconds: looping_seconds(&time),
        glow: linear(climate.glow).with_w(climate.veins),
        night: climate.night,
        clouds: climate.clouds,
        aurora: climate.aurora,
        frost: climate.frost,
        lightning: super::weather::lightning(&dive, &interpolation, &settings),
        trough: swell + 7.0,
    };
}
