//! Reading text: the game's own assets, and files that players give it.

use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::FileError;
use crate::platform::{self, ASSETS};

/// No mission, script or settings file may be larger, in bytes.
const SIZE_LIMIT: u64 = 1_000_000;

/// Where the game's own assets come from.
#[derive(Clone, Debug, Default)]
pub enum AssetFiles {
    #[default]
    Embedded,
    Folder(PathBuf),
}

impl AssetFiles {
    /// Every built-in asset, with its path.
    pub fn embedded() -> impl Iterator<Item = (&'static str, &'static [u8])> {
        ASSETS.iter().map(|(path, bytes)| (*path, *bytes))
    }

    /// The built-in assets of one type under `folder`: each one's name within it, and its path.
    pub fn embedded_under(folder: &str, extension: &str) -> impl Iterator<Item = (String, String)> {
        Self::embedded().filter_map(move |(path, _)| {
            let name = path.strip_prefix(folder)?.strip_suffix(extension)?.trim_matches(['/', '.']);
            Some((name.to_owned(), path.to_owned()))
        })
    }

    pub fn contains(&self, path: &str) -> bool {
        match self {
            Self::Embedded => ASSETS.contains_key(path),
            Self::Folder(folder) => folder.join(path).exists(),
        }
    }

    /// For what is too large to be text.
    #[cfg(not(target_family = "wasm"))]
    pub fn bytes(&self, path: &str) -> std::io::Result<Vec<u8>> {
        match self {
            Self::Embedded => Ok(ASSETS.get(path).ok_or(std::io::ErrorKind::NotFound)?.to_vec()),
            Self::Folder(folder) => platform::read(&folder.join(path), u64::MAX),
        }
    }

    pub fn text(&self, path: &str) -> Result<String, FileError> {
        match self {
            Self::Embedded => match ASSETS.get(path) {
                Some(bytes) => decode(path, bytes),
                None => Err(FileError::new(path, "no such asset")),
            },
            Self::Folder(folder) => read_text(&folder.join(path)),
        }
    }

    /// A data file that lists things, of which the game needs at least one.
    pub(super) fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, FileError> {
        let list: Vec<T> = self.data(path)?;
        if list.is_empty() { Err(FileError::new(path, "lists nothing")) } else { Ok(list) }
    }

    /// For a file that a folder of assets may be older than.
    pub(super) fn data_or_built_in<T: DeserializeOwned>(&self, path: &str) -> Result<T, FileError> {
        if self.contains(path) { self } else { &Self::Embedded }.data(path)
    }

    pub(super) fn data<T: DeserializeOwned>(&self, path: &str) -> Result<T, FileError> {
        parse_ron(path, &self.text(path)?)
    }
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(&path.display().to_string(), &read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    let bytes = platform::read(path, SIZE_LIMIT + 1)
        .map_err(|error| FileError::new(&name, format!("cannot be read: {error}")))?;
    within_limit(&name, &bytes)?;
    Ok(bytes)
}

pub fn within_limit(name: &str, bytes: &[u8]) -> Result<(), FileError> {
    match bytes.len() as u64 > SIZE_LIMIT {
        true => Err(FileError::new(name, "is larger than the limit of 1 MB")),
        false => Ok(()),
    }
}

/// `name` is what a message calls the file.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, FileError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(offset) => {
            Err(FileError::new(name, "is not UTF-8 text; save it as UTF-8")
                .at_offset(&text, offset))
        }
        None => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub(super) fn parse_ron<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, FileError> {
    ron_options().from_str(text).map_err(|error| {
        let place = error.span.end;
        FileError::new(name, error.code).at_line(place.line).at_column(place.col)
    })
}
