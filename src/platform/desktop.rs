//! Files on a disk, and a thread to write them on.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};

use atomic_write_file::AtomicWriteFile;

const MOST_LINKS: usize = 40;
/// Jobs that may wait their turn before the game waits for them.
const QUEUE: usize = 16;

/// Runs jobs in order on a thread of its own, since a sync can take several frames.
#[derive(Clone)]
pub struct JobQueue(SyncSender<Box<dyn FnOnce() + Send>>);

impl JobQueue {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Box<dyn FnOnce() + Send>>(QUEUE);
        std::thread::spawn(move || jobs.iter().for_each(|job| job()));
        Self(sender)
    }

    /// False once a panic has ended the thread.
    pub fn add(&self, job: impl FnOnce() + Send + 'static) -> bool {
        self.0.send(Box::new(job)).is_ok()
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// No more than the first `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

pub fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(through_links(path))
}

/// Takes a name out of its folder. Unlike [`remove`], it leaves alone whatever a link leads to.
pub fn unlink(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

/// Where a file that is for the player to take away can be found, in words for them.
pub fn place_of_gift(path: &Path) -> String {
    path.display().to_string()
}

/// Hands over a file that is for the player to take away.
pub fn give(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)
}

pub fn can_be_heard() -> bool {
    true
}

/// What the path of a sound begins with, for the asset server.
pub const SOUND_SOURCE: &str = "";

/// The file that `path` leads to through any links, whether or not it is there yet.
fn through_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

#[cfg(unix)]
pub fn has_other_names(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
pub fn has_other_names(_: &Path) -> bool {
    false
}

/// It is synced before it replaces the old file, and the folder is synced after. A link is never
/// what is replaced.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = through_links(path);
    if path.is_symlink() {
        return Err(io::Error::other("its links go round in a circle"));
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    if has_other_names(&path) {
        // Replacing it would part it from its hard links. The last good copy covers a cut-off write.
        let mut file = std::fs::File::create(&path)?;
        return file.write_all(bytes).and_then(|()| file.sync_all());
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Keeps other copies of the game out of the folder until it is dropped. Where there can be no
/// lock, the save itself will say why, or will do without.
pub fn take_turn(folder: &Path) -> Option<File> {
    std::fs::create_dir_all(folder).ok()?;
    let file =
        File::options().append(true).read(true).create(true).open(folder.join("lock")).ok()?;
    file.lock().ok().map(|()| file)
}
