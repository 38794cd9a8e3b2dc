//! The game as a person plays it, in a desktop's window or on a page.

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use tidewell_content::AssetFiles;
use tidewell_game::flow::Launch;
use tidewell_game::storage::{Quality, Settings};
use wgpu::DeviceType;

use super::{Failure, auto_scale, frame_pacing, rendered};
use crate::PresentationPlugins;

/// Builds the whole game, with picture, sound, frame pacing and automatic resolution.
pub fn app(launch: Launch, files: &AssetFiles, engine: PluginGroupBuilder) -> Result<App, Failure> {
    let is_first_launch = !launch.store.holds(Settings::FILE);
    let mut app = rendered::app(launch, files, engine)?;
    app.add_plugins((PresentationPlugins, frame_pacing::plugin, auto_scale::plugin));
    if is_first_launch {
        app.add_systems(Startup, choose_quality_for_adapter);
    }
    Ok(app)
}

fn choose_quality_for_adapter(adapter: Res<RenderAdapterInfo>, mut settings: ResMut<Settings>) {
    settings.video.auto_scale = true;
    settings.video.quality = match adapter.device_type {
        DeviceType::Cpu => Quality::Low,
        DeviceType::DiscreteGpu => Quality::High,
        DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Quality::Medium,
    };
}
