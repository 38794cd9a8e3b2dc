//! What the game's own materials have in common.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use crate::effects::batch;

/// Implements `Material2d` for a shader that has a fragment stage, and with `own_vertices` a vertex
/// stage too. `blend` is `opaque`, `alpha` or `premultiplied`.
macro_rules! material {
    ($name:ty, $shader:literal, $blend:ident $(, $own_vertex:ident)?) => {
        impl bevy::sprite_render::Material2d for $name {
            $(material!(@$own_vertex $shader);)?
            material!(@$blend);

            fn fragment_shader() -> bevy::shader::ShaderRef {
                $shader.into()
            }
        }
    };
    (@own_vertices $shader:literal) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }
    };
    (@opaque) => {};
    (@alpha) => {
        fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
            bevy::sprite_render::AlphaMode2d::Blend
        }
    };
    (@premultiplied) => {
        material!(@alpha);

        fn specialize(
            descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor,
            _: &bevy::mesh::MeshVertexBufferLayoutRef,
            _: bevy::sprite_render::Material2dKey<Self>,
        ) -> Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
            crate::effects::batch::blend_premultiplied(descriptor);
            Ok(())
        }
    };
}
pub(crate) use material;

/// Quads that a vertex shader places, drawn at `depth`.
pub fn quads(meshes: &mut Assets<Mesh>, count: usize, depth: f32) -> impl Bundle + use<> {
    (
        Mesh2d(meshes.add(batch::strips(count, 1))),
        NoFrustumCulling,
        Transform::from_xyz(0.0, 0.0, depth),
    )
}
