//! Files on a disk, and a thread to write them on.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};

use atomic_write_file::AtomicWriteFile;

/// The longest chain of symbolic links that is followed, so that a loop cannot hang the game.
const MAX_LINKS: usize = 40;
/// The number of jobs that can be waiting. Adding one more blocks until there is room.
const QUEUE_CAPACITY: usize = 16;

/// Runs jobs in order on a thread of its own, since a sync can take several frames.
#[derive(Clone)]
pub struct JobQueue(SyncSender<Box<dyn FnOnce() + Send>>);

impl JobQueue {
    /// Starts the thread, which ends when every clone of the queue has been dropped.
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Box<dyn FnOnce() + Send>>(QUEUE_CAPACITY);
        std::thread::spawn(move || jobs.iter().for_each(|job| job()));
        Self(sender)
    }

    /// Queues a job. Returns false once a panic has ended the thread.
    pub fn add(&self, job: impl FnOnce() + Send + 'static) -> bool {
        self.0.send(Box::new(job)).is_ok()
    }
}

/// Whether there is a file or a folder at `path`.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Reads a file, but no more than its first `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The paths of everything directly inside `folder`. It is empty if the folder cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Deletes a file. If `path` is a symbolic link, it deletes the file that the link leads to.
pub fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(resolve_links(path))
}

/// Takes a name out of its folder. Unlike [`remove`], it leaves alone whatever a link leads to.
pub fn unlink(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

/// Says where the player can find a file that [`export`] wrote, in words for a notice.
pub fn export_location(path: &Path) -> String {
    path.display().to_string()
}

/// Exports a file for the player to take away. On a desktop, that is an ordinary [`write()`].
pub fn export(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)
}

/// The address of the game's page, which a link to a mission begins with. It is empty unless
/// `TIDEWELL_ADDRESS` was set when the game was built.
pub fn address() -> String {
    option_env!("TIDEWELL_ADDRESS").unwrap_or_default().to_owned()
}

/// Whether sound is allowed to play yet. On a desktop it always is.
pub fn can_be_heard() -> bool {
    true
}

/// What the path of a sound begins with, for the asset server.
pub const SOUND_SOURCE: &str = "";

/// The file that `path` leads to through any links, whether or not it is there yet.
fn resolve_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// Whether the file has more than one hard link.
#[cfg(unix)]
pub fn has_hard_links(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

/// Whether the file has more than one hard link. Only Unix is checked, so this is always false.
#[cfg(not(unix))]
pub fn has_hard_links(_: &Path) -> bool {
    false
}

/// Writes a file, and makes its folder if needed. The data is synced before it replaces the old
/// file, and the folder is synced after. A link is never what is replaced.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = resolve_links(path);
    if path.is_symlink() {
        return Err(io::Error::other("its links go round in a circle"));
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    if has_hard_links(&path) {
        // Replacing it would part it from its hard links. The last good copy covers a cut-off write.
        let mut file = std::fs::File::create(&path)?;
        return file.write_all(bytes).and_then(|()| file.sync_all());
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Locks the folder against other copies of the game until the returned file is dropped. Returns
/// `None` where there can be no lock: then the save itself will say why, or will do without.
pub fn lock_folder(folder: &Path) -> Option<File> {
    std::fs::create_dir_all(folder).ok()?;
    let file =
        File::options().append(true).read(true).create(true).open(folder.join("lock")).ok()?;
    file.lock().ok().map(|()| file)
}
