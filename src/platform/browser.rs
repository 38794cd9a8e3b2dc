//! Files in the browser's storage, written at once.

use std::io;
use std::path::{Path, PathBuf};

use super::page;
pub use super::page::{address, can_be_heard};

/// What the path of a sound begins with, for the asset server.
pub const SOUND_SOURCE: &str = "site://";

/// Runs each job at once. A page has one thread, and its storage needs no other.
#[derive(Clone)]
pub struct JobQueue;

impl JobQueue {
    /// Makes the queue. No thread is started.
    pub fn start() -> Self {
        Self
    }

    /// Runs a job before it returns. The result is always true.
    pub fn add(&self, job: impl FnOnce() + Send + 'static) -> bool {
        job();
        true
    }
}

/// Whether the browser's storage has a file at `path`.
pub fn exists(path: &Path) -> bool {
    page::read_file(&path.to_string_lossy()).is_some()
}

/// Reads a stored file, but no more than its first `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let text = page::read_file(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    Ok(text.bytes().take(most.try_into().unwrap_or(usize::MAX)).collect())
}

/// The paths of the stored files that are directly inside `folder`.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let all = page::list_files().into_iter().map(PathBuf::from);
    all.filter(|path| path.parent() == Some(folder)).collect()
}

/// Deletes a stored file. It succeeds even if there is none.
pub fn remove(path: &Path) -> io::Result<()> {
    page::remove_file(&path.to_string_lossy());
    Ok(())
}

pub use remove as unlink;

/// Says where the player can find a file that [`export`] wrote, in words for a notice.
pub fn export_location(path: &Path) -> String {
    format!("{} to your downloads", path.file_name().unwrap_or_default().display())
}

/// Exports a file for the player to take away, as a download.
pub fn export(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Ok(())
}

/// Whether the file has more than one hard link. A browser has no links, so this is always false.
pub fn has_hard_links(_: &Path) -> bool {
    false
}

/// Stores a file. It fails if `bytes` is not UTF-8, or if the storage is full or forbidden.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = str::from_utf8(bytes).map_err(io::Error::other)?;
    page::write_file(&path.to_string_lossy(), text).map_or(Ok(()), |it| Err(io::Error::other(it)))
}

/// Takes no lock, because a browser needs none. A save reads, merges and writes without yielding,
/// and only the tab in use makes any.
pub fn lock_folder(_: &Path) -> Option<()> {
    None
}
