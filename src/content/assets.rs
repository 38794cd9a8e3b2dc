//! The game's own assets, and a folder that a modder lays over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use crate::FileError;
use crate::files::{decode, parse_ron, read_text};

/// The bytes of each asset, by its path under `assets`.
pub type BuiltInAssets = BTreeMap<&'static str, &'static [u8]>;

static BUILT_IN: OnceLock<BuiltInAssets> = OnceLock::new();

/// Registers the assets that are built into the program. Only the first call counts.
pub fn supply_assets(read: impl FnOnce() -> BuiltInAssets) {
    BUILT_IN.get_or_init(read);
}

/// The tests of each crate supply none, and so get those of the checkout.
fn built_in() -> &'static BuiltInAssets {
    BUILT_IN.get_or_init(assets_of_checkout)
}

/// Reads the `assets` folder of the checkout that this crate was built in.
///
/// # Panics
/// If that is gone.
pub fn assets_of_checkout() -> BuiltInAssets {
    const NO_CHECKOUT: &str = "the checkout's assets can be read";
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let (mut assets, mut folders) = (BuiltInAssets::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in root.join(&folder).read_dir().expect(NO_CHECKOUT).flatten() {
            let path = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_dir() {
                folders.push(path + "/");
            } else {
                assets.insert(path.leak(), std::fs::read(entry.path()).expect(NO_CHECKOUT).leak());
            }
        }
    }
    assets
}

/// Where the game's assets are read from.
#[derive(Clone, Debug, Default)]
pub enum AssetFiles {
    /// Those that come with the program.
    #[default]
    BuiltIn,
    /// The files in this folder, and the built-in ones for whatever it lacks.
    Overlay(PathBuf),
}

impl AssetFiles {
    /// Every built-in asset, with its path.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static [u8])> {
        built_in().iter().map(|(path, bytes)| (*path, *bytes))
    }

    /// The built-in assets of one type under `folder`: each one's name within it, and its path.
    pub fn built_in_under(folder: &str, extension: &str) -> impl Iterator<Item = (String, String)> {
        Self::built_in().filter_map(move |(path, _)| {
            let name = path.strip_prefix(folder)?.strip_suffix(extension)?.trim_matches(['/', '.']);
            Some((name.to_owned(), path.to_owned()))
        })
    }

    /// The overlay's own file for this asset, if it has one.
    pub fn replacement(&self, path: &str) -> Option<PathBuf> {
        let Self::Overlay(folder) = self else { return None };
        Some(folder.join(path)).filter(|file| file.exists())
    }

    /// Whether there is such an asset.
    pub fn contains(&self, path: &str) -> bool {
        built_in().contains_key(path) || self.replacement(path).is_some()
    }

    /// Reads an asset that is too large to be text.
    pub fn bytes(&self, path: &str) -> std::io::Result<Vec<u8>> {
        match self.replacement(path) {
            Some(file) => tidewell_platform::read(&file, u64::MAX),
            None => Ok(built_in().get(path).ok_or(std::io::ErrorKind::NotFound)?.to_vec()),
        }
    }

    /// Reads an asset that is text.
    pub fn text(&self, path: &str) -> Result<String, FileError> {
        match (self.replacement(path), built_in().get(path)) {
            (Some(file), _) => read_text(&file),
            (None, Some(bytes)) => decode(path, bytes),
            (None, None) => Err(FileError::new(path, "no such asset")),
        }
    }

    /// Reads a data file that holds a list. An empty list is an error.
    pub(crate) fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, FileError> {
        let list: Vec<T> = self.data(path)?;
        if list.is_empty() { Err(FileError::new(path, "lists nothing")) } else { Ok(list) }
    }

    /// An error in the data file at `path`, placed where that first quotes `name`.
    pub(crate) fn mistake(&self, path: &str, name: &str, cause: String) -> FileError {
        let text = self.text(path).unwrap_or_default();
        FileError::new(path, cause).at_offset(&text, text.find(&format!("{name:?}")).unwrap_or(0))
    }

    /// Reads the asset at `path` and parses it as RON.
    pub(crate) fn data<T: DeserializeOwned>(&self, path: &str) -> Result<T, FileError> {
        parse_ron(path, &self.text(path)?)
    }
}
