//! `tidewell` and `tidewell play`

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use wgpu::DeviceType;

use super::options::{Common, MissionArgs};
use super::{Failure, crash_handler, desktop, frame_pacing, rendered};
use crate::PresentationPlugins;
use crate::storage::{Quality, Settings, Store};

pub fn run(common: &Common, start: &MissionArgs) -> Result<(), Failure> {
    let mut launch = common.launch(start)?;
    if common.data_dir.is_none()
        && let Some(folder) = bevy::platform::dirs::preferences_dir()
    {
        // The pilot's wins are not the player's.
        let store = Store::at(&folder.join("tidewell"));
        launch.store = if common.pilot { store.read_only() } else { store };
    }
    let is_first_launch = launch.store.folder().is_none_or(|it| !it.join(Settings::FILE).exists());
    crash_handler::guard(launch.store.clone(), || {
        let window =
            Window { title: "Tidewell".to_owned(), name: Some("tidewell".to_owned()), ..default() };
        let engine = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(desktop::memory::renderer());
        let mut app = rendered::app(launch, &common.asset_files(), engine)?;
        app.add_plugins((PresentationPlugins, frame_pacing::plugin, desktop::plugin));
        if is_first_launch {
            app.add_systems(Startup, suit_adapter);
        }
        match app.run() {
            AppExit::Success => Ok(()),
            AppExit::Error(_) => Err("the game stopped on the error above".into()),
        }
    })
}

fn suit_adapter(adapter: Res<RenderAdapterInfo>, mut settings: ResMut<Settings>) {
    settings.video.quality = match adapter.device_type {
        DeviceType::Cpu => Quality::Low,
        DeviceType::DiscreteGpu => Quality::High,
        DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Quality::Medium,
    };
}
