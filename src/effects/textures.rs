//! Seamless textures, made once at start-up.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::tasks::ComputeTaskPool;
use tidewell_math::ease::smoothstep;
use tidewell_math::noise;

const SIDE_TEXELS: u32 = 256;

/// The repeating textures that shaders share.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Textures {
    /// Red and green are two clouds of noise round one half. Blue is the distance to the wall of
    /// a cell, and alpha is that cell's own number.
    pub noise: Handle<Image>,
    /// A grey pattern of wavelets.
    pub ripples: Handle<Image>,
    /// The noise at full precision, from which `noise` is made again in either format.
    fine_noise: Image,
}

impl Textures {
    /// Stores the noise with 8 bits a channel if `is_coarse`, and otherwise with 16. Eight bits are
    /// much quicker to sample on a weak machine, and show steps only in a sharp picture.
    pub fn coarsen_noise(&self, is_coarse: bool, images: &mut Assets<Image>) {
        let format = if is_coarse { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba16Float };
        if let Some(mut noise) =
            images.get_mut(&self.noise).filter(|it| it.texture_descriptor.format != format)
        {
            let fine = |at: UVec2| self.fine_noise.get_color_at(at.x, at.y).unwrap_or_default();
            *noise =
                Image { sampler: noise.sampler.clone(), ..painted(noise.size(), format, fine) };
        }
    }
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Self {
        let noise = seamless(|uv| {
            let cloud = |salt| 0.5 + 0.5 * noise::layered(uv, 4, 4, salt);
            let (wall, own) = noise::cells(uv, 8, 40);
            LinearRgba::new(cloud(1), cloud(20), wall, own)
        });
        let ripples = seamless(|uv| {
            let swell = noise::layered(uv, 6, 3, 60);
            let crest = smoothstep(0.16, 0.0, noise::layered(uv, 10, 2, 70).abs())
                * smoothstep(-0.1, 0.4, swell);
            LinearRgba::gray(0.55 + 0.22 * swell + 0.5 * crest)
        });
        Self {
            fine_noise: noise.clone(),
            noise: world.add_asset(noise),
            ripples: world.add_asset(ripples),
        }
    }
}

fn seamless(colour: impl Fn(Vec2) -> LinearRgba + Sync) -> Image {
    // The first picture waits for this, so the rows are shared among threads.
    let row = |y| {
        (0..SIDE_TEXELS).map(|x| colour(UVec2::new(x, y).as_vec2() / SIDE_TEXELS as f32)).collect()
    };
    let rows: Vec<Vec<_>> = ComputeTaskPool::get_or_init(default).scope(|scope| {
        let row = &row;
        (0..SIDE_TEXELS).for_each(|y| scope.spawn(async move { row(y) }));
    });
    let mut image = painted(UVec2::splat(SIDE_TEXELS), TextureFormat::Rgba16Float, |texel| {
        rows[texel.y as usize][texel.x as usize].into()
    });
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// An image with the colour that `colour` gives each texel.
fn painted(size: UVec2, format: TextureFormat, colour: impl Fn(UVec2) -> Color) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let blank = vec![0; format.block_copy_size(None).unwrap_or(4) as usize];
    let mut image =
        Image::new_fill(extent, TextureDimension::D2, &blank, format, RenderAssetUsages::default());
    for y in 0..size.y {
        for x in 0..size.x {
            image
                .set_color_at(x, y, colour(UVec2::new(x, y)))
                .expect("the texel is in a plain colour image");
        }
    }
    image.sampler = ImageSampler::linear();
    image
}
