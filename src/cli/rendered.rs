//! The app that `play`, `capture` and `bench` share: Bevy's renderer, reading the game's assets.

use bevy::app::PluginGroupBuilder;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetMetaCheck, AssetPlugin};
use bevy::camera::RenderTarget;
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::single_threaded::SingleThreadedPlugin;
use super::{Failure, crash_handler, hot_reload};
use crate::GamePlugins;
use crate::content::AssetFiles;
use crate::flow::Launch;

/// `engine` is Bevy's default plugins, with or without a window.
pub fn app(launch: Launch, files: &AssetFiles, engine: PluginGroupBuilder) -> Result<App, Failure> {
    super::desktop::memory::return_large_blocks();
    let mut app = App::new();
    let mut assets = AssetPlugin {
        meta_check: AssetMetaCheck::Never,
        watch_for_changes_override: Some(false),
        ..default()
    };
    match files {
        AssetFiles::Embedded => {
            let root = Dir::default();
            AssetFiles::embedded().for_each(|file| root.insert_asset(file.path(), file.contents()));
            let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
            app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
        }
        AssetFiles::Folder(folder) => {
            assets.file_path = std::fs::canonicalize(folder)?.display().to_string();
            assets.watch_for_changes_override = Some(true);
        }
    }
    app.insert_resource(launch).add_plugins((
        engine.set(assets).set(LogPlugin { level: Level::WARN, ..default() }),
        GamePlugins,
        crash_handler::plugin,
        SingleThreadedPlugin,
    ));
    if matches!(files, AssetFiles::Folder(_)) {
        app.add_plugins(hot_reload::plugin);
    }
    Ok(app)
}

pub fn windowless() -> PluginGroupBuilder {
    let exit_condition = ExitCondition::DontExit;
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
}

/// Gives the one camera that has a `Marker` a texture for a window.
pub fn draw_to_image<Marker: Component>(
    world: &mut World,
    size: UVec2,
) -> Result<Handle<Image>, Failure> {
    let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let image = world.add_asset(image);
    let camera = world.query_filtered::<Entity, With<Marker>>().single(world)?;
    world.entity_mut(camera).insert(RenderTarget::from(image.clone()));
    Ok(image)
}
