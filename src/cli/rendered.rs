//! The app that `play` and `capture` share: Bevy's renderer, reading the game's assets.

use bevy::app::PluginGroupBuilder;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetMetaCheck, AssetPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;

use super::{Failure, hot_reload};
use crate::GamePlugins;
use crate::content::AssetFiles;
use crate::flow::Launch;

/// `engine` is Bevy's default plugins, with or without a window.
pub fn app(launch: Launch, files: &AssetFiles, engine: PluginGroupBuilder) -> Result<App, Failure> {
    let mut app = App::new();
    let mut assets = AssetPlugin {
        meta_check: AssetMetaCheck::Never,
        watch_for_changes_override: Some(false),
        ..default()
    };
    match files {
        AssetFiles::Embedded => {
            let root = Dir::default();
            AssetFiles::embedded()
                .for_each(|file| root.insert_asset(file.path(), file.contents().to_vec()));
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
    ));
    if matches!(files, AssetFiles::Folder(_)) {
        app.add_plugins(hot_reload::plugin);
    }
    Ok(app)
}
