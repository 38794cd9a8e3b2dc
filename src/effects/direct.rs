//! A cheaper way to draw a camera whose first mesh covers the picture and whose meshes write no
//! depth.
//!
//! Bevy would clear a picture and its depth, draw there, and then copy it to the camera's target.
//! Each of those costs as much as a plain layer of scenery. This draws once, straight into the next
//! pass's texture.

use bevy::core_pipeline::core_2d::{Opaque2d, Transparent2d};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::camera::{CameraRenderGraph, ExtractedCamera};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases};
use bevy::render::render_resource::{
    LoadOp, Operations, RenderPassDepthStencilAttachment, RenderPassDescriptor, StoreOp,
};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use bevy::ui_render::{TransparentUi, ui_pass};

use super::pass::{self, RendersToPassTexture};

/// A render schedule that a camera uses in place of `Core2d`. It has no tonemapping and none of
/// Bevy's post-processing.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Direct;

/// The steps of the [`Direct`] schedule, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum DirectSystems {
    /// Blurs the bright parts of the source picture into the glow textures.
    Glow,
    /// Draws the camera's opaque meshes, and then its transparent ones.
    Meshes,
    /// Draws the UI and copies the picture to the screen. Only the last camera does this.
    Present,
}

impl Direct {
    /// Returns the component that makes a camera draw with this schedule.
    pub fn camera() -> CameraRenderGraph {
        CameraRenderGraph::new(Self)
    }
}

pub(super) fn plugin(app: &mut App) {
    use DirectSystems::{Glow, Meshes, Present};
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        let present =
            (ui_pass.run_if(resource_exists::<ViewSortedRenderPhases<TransparentUi>>), upscaling)
                .chain_ignore_deferred();
        render
            .configure_sets(Direct, (Glow, Meshes, Present).chain_ignore_deferred())
            .add_systems(Direct, (draw_meshes.in_set(Meshes), present.in_set(Present)));
    }
}

fn draw_meshes(
    world: &World,
    view: ViewQuery<(
        &ExtractedCamera,
        &ExtractedView,
        &ViewTarget,
        &ViewDepthTexture,
        Has<RendersToPassTexture>,
    )>,
    opaque: Res<ViewBinnedRenderPhases<Opaque2d>>,
    transparent: Res<ViewSortedRenderPhases<Transparent2d>>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (camera, view, target, depth, has_pass_texture) = view.into_inner();
    let colour = if has_pass_texture {
        let clear = match camera.clear_color {
            ClearColorConfig::Custom(colour) => Some(colour.into()),
            ClearColorConfig::Default | ClearColorConfig::None => None,
        };
        pass::destination(camera, target, &images)
            .and_then(|_| target.out_texture_color_attachment(clear))
    } else {
        Some(target.get_color_attachment())
    };
    if colour.is_none() {
        return;
    }
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("direct_pass"),
        color_attachments: &[colour],
        // Every 2D pipeline expects one. Nothing writes to it, so it needs no clearing. It is not made
        // read-only, since wgpu 29 crashes on that under DirectX 12.
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
            view: depth.view(),
            depth_ops: Some(Operations { load: LoadOp::Load, store: StoreOp::Store }),
            stencil_ops: None,
        }),
        ..default()
    });
    let id = &view.retained_view_entity;
    let drawn = [
        opaque.get(id).map(|phase| phase.render(&mut pass, world, entity)),
        transparent.get(id).map(|phase| phase.render(&mut pass, world, entity)),
    ];
    for error in drawn.into_iter().flatten().filter_map(Result::err) {
        error!("a mesh could not be drawn: {error:?}");
    }
}
