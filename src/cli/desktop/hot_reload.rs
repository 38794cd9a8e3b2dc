//! With `--assets`, Bevy reloads art, sound and shaders by itself. This covers the rest: the data
//! files, which the game reads without Bevy, and the effects' shaders, which are compiled in.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use tidewell_content::AssetFiles;
use tidewell_effects::shaders;
use tidewell_game::flow;

/// Stands for a data file, only so that Bevy watches it.
#[derive(Asset, TypePath, Default)]
struct DataFile;

impl AssetLoader for DataFile {
    type Asset = Self;
    type Settings = ();
    type Error = std::convert::Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Self::Error> {
        Ok(Self)
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

/// Handles that keep files loaded, so that Bevy reports when they change.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct WatchedFiles {
    _data: Vec<Handle<DataFile>>,
    /// Each file, and the built-in shader that it replaces.
    shaders: Vec<(Handle<Shader>, Handle<Shader>)>,
}

/// Makes `app` reload the data files and the effects' shaders when they are saved.
pub fn watch(app: &mut App, files: &AssetFiles) {
    app.init_asset::<DataFile>().init_asset_loader::<DataFile>();
    let server = app.world().resource::<AssetServer>();
    let watched = WatchedFiles {
        _data: ["data", "missions"]
            .into_iter()
            .flat_map(|folder| AssetFiles::built_in_under(folder, "ron"))
            .map(|(_, path)| server.load(path))
            .collect(),
        shaders: shaders::ALL
            .into_iter()
            .filter(|shader| files.replacement(shader.path).is_some())
            .map(|shader| (server.load(shader.path), shader.handle))
            .collect(),
    };
    app.insert_resource(watched).add_systems(PreUpdate, (reload_data, replace_shaders));
}

fn reload_data(mut commands: Commands, mut events: MessageReader<AssetEvent<DataFile>>) {
    if events.read().filter(|event| matches!(event, AssetEvent::Modified { .. })).count() > 0 {
        commands.queue(flow::reload);
    }
}

fn replace_shaders(
    watched: Res<WatchedFiles>,
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
) -> Result {
    for event in events.read() {
        for (file, built_in) in
            watched.shaders.iter().filter(|(file, _)| event.is_loaded_with_dependencies(file))
        {
            if let Some(shader) = shaders.get(file).cloned() {
                shaders.insert(built_in, shader)?;
            }
        }
    }
    Ok(())
}
