//! What the game's own materials have in common.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::Indices;
use bevy::prelude::*;
use tidewell_effects::batch;
pub use tidewell_effects::batch::define;

/// How a material's colour goes on what is behind it.
#[derive(PartialEq)]
pub enum Blend {
    /// The colour replaces what is behind it.
    Opaque,
    /// The colour is mixed with what is behind it, by its alpha.
    Alpha,
    /// The colour is already multiplied by its alpha, so an alpha of zero adds light.
    Premultiplied,
}

/// Implements `Material2d` for a shader that has a fragment stage, and with `own_vertices` a vertex
/// stage too. After `; by`, a function is given each pipeline and the material's `bind_group_data`.
#[macro_export]
macro_rules! material {
    ($name:ty, $shader:literal, $blend:ident $(, $own_vertex:ident)? $(; by $specialise:path)?) => {
        const _: () = {
            use bevy::render::render_resource::{RenderPipelineDescriptor, SpecializedMeshPipelineError};
            use bevy::sprite_render::{AlphaMode2d, Material2dKey};
            use tidewell_effects::batch;
            use $crate::Blend;

            impl bevy::sprite_render::Material2d for $name {
                $($crate::material!(@$own_vertex $shader);)?

                fn fragment_shader() -> bevy::shader::ShaderRef {
                    $shader.into()
                }

                fn alpha_mode(&self) -> AlphaMode2d {
                    if Blend::$blend == Blend::Opaque { AlphaMode2d::Opaque } else { AlphaMode2d::Blend }
                }

                fn specialize(
                    descriptor: &mut RenderPipelineDescriptor,
                    _: &bevy::mesh::MeshVertexBufferLayoutRef,
                    _key: Material2dKey<Self>,
                ) -> Result<(), SpecializedMeshPipelineError> {
                    batch::ignore_depth(descriptor);
                    if Blend::$blend == Blend::Premultiplied {
                        batch::blend_premultiplied(descriptor);
                    }
                    $($specialise(descriptor, _key.bind_group_data);)?
                    Ok(())
                }
            }
        };
    };
    (@own_vertices $shader:literal) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }
    };
}

/// Quads that a vertex shader places, drawn at `depth`.
pub fn quads(meshes: &mut Assets<Mesh>, count: usize, depth: f32) -> impl Bundle + use<> {
    (
        Mesh2d(meshes.add(batch::strips(count, 1))),
        NoFrustumCulling,
        Transform::from_xyz(0.0, 0.0, depth),
    )
}

/// A mesh of rectangles, each with the part of a texture that it shows.
pub fn rectangles(all: impl Iterator<Item = (Rect, [Vec2; 2])>) -> Mesh {
    let (mut positions, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (place, [first, last]) in all {
        indices.extend([0, 1, 2, 2, 1, 3].map(|corner| positions.len() as u32 + corner));
        for (is_right, is_top) in [(false, false), (true, false), (false, true), (true, true)] {
            let corner = BVec2::new(is_right, is_top);
            positions.push(Vec2::select(corner, place.max, place.min).extend(0.0));
            uvs.push(Vec2::select(corner, last, first));
        }
    }
    Mesh::new(default(), RenderAssetUsages::RENDER_WORLD)
        // Pipelines are warmed up on a `Rectangle`, which has these.
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; positions.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_indices(Indices::U32(indices))
}
