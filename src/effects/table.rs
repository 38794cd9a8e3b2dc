//! Arrays for shaders, held in textures of four words a texel, since WebGL2 has no storage buffers.
//! A shader finds texel `n` at `(n % 2048, n / 2048)`.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, Texture, TextureDimension,
    TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bytemuck::Pod;

/// Texels in a row. WebGL2 promises no more.
const ROW: usize = 2048;
/// In bytes.
const TEXEL: usize = 16;

const fn texels<T>(items: usize) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(TEXEL)) };
    items * size_of::<T>() / TEXEL
}

fn extent(width: usize, height: usize) -> Extent3d {
    Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 }
}

/// Room for `capacity` items, to be filled by [`write`].
pub fn blank<T>(capacity: usize) -> Image {
    let texels = texels::<T>(capacity.max(1));
    Image::new_uninit(
        extent(texels.min(ROW), texels.div_ceil(ROW)),
        TextureDimension::D2,
        TextureFormat::Rgba32Uint,
        RenderAssetUsages::RENDER_WORLD,
    )
}

/// Exactly `capacity` items, cut off or padded with zeros.
pub fn filled<T: Pod>(items: &[T], capacity: usize) -> Image {
    let blank = blank::<T>(capacity);
    let mut data = bytemuck::cast_slice(&items[..items.len().min(capacity)]).to_vec();
    data.resize(blank.size().element_product() as usize * TEXEL, 0);
    Image { data: Some(data), ..blank }
}

/// A table that keeps its size keeps its place on the GPU, so its materials stay valid.
pub fn upload<T: Pod>(
    images: &mut Assets<Image>,
    table: &Handle<Image>,
    items: &[T],
    capacity: usize,
) {
    if let Some(mut stored) = images.get_mut(table) {
        *stored = filled(items, capacity);
    }
}

/// The rectangles that `count` texels from `first` on take up, each as its first texel and its size.
fn blocks(mut first: usize, count: usize) -> impl Iterator<Item = (usize, Extent3d)> {
    let end = first + count;
    std::iter::from_fn(move || {
        let width = (ROW - first % ROW).min(end - first);
        let height = if width == ROW { (end - first) / ROW } else { 1 };
        let start = first;
        first += width * height;
        (width > 0).then(|| (start, extent(width, height)))
    })
}

/// Writes straight to the GPU, from the item numbered `first` on.
pub fn write<T: Pod>(queue: &RenderQueue, table: &Texture, first: usize, items: &[T]) {
    let (first, bytes) = (texels::<T>(first), bytemuck::cast_slice::<T, u8>(items));
    for (start, size) in blocks(first, texels::<T>(items.len())) {
        let origin = Origin3d { x: (start % ROW) as u32, y: (start / ROW) as u32, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..table.as_image_copy() },
            &bytes[(start - first) * TEXEL..][..(size.width * size.height) as usize * TEXEL],
            TexelCopyBufferLayout { bytes_per_row: Some(size.width * TEXEL as u32), ..default() },
            size,
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(64))]

        #[test]
        fn blocks_hold_each_texel_once_and_in_order(first in 0..3 * ROW, count in 0..4 * ROW) {
            let mut held = Vec::new();
            for (start, size) in blocks(first, count) {
                prop_assert!(start % ROW + size.width as usize <= ROW);
                for row in 0..size.height as usize {
                    held.extend((0..size.width as usize).map(|column| start + row * ROW + column));
                }
            }
            prop_assert_eq!(held, Vec::from_iter(first..first + count));
        }
    }
}
