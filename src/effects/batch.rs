//! Drawing many things in one call: a fixed mesh of numbered strips, placed from a table.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{BlendState, CompareFunction, RenderPipelineDescriptor};

/// Builds a mesh of `count` strips, each of `segments` quads. A vertex's position is how far along
/// its strip it is (0 to 1), which side it is on (-1 or 1), and the strip's number. `vertex_index`
/// could not give that: it includes an allocator's offset.
pub fn strips(count: usize, segments: u32) -> Mesh {
    let corners = 2 * (segments + 1);
    let (mut positions, mut indices) = (Vec::new(), Vec::new());
    for strip in 0..count.max(1) as u32 {
        positions.extend((0..corners).map(|corner| {
            [(corner / 2) as f32 / segments as f32, (corner % 2) as f32 * 2.0 - 1.0, strip as f32]
        }));
        for segment in 0..segments {
            indices.extend([0, 1, 2, 2, 1, 3].map(|corner| strip * corners + segment * 2 + corner));
        }
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_indices(Indices::U32(indices))
}

/// Blends by `source + destination * (1 - alpha)`, so that an alpha of zero adds.
pub fn blend_premultiplied(descriptor: &mut RenderPipelineDescriptor) {
    for target in
        descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten()
    {
        target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    }
}

/// Makes a pipeline neither test nor write depth. Use it for what is drawn from back to front.
pub fn ignore_depth(descriptor: &mut RenderPipelineDescriptor) {
    if let Some(depth) = &mut descriptor.depth_stencil {
        depth.depth_write_enabled = Some(false);
        depth.depth_compare = Some(CompareFunction::Always);
    }
}

/// Gives a pipeline's fragment shader a definition: the name of `variant`, in capitals. A software
/// driver runs both sides of an `if`, so what is costly is chosen this way.
pub fn define(descriptor: &mut RenderPipelineDescriptor, variant: impl std::fmt::Debug) {
    let name = format!("{variant:?}").to_uppercase();
    descriptor.fragment.iter_mut().for_each(|it| it.shader_defs.push(name.clone().into()));
}
