//! A file that must never be lost: written whole or not at all, with a last good copy beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::content::{FileError, decode, read_bytes};

/// Why a file cannot be used.
pub enum Fault {
    /// It is set aside, and the last good copy takes its place.
    Damaged(FileError),
    /// It is from a newer version, too large or unreadable, and is left exactly as it is.
    Untouchable(FileError),
}

impl Fault {
    pub fn newer(name: &str, version: i64) -> Self {
        let cause = format!("is format version {version}, and needs a newer Tidewell");
        Self::Untouchable(FileError::new(name, cause))
    }
}

pub trait Format: Default {
    const FILE: &str;

    /// The value, and a notice for each part of it that had to be left out. `name` is for messages.
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), Fault>;

    /// The text to store. `old` is what the file holds now, which parses.
    fn render(&self, old: Option<&str>) -> io::Result<String>;
}

struct Loaded<T> {
    value: T,
    text: String,
    problems: Vec<FileError>,
}

fn load<T: Format>(path: &Path) -> Option<Result<Loaded<T>, Fault>> {
    let name = path.display().to_string();
    path.exists().then(|| {
        let bytes = read_bytes(path).map_err(Fault::Untouchable)?;
        let text = decode(&name, &bytes).map_err(Fault::Damaged)?;
        let (value, problems) = T::parse(&name, &text)?;
        Ok(Loaded { value, text, problems })
    })
}

fn last_good(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// It is synced before it replaces the old file, and the folder is synced after.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Copies a damaged file to a name that is not taken, and only then replaces it.
fn set_aside(path: &Path, replacement: Option<&str>) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u32| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    write(&aside, &std::fs::read(path)?)?;
    match replacement {
        Some(text) => write(path, text.as_bytes())?,
        None => std::fs::remove_file(path)?,
    }
    Ok(aside)
}

/// The best that can be had of the file in `folder`, and what the player should be told.
pub fn open<T: Format>(folder: &Path) -> (T, Vec<String>) {
    let path = folder.join(T::FILE);
    let backup = load::<T>(&last_good(&path)).and_then(Result::ok);
    let using = if backup.is_some() { "its last good copy" } else { "the defaults" };
    let notice = match load::<T>(&path) {
        None => return (T::default(), Vec::new()),
        Some(Ok(Loaded { value, text, problems })) => {
            if backup.is_none_or(|backup| backup.text != text) {
                // Nothing is lost if this fails, and the next save will say why.
                write(&last_good(&path), text.as_bytes()).ok();
            }
            return (value, problems.iter().map(ToString::to_string).collect());
        }
        Some(Err(Fault::Untouchable(error))) => {
            format!("{error}. It is left untouched, and the game is using {using}.")
        }
        Some(Err(Fault::Damaged(error))) => {
            let fate = match set_aside(&path, backup.as_ref().map(|backup| backup.text.as_str())) {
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

/// The file is read again first, since it may have been edited or damaged while the game ran.
pub fn save<T: Format>(folder: &Path, value: &T) -> Result<(), String> {
    let path = folder.join(T::FILE);
    let failed = |cause: io::Error| format!("{} could not be saved: {cause}.", path.display());
    let old = match load::<T>(&path) {
        None => None,
        Some(Ok(loaded)) => Some(loaded.text),
        Some(Err(Fault::Damaged(_))) => set_aside(&path, None).map(|_| None).map_err(failed)?,
        Some(Err(Fault::Untouchable(error))) => {
            return Err(format!("{error}. Changes are not being saved."));
        }
    };
    let text = value.render(old.as_deref()).map_err(failed)?;
    std::fs::create_dir_all(folder).map_err(failed)?;
    [&path, &last_good(&path)]
        .iter()
        .try_for_each(|path| write(path, text.as_bytes()))
        .map_err(failed)
}
