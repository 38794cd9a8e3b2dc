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

/// The number of texels in a row. WebGL2 promises no more.
const ROW_TEXELS: usize = 2048;
/// The size of one texel, in bytes.
const TEXEL_BYTES: usize = 16;

const fn texels<T>(items: usize) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(TEXEL_BYTES)) };
    items * size_of::<T>() / TEXEL_BYTES
}

fn extent(width: usize, height: usize) -> Extent3d {
    Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 }
}

/// Makes an uninitialised table with room for `capacity` items, to be filled by [`write()`].
pub fn blank<T>(capacity: usize) -> Image {
    let texels = texels::<T>(capacity.max(1));
    Image::new_uninit(
        extent(texels.min(ROW_TEXELS), texels.div_ceil(ROW_TEXELS)),
        TextureDimension::D2,
        TextureFormat::Rgba32Uint,
        RenderAssetUsages::RENDER_WORLD,
    )
}

/// Makes a table of exactly `capacity` items: `items` is cut off, or padded with zeros.
pub fn filled<T: Pod>(items: &[T], capacity: usize) -> Image {
    let blank = blank::<T>(capacity);
    let mut data = bytemuck::cast_slice(&items[..items.len().min(capacity)]).to_vec();
    data.resize(blank.size().element_product() as usize * TEXEL_BYTES, 0);
    Image { data: Some(data), ..blank }
}

/// Replaces a table's contents. A table that keeps its size keeps its place on the GPU, so its
/// materials stay valid.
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

/// Splits `count` texels from `first` on into rectangles, each as its first texel and its size.
fn blocks(mut first: usize, count: usize) -> impl Iterator<Item = (usize, Extent3d)> {
    let end = first + count;
    std::iter::from_fn(move || {
        let width = (ROW_TEXELS - first % ROW_TEXELS).min(end - first);
        let height = if width == ROW_TEXELS { (end - first) / ROW_TEXELS } else { 1 };
        let start = first;
        first += width * height;
        (width > 0).then(|| (start, extent(width, height)))
    })
}

/// Writes straight to the GPU, from the item numbered `first` on.
pub fn write<T: Pod>(queue: &RenderQueue, table: &Texture, first: usize, items: &[T]) {
    let (first, bytes) = (texels::<T>(first), bytemuck::cast_slice::<T, u8>(items));
    for (start, size) in blocks(first, texels::<T>(items.len())) {
        let origin =
            Origin3d { x: (start % ROW_TEXELS) as u32, y: (start / ROW_TEXELS) as u32, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..table.as_image_copy() },
            &bytes[(start - first) * TEXEL_BYTES..]
                [..(size.width * size.height) as usize * TEXEL_BYTES],
            TexelCopyBufferLayout {
                bytes_per_row: Some(size.width * TEXEL_BYTES as u32),
                ..default()
            },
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
        fn blocks_hold_each_texel_once_and_in_order(first in 0..3 * ROW_TEXELS, count in 0..4 * ROW_TEXELS) {
            let mut held = Vec::new();
            for (start, size) in blocks(first, count) {
                prop_assert!(start % ROW_TEXELS + size.width as usize <= ROW_TEXELS);
                for row in 0..size.height as usize {
                    held.extend((0..size.width as usize).map(|column| start + row * ROW_TEXELS + column));
                }
            }
            prop_assert_eq!(held, Vec::from_iter(first..first + count));
        }
    }
}
