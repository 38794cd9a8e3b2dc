//! The crown, the sheets and the mist of a splash. Its drops are particles.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use tidewell_effects::textures::Textures;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{SimEvent, SimEventKind};

use crate::particle_recipes::splash_force;
use crate::scene::{LegScoped, depth};
use crate::warm_up::{self, MeshKind};
use crate::{DrawSystems, Interpolation, in_sea, linear, material};

/// A splash with less force than this is shown only as drops.
const MIN_FORCE: f32 = 0.22;
/// The width and height of a splash of force 1, in sea units.
const SIZE: Vec2 = Vec2::new(760.0, 380.0);
/// How long a splash of force 1 lasts, in seconds.
const SECONDS: f32 = 1.7;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SplashMaterial>(MeshKind::Rectangle)).add_systems(
        Update,
        (spawn, age_splashes).chain().in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

/// The uniform of `splash.wgsl`.
#[derive(Clone, Copy, Default, ShaderType)]
struct Splash {
    foam: Vec4,
    water: Vec4,
    /// The share of its life that has passed, from 0 to 1.
    age: f32,
    seed: f32,
    /// How far its top is carried along, for each unit of height.
    lean: f32,
    /// How long it lasts, in seconds.
    seconds: f32,
}

/// The material of one splash.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct SplashMaterial {
    #[uniform(0)]
    splash: Splash,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(SplashMaterial, "shaders/splash.wgsl", Premultiplied);

fn spawn(
    mut commands: Commands,
    (dive, textures): (Res<Dive>, Res<Textures>),
    mut events: MessageReader<SimEvent>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SplashMaterial>>,
) {
    for SimEvent { kind, at, .. } in events.read() {
        let force = match kind {
            SimEventKind::Splashed if at.velocity.y > 0.0 => splash_force(at.velocity) * 0.6,
            SimEventKind::Splashed => splash_force(at.velocity),
            SimEventKind::Slammed { power, .. } => 1.3 + 0.7 * power,
            _ => continue,
        };
        if force < MIN_FORCE {
            continue;
        }
        let (ocean, size) = (dive.ocean(), SIZE * force.powf(0.7));
        let daylight = 1.0 - 0.55 * ocean.climate.night;
        let splash = Splash {
            foam: linear(ocean.water.light).lerp(Vec4::ONE, 0.6) * daylight,
            water: linear(ocean.water.tint).lerp(linear(ocean.water.light), 0.12),
            age: 0.0,
            seed: (at.position.x * 0.0137).fract(),
            lean: (at.velocity.x / 2600.0).clamp(-0.4, 0.4),
            seconds: SECONDS * force.powf(0.35),
        };
        let foot = at.position.with_y(dive.level - ocean.swell - 6.0);
        commands.spawn((
            LegScoped,
            Mesh2d(meshes.add(Rectangle::from_size(size))),
            MeshMaterial2d(materials.add(SplashMaterial { splash, noise: textures.noise.clone() })),
            Transform::from_translation(
                (foot + Vec2::Y * size.y / 2.0).extend(depth::BACK_SHAPES - 1.0),
            ),
        ));
    }
}

fn age_splashes(
    mut commands: Commands,
    interpolation: Res<Interpolation>,
    splashes: Query<(Entity, &MeshMaterial2d<SplashMaterial>), With<LegScoped>>,
    mut materials: ResMut<Assets<SplashMaterial>>,
) {
    for (entity, material) in &splashes {
        let Some(mut material) = materials.get_mut(material) else { continue };
        material.splash.age += interpolation.step / material.splash.seconds;
        if material.splash.age >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
