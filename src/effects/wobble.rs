//! The wobble: strips that a vertex shader bends into swimming.

use std::f32::consts::TAU;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::render::storage::ShaderBuffer;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bytemuck::{Pod, Zeroable};

use super::{Gait, batch, shaders};
use crate::math::noise;

/// A wave needs about five segments to look like one.
const RADIANS_PER_SEGMENT: f32 = TAU / 5.0;
const SEGMENT_RANGE: (u32, u32) = (8, 24);
/// The shader's slowest wave is an eighth of the beat, so the beat can wrap here unseen.
const BEAT_WRAP: f32 = TAU * 8.0;
/// How fast a body takes up a new direction, rolls upright, and curves, per second.
const TURNING: f32 = 14.0;
const ROLLING: f32 = 6.0;
const CURVING: f32 = 8.0;

/// Draws each [`Shoal`].
pub struct WobblePlugin;

impl Plugin for WobblePlugin {
    fn build(&self, app: &mut App) {
        shaders::WOBBLE.install(app);
        app.add_plugins(Material2dPlugin::<WobbleMaterial>::default())
            .add_observer(equip)
            .add_systems(PostUpdate, upload.before(AssetEventSystems));
    }
}

/// Any number of swimming bodies, drawn in one call. Their number and the number of gaits are
/// fixed when it is inserted.
#[derive(Component, Clone)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct Shoal {
    /// An array texture with a layer for each kind: twice as long as high, the head at the right.
    pub art: Handle<Image>,
    /// One for each kind.
    pub gaits: Box<[Gait]>,
    /// Drawn in this order.
    pub bodies: Box<[Wobbler]>,
    /// Mixed over the art by its alpha, for distance.
    pub haze: LinearRgba,
    /// Bodies fade out above this height in the world.
    pub ceiling: f32,
    /// Added to the beat of every body, in radians.
    pub phase: f32,
}

impl Shoal {
    /// A shoal with no haze and no ceiling.
    pub fn new(
        art: Handle<Image>,
        gaits: impl Into<Box<[Gait]>>,
        bodies: impl Into<Box<[Wobbler]>>,
    ) -> Self {
        Self {
            art,
            gaits: gaits.into(),
            bodies: bodies.into(),
            haze: LinearRgba::NONE,
            ceiling: 1e9,
            phase: 0.0,
        }
    }
}

/// One body of a [`Shoal`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Wobbler {
    /// The middle of the body.
    pub position: Vec2,
    /// The unit vector from tail to head.
    pub direction: Vec2,
    /// From nose to tail. Zero hides it.
    pub length: f32,
    /// The phase of its wave, in radians.
    pub beat: f32,
    /// Its curve into a turn, in body lengths.
    bend: f32,
    /// 1 with its back to the left of its direction, -1 to the right.
    roll: f32,
    /// Its layer of the art, and its gait.
    kind: u32,
    /// From 0 to 1. It varies the gait and the colour a little.
    variety: f32,
    /// Scales the amplitude.
    effort: f32,
    /// Scales the art's brightness.
    pub light: f32,
}

impl Wobbler {
    /// A body at the origin that faces right. `individual` picks its phase and its quirks.
    pub fn new(kind: u32, length: f32, individual: u32) -> Self {
        Self {
            position: Vec2::ZERO,
            direction: Vec2::X,
            length,
            beat: noise::unit(individual, 1) * BEAT_WRAP,
            bend: 0.0,
            roll: 1.0,
            kind,
            variety: noise::unit(individual, 2),
            effort: 1.0,
            light: 1.0,
        }
    }

    /// Beats for `seconds` at `pace` times the gait's speed. The phase accumulates, so a change of
    /// pace never makes the tail jump.
    pub fn beat_for(&mut self, seconds: f32, gait: &Gait, pace: f32) {
        self.beat += gait.speed * (0.85 + 0.3 * self.variety) * pace * seconds;
        self.beat -= BEAT_WRAP * (self.beat / BEAT_WRAP).trunc();
    }

    /// Swims for `seconds`: turns and curves toward `velocity`, rolls upright, and beats faster
    /// the more it exceeds `cruise_speed`.
    pub fn swim(&mut self, seconds: f32, gait: &Gait, velocity: Vec2, cruise_speed: f32) {
        let share = |rate: f32| (rate * seconds).min(1.0);
        let speed = velocity.length();
        let wanted = if speed > 0.0 { velocity / speed } else { self.direction };
        let swerve = self.direction.perp_dot(wanted);
        // Straight back is no direction to turn in, so it goes by the side.
        let toward = if self.direction.dot(wanted) < 0.0 {
            self.direction.perp() * swerve.signum()
        } else {
            wanted
        };
        self.direction = self.direction.lerp(toward, share(TURNING)).normalize_or(wanted);
        self.bend = self.bend.lerp((swerve * 0.9).clamp(-0.3, 0.3), share(CURVING));
        let upright = (self.direction.x + 0.15 * self.roll).signum();
        self.roll += (upright - self.roll).clamp(-share(ROLLING), share(ROLLING));
        let pace = speed / cruise_speed;
        self.effort = 0.75 + 0.25 * pace.min(2.5);
        self.beat_for(seconds, gait, 0.4 + 0.6 * pace);
    }
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Air {
    haze: Vec4,
    ceiling: f32,
    phase: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct WobbleMaterial {
    #[uniform(0)]
    air: Air,
    #[storage(1, read_only)]
    gaits: Handle<ShaderBuffer>,
    #[storage(2, read_only)]
    bodies: Handle<ShaderBuffer>,
    #[texture(3, dimension = "2d_array")]
    #[sampler(4)]
    art: Handle<Image>,
}

impl Material2d for WobbleMaterial {
    fn vertex_shader() -> ShaderRef {
        shaders::WOBBLE.handle.into()
    }

    fn fragment_shader() -> ShaderRef {
        shaders::WOBBLE.handle.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// What a shoal was built for.
#[derive(Component)]
struct Capacity {
    gaits: usize,
    bodies: usize,
    segments: u32,
}

fn equip(
    inserted: On<Insert, Shoal>,
    mut commands: Commands,
    shoals: Query<&Shoal>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
    mut materials: ResMut<Assets<WobbleMaterial>>,
) -> Result {
    let shoal = shoals.get(inserted.entity)?;
    let frequencies =
        shoal.bodies.iter().filter_map(|body| Some(shoal.gaits.get(body.kind as usize)?.frequency));
    let needed = (frequencies.fold(0.0, f32::max) * 1.5 / RADIANS_PER_SEGMENT) as u32;
    let segments = needed.clamp(SEGMENT_RANGE.0, SEGMENT_RANGE.1);
    let capacity = Capacity { gaits: shoal.gaits.len(), bodies: shoal.bodies.len(), segments };
    let material = WobbleMaterial {
        air: default(),
        gaits: buffers.add(batch::buffer(&packed(&shoal.gaits, segments), capacity.gaits)),
        bodies: buffers.add(batch::buffer(&shoal.bodies, capacity.bodies)),
        art: shoal.art.clone(),
    };
    commands.entity(inserted.entity).insert((
        Mesh2d(meshes.add(batch::strips(capacity.bodies, segments))),
        MeshMaterial2d(materials.add(material)),
        NoFrustumCulling,
        capacity,
    ));
    Ok(())
}

fn packed(gaits: &[Gait], segments: u32) -> Vec<[f32; 8]> {
    let pack = |gait: &Gait| {
        let frequency = gait.frequency.min(segments as f32 * RADIANS_PER_SEGMENT);
        [
            gait.amplitude,
            frequency,
            gait.mask_head,
            gait.mask_power,
            gait.noise,
            gait.flutter,
            gait.sheen,
            gait.glow,
        ]
    };
    gaits.iter().map(pack).collect()
}

fn upload(
    shoals: Query<(&Shoal, &Capacity, &MeshMaterial2d<WobbleMaterial>), Changed<Shoal>>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
    mut materials: ResMut<Assets<WobbleMaterial>>,
) {
    for (shoal, capacity, material) in &shoals {
        let Some(mut material) = materials.get_mut(material) else { continue };
        material.air =
            Air { haze: shoal.haze.to_vec4(), ceiling: shoal.ceiling, phase: shoal.phase };
        material.art = shoal.art.clone();
        batch::upload(
            &mut buffers,
            &material.gaits,
            &packed(&shoal.gaits, capacity.segments),
            capacity.gaits,
        );
        batch::upload(&mut buffers, &material.bodies, &shoal.bodies, capacity.bodies);
    }
}
