//! The particles that are never seen themselves: they draw the displacement map.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bytemuck::{Pod, Zeroable};

use super::{batch, shaders, table};

pub(super) const MAP_LAYER: RenderLayers = RenderLayers::layer(31);
/// The most distortions that can exist at once. Beyond it, the oldest are dropped.
const MAX_DISTORTIONS: usize = 512;

/// Write one to shift part of the picture for a while. Lengths are in world units. Shifts add up,
/// so opposite ones cancel, and each fades out over its life.
#[derive(Message, Clone, Copy, Debug)]
pub struct Distortion {
    /// The pattern of its shift.
    pub shape: DistortionShape,
    /// Its centre at first.
    pub position: Vec2,
    /// How fast the centre moves, in world units a second.
    pub velocity: Vec2,
    /// Its radius at first.
    pub radius: f32,
    /// How fast the radius grows, in world units a second.
    pub growth: f32,
    /// How long it lasts, in seconds.
    pub seconds: f32,
}

/// How a [`Distortion`] moves the picture under it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum DistortionShape {
    /// All one way, with a soft edge: heat haze.
    Puff {
        /// How far the picture moves at the centre.
        shift: Vec2,
        /// How fast that direction turns, in radians a second.
        spin: f32,
    },
    /// Outward and then inward, along the rim: a shockwave.
    Ring {
        /// The greatest shift.
        strength: f32,
        /// The rim's thickness.
        width: f32,
    },
    /// Round the centre: a whirlpool.
    Swirl {
        /// The greatest shift, anticlockwise.
        strength: f32,
    },
}

/// One distortion at its current age, as `distortion.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    position: Vec2,
    /// A puff's shift, a ring's strength and width, or a swirl's strength and zero.
    values: Vec2,
    radius: f32,
    shape: u32,
    padding: [u32; 2],
}

/// The part of the world that the map covers, as centre and size.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct MapView(pub Vec4);

/// Draws every live distortion into the displacement map.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct DistortionMaterial {
    #[uniform(0)]
    view: Vec4,
    #[texture(1, sample_type = "u_int")]
    instances: Handle<Image>,
}

impl Material2d for DistortionMaterial {
    fn vertex_shader() -> ShaderRef {
        shaders::DISTORTION.handle.into()
    }

    fn fragment_shader() -> ShaderRef {
        shaders::DISTORTION.handle.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        batch::blend_premultiplied(descriptor);
        batch::ignore_depth(descriptor);
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    shaders::DISTORTION.install(app);
    app.add_plugins(Material2dPlugin::<DistortionMaterial>::default())
        .add_message::<Distortion>()
        .init_resource::<MapView>();
    let world = app.world_mut();
    let instances = world.add_asset(table::filled::<Instance>(&[], MAX_DISTORTIONS));
    let material = MeshMaterial2d::<DistortionMaterial>(
        world.add_asset(DistortionMaterial { view: Vec4::ONE, instances }),
    );
    let mesh = Mesh2d(world.add_asset(batch::strips(MAX_DISTORTIONS, 1)));
    world.spawn((mesh, material, NoFrustumCulling, MAP_LAYER));
}

impl Distortion {
    fn at_age(&self, age: f32) -> Instance {
        let fade = (1.0 - age / self.seconds).powi(2);
        let (shape, values) = match self.shape {
            DistortionShape::Puff { shift, spin } => {
                (0, Vec2::from_angle(spin * age).rotate(shift) * fade)
            }
            DistortionShape::Ring { strength, width } => (1, Vec2::new(strength * fade, width)),
            DistortionShape::Swirl { strength } => (2, Vec2::new(strength * fade, 0.0)),
        };
        let radius = (self.radius + self.growth * age).max(0.0);
        Instance {
            position: self.position + self.velocity * age,
            values,
            radius,
            shape,
            padding: [0; 2],
        }
    }
}

/// Ages the distortions, adds new ones and uploads them to the material. Expired ones are dropped,
/// as are the oldest beyond `MAX_DISTORTIONS`.
pub(super) fn update_distortions(
    time: Res<Time>,
    view: Res<MapView>,
    material: Single<&MeshMaterial2d<DistortionMaterial>>,
    mut new: MessageReader<Distortion>,
    mut living: Local<Vec<(Distortion, f32)>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<DistortionMaterial>>,
) {
    living.iter_mut().for_each(|(_, age)| *age += time.delta_secs());
    living.extend(new.read().map(|distortion| (*distortion, 0.0)));
    living.retain(|(distortion, age)| *age < distortion.seconds);
    let excess = living.len().saturating_sub(MAX_DISTORTIONS);
    living.drain(..excess);

    let Some(mut material) = materials.get_mut(*material) else { return };
    material.view = view.0;
    let instances: Vec<_> =
        living.iter().map(|(distortion, age)| distortion.at_age(*age)).collect();
    table::upload(&mut images, &material.instances, &instances, MAX_DISTORTIONS);
}
