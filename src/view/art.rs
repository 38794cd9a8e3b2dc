//! SVG art, drawn into mipmapped images as it loads.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, RenderAssetUsages};
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use resvg::{tiny_skia, usvg};

use crate::content::AssetFiles;
use crate::sim::Session;

/// The largest pictures are here, and only the GPU needs their pixels.
const NEVER_READ_BACK: &str = "art/craft";

pub(super) fn plugin(app: &mut App) {
    app.register_asset_loader(SvgLoader).init_resource::<Art>().add_systems(Update, stack_species);
}

/// Every picture under `assets/art`, loaded at start-up so that none is waited for in play.
#[derive(Resource)]
pub struct Art {
    pictures: HashMap<String, Handle<Image>>,
    /// A layer for each species, in the catalog's order.
    pub species: Handle<Image>,
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        let pictures = AssetFiles::embedded_under("art", "svg")
            .map(|(name, path)| (name, server.load(path)))
            .collect();
        Self { pictures, species: world.resource::<Assets<Image>>().reserve_handle() }
    }
}

impl Art {
    /// By its path under `assets/art`, without the extension.
    pub fn get(&self, name: &str) -> Handle<Image> {
        self.pictures.get(name).cloned().unwrap_or_default()
    }

    pub fn is_loading(&self, server: &AssetServer) -> bool {
        self.pictures.values().any(|picture| server.load_state(picture).is_loading())
    }
}

fn stack_species(
    session: Res<Session>,
    art: Res<Art>,
    mut events: MessageReader<AssetEvent<Image>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let layers: Vec<_> =
        session.catalog.species.iter().map(|species| art.get(&species.art)).collect();
    let loaded = events
        .read()
        .filter(|event| layers.iter().any(|layer| event.is_loaded_with_dependencies(layer)))
        .count();
    if loaded == 0 && !session.is_changed() {
        return Ok(());
    }
    let Some(layers) = layers.iter().map(|layer| images.get(layer)).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let mut stack = layers[0].clone();
    if layers.iter().any(|layer| layer.size() != stack.size()) {
        error!("the art of every species must be the same size");
        return Ok(());
    }
    stack.data =
        Some(layers.iter().filter_map(|layer| layer.data.as_deref()).collect::<Vec<_>>().concat());
    stack.texture_descriptor.size.depth_or_array_layers = layers.len() as u32;
    stack.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    stack.asset_usage = RenderAssetUsages::RENDER_WORLD;
    Ok(images.insert(&art.species, stack)?)
}

#[derive(TypePath)]
struct SvgLoader;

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
        if context.path().path().starts_with(NEVER_READ_BACK) {
            image.asset_usage = RenderAssetUsages::RENDER_WORLD;
        }
        Ok(image)
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

/// At the size that the SVG states, with its mipmaps.
fn rasterise(svg: &[u8]) -> Result<Image> {
    let tree = usvg::Tree::from_data(svg, &default(), &default())?;
    let mut pixmap =
        tiny_skia::Pixmap::new(tree.size().width() as u32, tree.size().height() as u32)
            .ok_or("no size")?;
    resvg::render(&tree, default(), &mut pixmap.as_mut());

    let size = UVec2::new(pixmap.width(), pixmap.height());
    let texels = pixmap
        .data()
        .chunks(4)
        .map(|texel| Vec4::from_array(std::array::from_fn(|index| texel[index].into())));
    let mut levels = vec![Level { size, texels: texels.collect() }];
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
    let texels = levels.iter().flat_map(|level| &level.texels);
    image.data = Some(texels.flat_map(|texel| texel.round().as_u8vec4().to_array()).collect());
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    // Given a texture that it may write to, Bevy updates only the first mipmap when an image changes.
    image.texture_descriptor.usage = TextureUsages::TEXTURE_BINDING;
    image.sampler = ImageSampler::linear();
    Ok(image)
}

/// One mipmap, with channels from 0 to 255.
struct Level {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl Level {
    fn at(&self, x: u32, y: u32) -> Vec4 {
        self.texels[(y.min(self.size.y - 1) * self.size.x + x.min(self.size.x - 1)) as usize]
    }

    fn halved(&self) -> Self {
        let size = self.size / 2;
        let average = |index: u32| {
            let (x, y) = (index % size.x * 2, index / size.x * 2);
            (self.at(x, y) + self.at(x + 1, y) + self.at(x, y + 1) + self.at(x + 1, y + 1)) / 4.0
        };
        Self { size, texels: (0..size.element_product()).map(average).collect() }
    }

    /// From premultiplied alpha to straight.
    fn straighten(&mut self, coarser: Option<&Level>) {
        for (index, texel) in (0..).zip(&mut self.texels) {
            let around = || {
                coarser.map_or(Vec4::ZERO, |level| {
                    level.at(index % self.size.x / 2, index / self.size.x / 2)
                })
            };
            *texel =
                if texel.w > 0.0 { *texel * 255.0 / texel.w } else { around() }.with_w(texel.w);
        }
    }
}
