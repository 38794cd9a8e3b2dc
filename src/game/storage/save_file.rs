//! A file that must never be lost: written whole or not at all, with a last good copy beside it.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tidewell_content::{FileError, decode, read_bytes};
use tidewell_platform::{self as platform, exists, has_hard_links, remove, write};

/// Why a file cannot be used.
pub enum LoadError {
    /// It is set aside, and the last good copy takes its place.
    Damaged(FileError),
    /// It is from a newer version, too large or unreadable, and is left exactly as it is.
    Untouchable(FileError),
}

impl LoadError {
    /// Returns the underlying error, whether the file was damaged or untouchable.
    pub fn into_error(self) -> FileError {
        let (Self::Damaged(error) | Self::Untouchable(error)) = self;
        error
    }

    /// Returns the error for a file that is damaged because it lacks its `END` marker.
    pub fn cut_off(name: &str) -> Self {
        Self::Damaged(FileError::new(name, format!("is cut off: it has no {END}")))
    }

    /// Returns the error for a file in a newer format than this game's, which marks it as
    /// untouchable.
    pub fn newer(name: &str, version: i64) -> Self {
        let cause = format!("is format version {version}, and needs a newer Tidewell");
        Self::Untouchable(FileError::new(name, cause))
    }
}

/// A value that is stored as the text of one file.
pub trait Format: Default {
    /// The most bytes that its file may have.
    const SIZE_LIMIT: u64 = tidewell_content::SIZE_LIMIT;
    /// Whether a last good copy is kept beside its file.
    const HAS_COPY: bool = true;

    /// The value, and a notice for each part of it that had to be left out. `name` is for messages.
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), LoadError>;

    /// The text to store. `old` is what the file holds now, which parses.
    fn render(&self, old: Option<&str>) -> io::Result<String>;
}

/// The last line of a file that only the game writes. TOML that is cut off at the end of a line
/// still parses, but lacks this.
pub const END: &str = "[end]";

/// The version and the end marker of a file that only the game writes.
#[derive(Deserialize)]
struct FileFrame {
    version: i64,
    end: Option<toml::Table>,
}

/// The format version of a file that [`render_whole`] wrote, if it is whole and no newer than
/// `newest`.
pub fn version(name: &str, text: &str, newest: i64) -> Result<i64, LoadError> {
    match parse_whole(name, text)? {
        FileFrame { version, .. } if version > newest => Err(LoadError::newer(name, version)),
        FileFrame { end: None, .. } => Err(LoadError::cut_off(name)),
        FileFrame { version, .. } => Ok(version),
    }
}

/// Parses all of `text` as TOML. Any error marks the file as damaged, and says where.
pub fn parse_whole<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, LoadError> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        LoadError::Damaged(FileError::new(name, error.message()).at_offset(text, offset))
    })
}

/// Writes `value` as TOML text, between a `version` line and the `END` marker.
pub fn render_whole(value: &impl Serialize, version: i64) -> io::Result<String> {
    let body = toml::to_string(value).map_err(io::Error::other)?;
    Ok(format!("version = {version}\n\n{body}\n{END}\n"))
}

/// A file that has been parsed, with its text and its problems.
struct Loaded<T> {
    value: T,
    text: String,
    problems: Vec<FileError>,
}

fn load<T: Format>(path: &Path) -> Option<Result<Loaded<T>, LoadError>> {
    let name = path.display().to_string();
    exists(path).then(|| {
        let bytes = read_bytes(path, T::SIZE_LIMIT).map_err(LoadError::Untouchable)?;
        let text = decode(&name, &bytes).map_err(LoadError::Damaged)?;
        let (value, problems) = T::parse(&name, &text)?;
        Ok(Loaded { value, text, problems })
    })
}

fn last_good(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Copies a file to a name that is not taken.
pub fn set_aside(path: &Path, why: &str) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u32| path.with_added_extension(format!("{why}-{number}")));
    let aside = names.find(|name| !exists(name)).ok_or(io::ErrorKind::AlreadyExists)?;
    write(&aside, &platform::read(path, u64::MAX)?)?;
    Ok(aside)
}

/// Stores `text` as it is. Anything else that had that name is set aside.
pub fn put(path: &Path, text: &str) -> io::Result<()> {
    if platform::read(path, u64::MAX).is_ok_and(|old| old != text.as_bytes()) {
        set_aside(path, "old")?;
    }
    write(path, text.as_bytes())
}

/// The best that can be had of a file, and what the player should be told.
pub fn open<T: Format>(path: PathBuf) -> (T, Vec<String>) {
    let backup = load::<T>(&last_good(&path)).and_then(Result::ok);
    let using = if backup.is_some() { "its last good copy" } else { "the defaults" };
    let backup_text = backup.as_ref().map_or("", |backup| &backup.text);
    // Such a file may still parse.
    let is_cut_off = |it: &Loaded<T>| {
        let breaks_off = it.text.is_empty() || !(it.problems.is_empty() || it.text.ends_with('\n'));
        breaks_off && backup_text.len() > it.text.len() && backup_text.starts_with(&it.text)
    };
    let loaded = match load::<T>(&path) {
        Some(Ok(it)) if is_cut_off(&it) => {
            Some(Err(LoadError::Damaged(FileError::new(path.display(), "is cut off"))))
        }
        other => other,
    };
    let notice = match loaded {
        None => {
            // Deleting a file starts afresh, but its copy is kept from the next save all the same.
            let old = last_good(&path);
            set_aside(&old, "old").and_then(|_| remove(&old)).ok();
            return (T::default(), Vec::new());
        }
        Some(Ok(Loaded { value, text, problems })) => {
            if T::HAS_COPY && backup_text != text {
                // Nothing is lost if this fails, and the next save will say why.
                write(&last_good(&path), text.as_bytes()).ok();
            }
            return (value, problems.iter().map(ToString::to_string).collect());
        }
        Some(Err(LoadError::Untouchable(error))) => {
            format!("{error}. It is left untouched, and the game is using {using}.")
        }
        Some(Err(LoadError::Damaged(error))) => {
            let replaced = set_aside(&path, "damaged").and_then(|aside| {
                match backup {
                    Some(_) => write(&path, backup_text.as_bytes())?,
                    None if has_hard_links(&path) => {
                        write(&path, T::default().render(None)?.as_bytes())?
                    }
                    None => remove(&path)?,
                }
                Ok(aside)
            });
            let fate = match replaced {
                Ok(aside) => {
                    format!("was set aside as {}", aside.file_name().unwrap_or_default().display())
                }
                Err(cause) => format!("could not be set aside ({cause})"),
            };
            format!("{error}. The damaged file {fate}, and the game is using {using}.")
        }
    };
    (backup.map(|backup| backup.value).unwrap_or_default(), vec![notice])
}

/// The notice for a file that could not be saved.
pub fn unsaved(path: &Path, cause: io::Error) -> String {
    format!("{} could not be saved: {cause}.", path.display())
}

/// Makes `change` to what the file holds now, since a person or another copy of the game may have
/// written it meanwhile.
pub fn update<T: Format>(path: PathBuf, change: impl FnOnce(&mut T)) -> Result<(), String> {
    let failed = |cause: io::Error| unsaved(&path, cause);
    let old = match load::<T>(&path) {
        None => None,
        Some(Ok(loaded)) => Some(loaded),
        Some(Err(LoadError::Damaged(_))) => {
            set_aside(&path, "damaged").map_err(failed)?;
            load(&last_good(&path)).and_then(Result::ok)
        }
        Some(Err(LoadError::Untouchable(error))) => {
            return Err(format!("{error}. Changes are not being saved."));
        }
    };
    let (mut value, old) = old.map_or((T::default(), None), |old| (old.value, Some(old.text)));
    change(&mut value);
    let text = value.render(old.as_deref()).map_err(failed)?;

    [&path, &last_good(&path)]
        .iter()
        .take(1 + usize::from(T::HAS_COPY))
        .try_for_each(|path| write(path, text.as_bytes()))
        .map_err(failed)
}

/// A file that two copies of the game, or a person, may change at once.
pub trait Merge: Format + Clone + Send + 'static {
    /// Takes from `now` only what differs from `before`.
    fn take_changes(&mut self, now: &Self, before: &Self);
}
