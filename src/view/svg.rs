//! SVG art, drawn into mipmapped images as it loads.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, RenderAssetUsages};
use bevy::image::ImageSampler;
use bevy::math::{U8Vec4, U16Vec4};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};
use resvg::{tiny_skia, usvg};

/// Only these keep their pixels once the GPU has them: species are stacked, and the icon is set.
const KEPT_IN_MEMORY: [&str; 3] = ["art/fish", "art/sway", "art/icon.svg"];

/// Loads an SVG file as an `Image`.
#[derive(TypePath)]
pub struct SvgLoader;

impl AssetLoader for SvgLoader {
    type Asset = Image;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Image> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut image = rasterise(&bytes)?;
        if !KEPT_IN_MEMORY.iter().any(|kept| context.path().path().starts_with(kept)) {
            image.asset_usage = RenderAssetUsages::RENDER_WORLD;
        }
        Ok(image)
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

/// Draws an SVG at the size that it states, and makes its mipmaps.
fn rasterise(svg: &[u8]) -> Result<Image> {
    let tree = usvg::Tree::from_data(svg, &default(), &default())?;
    let mut pixmap =
        tiny_skia::Pixmap::new(tree.size().width() as u32, tree.size().height() as u32)
            .ok_or("no size")?;
    resvg::render(&tree, default(), &mut pixmap.as_mut());

    let size = UVec2::new(pixmap.width(), pixmap.height());
    let mut levels = vec![MipLevel { size, texels: bytemuck::cast_slice(pixmap.data()).to_vec() }];
    while let Some(level) = levels.last().filter(|level| level.size.min_element() > 1) {
        levels.push(level.halved());
    }
    // Empty texels take the colour of what is near, or filtering would darken every edge.
    for index in (0..levels.len()).rev() {
        let (finer, coarser) = levels.split_at_mut(index + 1);
        finer[index].straighten(coarser.first());
    }

    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(extent, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, default());
    let bytes: Vec<&[u8]> =
        levels.iter().map(|level| bytemuck::cast_slice(&level.texels)).collect();
    image.data = Some(bytes.concat());
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    // Given a texture that it may write to, Bevy updates only the first mipmap when an image
    // changes.
    image.texture_descriptor.usage = TextureUsages::TEXTURE_BINDING;
    image.sampler = ImageSampler::linear();
    Ok(image)
}

/// One level of a mipmapped image.
struct MipLevel {
    size: UVec2,
    texels: Vec<U8Vec4>,
}

impl MipLevel {
    fn at(&self, x: u32, y: u32) -> U16Vec4 {
        self.texels[(y.min(self.size.y - 1) * self.size.x + x.min(self.size.x - 1)) as usize].into()
    }

    fn halved(&self) -> Self {
        let size = self.size / 2;
        let average = |index: u32| {
            let (x, y) = (index % size.x * 2, index / size.x * 2);
            let sum = self.at(x, y) + self.at(x + 1, y) + self.at(x, y + 1) + self.at(x + 1, y + 1);
            ((sum + 2) / 4).as_u8vec4()
        };
        Self { size, texels: (0..size.element_product()).map(average).collect() }
    }

    /// Converts premultiplied alpha to straight alpha. An empty texel takes its colour from
    /// `coarser`.
    fn straighten(&mut self, coarser: Option<&MipLevel>) {
        for (index, texel) in (0..).zip(&mut self.texels) {
            let (x, y) = (index % self.size.x / 2, index / self.size.x / 2);
            let colour = match texel.w {
                0 => coarser.map_or(U16Vec4::ZERO, |level| level.at(x, y)),
                alpha => U16Vec4::from(*texel) * 255 / u16::from(alpha),
            };
            *texel = colour.as_u8vec4().with_w(texel.w);
        }
    }
}
