//! The halo round what is brighter than white. It is blurred in small textures, and the
//! displacement adds it as it draws. Bevy's bloom would take a pass of its own over the whole
//! picture for that.

use bevy::core_pipeline::FullscreenShader;
use bevy::prelude::*;
use bevy::render::extract_component::{ExtractComponent, ExtractComponentPlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{sampler, texture_2d};
use bevy::render::render_resource::{
    BindGroupEntries, BindGroupLayoutDescriptor, BindGroupLayoutEntries, BlendState,
    CachedRenderPipelineId, ColorTargetState, FragmentState, LoadOp, Operations, PipelineCache,
    RenderPassColorAttachment, RenderPassDescriptor, RenderPipelineDescriptor, SamplerBindingType,
    ShaderStages, StoreOp, TextureSampleType,
};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderStartup};

use super::pass::PassTexture;
use super::{Direct, DirectSystems, shaders};

/// The greatest height of the first blur level, in texels.
const MAX_LEVEL_HEIGHT: u32 = 360;
/// The least height of any blur level, in texels.
const MIN_LEVEL_HEIGHT: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    shaders::GLOW.install(app);
    app.add_plugins(ExtractComponentPlugin::<Glow>::default());
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render
            .add_systems(RenderStartup, queue_pipelines)
            .add_systems(Direct, blur.in_set(DirectSystems::Glow));
    }
}

/// Adds a halo round what is brighter than white. Put it beside a
/// [`Displacement`](super::Displacement), on a [`Direct`] camera.
#[derive(Component, ExtractComponent, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Glow {
    /// The picture, and then the levels, each half the size of the last.
    chain: Vec<Handle<Image>>,
}

impl Glow {
    /// The texture that will hold the halos of `picture`.
    pub(super) fn texture_for(
        &mut self,
        picture: &PassTexture,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        if self.chain.first() != Some(&picture.image) {
            let first = (picture.size.y / 2).clamp(MIN_LEVEL_HEIGHT, MAX_LEVEL_HEIGHT);
            let heights = std::iter::successors(Some(first), |it| {
                Some(it / 2).filter(|it| *it >= MIN_LEVEL_HEIGHT)
            });
            let levels = heights.map(|height| {
                let width = (picture.size.x * height / picture.size.y).clamp(1, picture.size.x);
                PassTexture::new(images, UVec2::new(width, height), 1.0).image
            });
            self.chain = [picture.image.clone()].into_iter().chain(levels).collect();
        }
        self.chain[1].clone()
    }
}

/// The render pipelines that blur the glow.
#[derive(Resource)]
struct GlowPipelines {
    layout: BindGroupLayoutDescriptor,
    /// The pipelines that pick out what is bright, halve a level, and add a level to the one before
    /// it.
    steps: [CachedRenderPipelineId; 3],
}

fn queue_pipelines(
    mut commands: Commands,
    cache: Res<PipelineCache>,
    fullscreen: Res<FullscreenShader>,
) {
    let bindings = (
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    let layout = BindGroupLayoutDescriptor::new(
        "glow",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, bindings),
    );
    let adding = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let steps = [("pick", None), ("shrink", None), ("spread", adding)].map(|(entry, blend)| {
        cache.queue_render_pipeline(RenderPipelineDescriptor {
            label: Some("glow".into()),
            layout: vec![layout.clone()],
            vertex: fullscreen.to_vertex_state(),
            fragment: Some(FragmentState {
                shader: shaders::GLOW.handle,
                entry_point: Some(entry.into()),
                targets: vec![Some(ColorTargetState { blend, ..PassTexture::FORMAT.into() })],
                ..default()
            }),
            ..default()
        })
    });
    commands.insert_resource(GlowPipelines { layout, steps });
}

fn blur(
    glow: ViewQuery<&Glow>,
    (pipelines, cache): (Res<GlowPipelines>, Res<PipelineCache>),
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let chain: Option<Vec<_>> = glow.into_inner().chain.iter().map(|it| images.get(it)).collect();
    let steps = pipelines.steps.map(|it| cache.get_render_pipeline(it));
    let (Some(chain), [Some(pick), Some(shrink), Some(spread)]) = (chain, steps) else { return };
    let down = chain
        .windows(2)
        .enumerate()
        .map(|(level, pair)| (pair[0], pair[1], if level == 0 { pick } else { shrink }));
    let up = chain.windows(2).skip(1).rev().map(|pair| (pair[1], pair[0], spread));
    let layout = cache.get_bind_group_layout(&pipelines.layout);
    for (from, to, pipeline) in down.chain(up) {
        let entries = BindGroupEntries::sequential((&from.texture_view, &from.sampler));
        let source = context.render_device().create_bind_group("glow", &layout, &entries);
        let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
            label: Some("glow"),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: &to.texture_view,
                depth_slice: None,
                resolve_target: None,
                ops: Operations { load: LoadOp::Load, store: StoreOp::Store },
            })],
            ..default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &source, &[]);
        pass.draw(0..3, 0..1);
    }
}
