//! Files in the browser's storage, written at once.

use std::io;
use std::path::{Path, PathBuf};

use super::page;
pub use super::page::can_be_heard;

/// What the path of a sound begins with, for the asset server.
pub const SOUND_SOURCE: &str = "site://";

/// A page has one thread, and its storage needs no other.
#[derive(Clone)]
pub struct JobQueue;

impl JobQueue {
    pub fn start() -> Self {
        Self
    }

    pub fn add(&self, job: impl FnOnce() + Send + 'static) -> bool {
        job();
        true
    }
}

pub fn exists(path: &Path) -> bool {
    page::read_file(&path.to_string_lossy()).is_some()
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let text = page::read_file(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    Ok(text.bytes().take(most.try_into().unwrap_or(usize::MAX)).collect())
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let all = page::list_files().into_iter().map(PathBuf::from);
    all.filter(|path| path.parent() == Some(folder)).collect()
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::remove_file(&path.to_string_lossy());
    Ok(())
}

pub use remove as unlink;

pub fn place_of_gift(path: &Path) -> String {
    format!("{} to your downloads", path.file_name().unwrap_or_default().display())
}

pub fn give(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Ok(())
}

pub fn has_other_names(_: &Path) -> bool {
    false
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = str::from_utf8(bytes).map_err(io::Error::other)?;
    page::write_file(&path.to_string_lossy(), text).map_or(Ok(()), |it| Err(io::Error::other(it)))
}

/// A save reads, merges and writes without yielding, and only the tab in use makes any.
pub fn take_turn(_: &Path) -> Option<()> {
    None
}
