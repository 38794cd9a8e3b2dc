//! Chains of cameras, each drawing the picture of the one before it through a material.

use bevy::asset::AssetEventSystems;
use bevy::camera::{
    CameraOutputMode, CameraUpdateSystems, Hdr, ImageRenderTarget, NormalizedRenderTarget,
    RenderTarget,
};
use bevy::core_pipeline::schedule::Core2d;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::extract_component::{ExtractComponent, ExtractComponentPlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{Texture, TextureFormat};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;
use bevy::render::{Render, RenderApp, RenderSystems};

use super::direct::{self, Direct};

/// The most sources that are followed from one pass. It keeps a loop from hanging the app.
const MAX_CHAIN_LENGTH: usize = 8;

/// Makes its entity a camera that shows another camera's picture. Add [`Water`](super::Water) or
/// [`Displacement`](super::Displacement) beside it to say how.
///
/// The source is redirected to a texture that always matches this camera's target, and is ordered
/// before it. Render layers 29 to 31 are taken by the effects.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Camera2d, Hdr, Msaa::Off)]
pub struct ScreenPass {
    /// An orthographic, unrotated camera, or another pass.
    pub source: Entity,
}

/// Scales the width and height of every earlier picture in a chain, as a share of the target's. Put
/// it on the last pass.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct RenderScale(pub f32);

/// The texture that a source camera has been redirected to.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct PassTexture {
    pub image: Handle<Image>,
    pub size: UVec2,
    scale_factor: f32,
}

impl PassTexture {
    pub const FORMAT: TextureFormat = TextureFormat::Rgba16Float;

    pub fn new(images: &mut Assets<Image>, size: UVec2, scale_factor: f32) -> Self {
        let mut image = Image::new_target_texture(size.x, size.y, Self::FORMAT, None);
        image.data = None;
        image.copy_on_resize = false;
        image.sampler = ImageSampler::linear();
        Self { image: images.add(image), size, scale_factor }
    }

    /// What a camera needs to draw into it.
    pub fn bundle(self) -> impl Bundle {
        let target =
            ImageRenderTarget { handle: self.image.clone(), scale_factor: self.scale_factor };
        (RenderTarget::Image(target), self, Hdr, Msaa::Off, RendersToPassTexture)
    }
}

/// Runs when the cameras have their final places for the frame, and materials can still change.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct UpdateMaterials;

/// The systems that every screen pass needs. Whichever effect is added first installs it.
struct PassPlugin;

/// Adds `PassPlugin` to the app, unless it is already there.
pub(super) fn install(app: &mut App) {
    if !app.is_plugin_added::<PassPlugin>() {
        app.add_plugins(PassPlugin);
    }
}

impl Plugin for PassPlugin {
    fn build(&self, app: &mut App) {
        let settled = UpdateMaterials.after(CameraUpdateSystems).after(TransformSystems::Propagate);
        app.configure_sets(PostUpdate, settled.before(AssetEventSystems))
            .add_systems(PostUpdate, redirect_sources.before(CameraUpdateSystems));
        app.add_plugins((
            ExtractComponentPlugin::<RendersToPassTexture>::default(),
            direct::plugin,
        ));
        if let Some(render) = app.get_sub_app_mut(RenderApp) {
            render
                .add_systems(Render, skip_blits.in_set(RenderSystems::PrepareBindGroups))
                .add_systems(Core2d, copy_to_pass_texture.after(upscaling));
        }
    }
}

/// Marks a camera whose target is a `PassTexture`. Bevy would blit the camera's picture into that
/// texture, but the two have the same size and format, so a copy costs much less.
#[derive(Component, ExtractComponent, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct RendersToPassTexture;

/// Turns off Bevy's blit for those cameras. It cannot run sooner, because a camera that has no
/// output is given nothing to draw on.
fn skip_blits(mut cameras: Query<&mut ExtractedCamera, With<RendersToPassTexture>>) {
    let is_2d =
        |it: &Mut<ExtractedCamera>| [Core2d.intern(), Direct.intern()].contains(&it.schedule);
    for mut camera in cameras.iter_mut().filter(is_2d) {
        camera.output_mode = CameraOutputMode::Skip;
    }
}

fn copy_to_pass_texture(
    view: ViewQuery<(&ViewTarget, &ExtractedCamera), With<RendersToPassTexture>>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let (target, camera) = view.into_inner();
    if let Some(to) = destination(camera, target, &images) {
        let from = target.main_texture();
        context.command_encoder().copy_texture_to_texture(
            from.as_image_copy(),
            to.as_image_copy(),
            from.size(),
        );
    }
}

/// The camera's texture, unless it has only just been given one of another size.
pub(super) fn destination<'a>(
    camera: &ExtractedCamera,
    target: &ViewTarget,
    images: &'a RenderAssets<GpuImage>,
) -> Option<&'a Texture> {
    let Some(NormalizedRenderTarget::Image(to)) = &camera.target else { return None };
    let (from, to) = (target.main_texture(), &images.get(&to.handle)?.texture);
    ((from.size(), from.format()) == (to.size(), to.format())).then_some(to)
}

/// Gives each source camera a texture of the right size, and orders it before its pass.
fn redirect_sources(
    mut commands: Commands,
    passes: Query<(Entity, &ScreenPass)>,
    scales: Query<&RenderScale>,
    mut cameras: Query<(&mut Camera, &mut Projection, Option<&PassTexture>)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (last, _) in &passes {
        let Ok((camera, _, None)) = cameras.get(last) else { continue };
        let (Some(size), Some(scale_factor)) =
            (camera.physical_target_size(), camera.target_scaling_factor())
        else {
            continue;
        };
        if !camera.is_active {
            continue;
        }
        // A minimised window has no size.
        let share = scales.get(last).map_or(1.0, |scale| scale.0);
        let size = (size.as_vec2() * share).round().as_uvec2().max(UVec2::ONE);
        let (scale_factor, mut order) = (scale_factor * share, camera.order);
        for source in sources(&passes, last) {
            let Ok((mut camera, mut projection, picture)) = cameras.get_mut(source) else { break };
            // The gap is for the camera of a displacement map.
            order -= 2;
            camera.order = order;

            if picture
                .is_none_or(|picture| (picture.size, picture.scale_factor) != (size, scale_factor))
            {
                commands
                    .entity(source)
                    .insert(PassTexture::new(&mut images, size, scale_factor).bundle());
                projection.set_changed();
            }
        }
    }
}

/// The cameras that feed `last`, from the nearest to the head of the chain.
fn sources<'a>(
    passes: &'a Query<(Entity, &ScreenPass)>,
    last: Entity,
) -> impl Iterator<Item = Entity> + 'a {
    let source = move |camera: &Entity| passes.get(*camera).ok().map(|(_, pass)| pass.source);
    std::iter::successors(source(&last), source).take(MAX_CHAIN_LENGTH)
}

/// What a pass needs to know of the cameras before it.
#[derive(SystemParam)]
pub(super) struct Sources<'w, 's> {
    passes: Query<'w, 's, (Entity, &'static ScreenPass)>,
    cameras: Query<'w, 's, (&'static PassTexture, &'static Projection, &'static GlobalTransform)>,
}

impl Sources<'_, '_> {
    /// The picture that `pass` draws, and the world's rectangle that it shows as centre and size.
    pub fn picture_and_view(&self, pass: Entity) -> Option<(&PassTexture, Vec4)> {
        let (picture, ..) = self.cameras.get(sources(&self.passes, pass).next()?).ok()?;
        let (_, projection, transform) =
            self.cameras.get(sources(&self.passes, pass).last()?).ok()?;
        let Projection::Orthographic(projection) = projection else { return None };
        let centre = transform.transform_point(projection.area.center().extend(0.0));
        let size = projection.area.size() * transform.scale().xy();
        Some((picture, Vec4::new(centre.x, centre.y, size.x, size.y)))
    }
}
