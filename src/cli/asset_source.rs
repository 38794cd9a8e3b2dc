//! Lets Bevy's asset server read the game's [`AssetFiles`].

use std::io::{self, ErrorKind};
use std::path::Path;

use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, Reader, VecReader,
};
use tidewell_content::AssetFiles;

/// Builds the asset source that reads `files`. An overlay's folder is watched, so that a file which
/// is saved there is loaded again.
pub fn asset_source(files: &AssetFiles) -> io::Result<AssetSourceBuilder> {
    let reader = FilesReader(files.clone());
    let new_reader = move || Box::new(reader.clone()) as _;
    Ok(match files {
        AssetFiles::BuiltIn => AssetSourceBuilder::new(new_reader),
        AssetFiles::Overlay(folder) => {
            let folder = folder.canonicalize()?.display().to_string();
            AssetSourceBuilder::platform_default(&folder, None).with_reader(new_reader)
        }
    })
}

/// An `AssetReader` that takes its bytes from the game's `AssetFiles`.
#[derive(Clone)]
struct FilesReader(AssetFiles);

/// The game loads files by name alone, so this has no folders and no `.meta` files.
impl AssetReader for FilesReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        match self.0.bytes(&parts.join("/")) {
            Ok(bytes) => Ok(VecReader::new(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(not_found(path)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(not_found(path))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(not_found(path))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

fn not_found(path: &Path) -> AssetReaderError {
    AssetReaderError::NotFound(path.to_owned())
}
