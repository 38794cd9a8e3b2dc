//! The data folder. It is written on a thread of its own, since a sync can take several frames.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::kept::{self, Format};

/// Saves that may wait their turn before the game waits for them.
const QUEUE: usize = 16;

type Job = Box<dyn FnOnce(&Path) -> Result<(), String> + Send>;

/// With no folder it gives defaults and writes nothing.
#[derive(Resource, Clone, Default)]
pub struct Store {
    open: Option<(PathBuf, SyncSender<Job>)>,
    failures: Arc<Mutex<Vec<String>>>,
    has_failed: Arc<AtomicBool>,
    read_only: bool,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Job>(QUEUE);
        let store = Self { open: Some((folder.to_owned(), sender)), ..default() };
        let (folder, failures, has_failed) =
            (folder.to_owned(), store.failures.clone(), store.has_failed.clone());
        std::thread::spawn(move || {
            for failure in jobs.iter().filter_map(|job| job(&folder).err()) {
                has_failed.store(true, Ordering::Relaxed);
                failures.lock().iter_mut().for_each(|failures| failures.push(failure.clone()));
            }
        });
        store
    }

    /// It gives what the folder holds, and saves nothing.
    pub fn read_only(self) -> Self {
        Self { read_only: true, ..self }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.open.as_ref().map(|(folder, _)| folder.as_path())
    }

    /// The value, and what the player should be told about its file.
    pub fn load<T: Format>(&self, file: &str) -> (T, Vec<String>) {
        self.flush();
        let Some(folder) = self.folder() else { return default() };
        let _turn = folder.join(file).exists().then(|| take_turn(folder));
        kept::open(folder.join(file))
    }

    /// Makes `change` to whatever the file holds when its turn comes.
    pub fn update<T: Format>(&self, file: &str, change: impl FnOnce(&mut T) + Send + 'static) {
        let file = file.to_owned();
        if !self.read_only {
            self.queue(move |folder| {
                let _turn = take_turn(folder);
                kept::update(folder.join(file), change)
            });
        }
    }

    /// The player's own mission files, by name.
    pub fn missions(&self) -> Vec<PathBuf> {
        let folder = self.folder().and_then(|folder| folder.join("missions").read_dir().ok());
        let paths = folder.into_iter().flatten().flatten().map(|entry| entry.path());
        let is_ron =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
        let mut missions: Vec<_> = paths.filter(is_ron).collect();
        missions.sort();
        missions
    }

    /// Runs `job` on the folder, after every save so far. What it fails with is told to the player.
    pub fn queue(&self, job: impl FnOnce(&Path) -> Result<(), String> + Send + 'static) {
        if let Some((_, jobs)) = &self.open {
            // Only a panic ends the thread, and that has been reported already.
            jobs.send(Box::new(job)).ok();
        }
    }

    /// Waits until all that has been saved is on the disk.
    pub fn flush(&self) {
        let (held, released) = mpsc::channel::<()>();
        self.queue(move |_| {
            drop(held);
            Ok(())
        });
        released.recv().ok();
    }

    /// Whether any save has ever failed, so that one more try at the end is worth making.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    pub fn take_failures(&self) -> Vec<String> {
        self.failures.lock().map(|mut failures| std::mem::take(&mut *failures)).unwrap_or_default()
    }
}

/// Keeps other copies of the game out of the folder until it is dropped. Where there can be no
/// lock, the save itself will say why, or will do without.
fn take_turn(folder: &Path) -> Option<File> {
    std::fs::create_dir_all(folder).ok()?;
    let file =
        File::options().append(true).read(true).create(true).open(folder.join("lock")).ok()?;
    file.lock().ok().map(|()| file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Career;

    #[test]
    fn two_copies_saving_at_once_lose_nothing_of_each_others() {
        let folder = tempfile::tempdir().unwrap();
        let copies = [Store::at(folder.path()), Store::at(folder.path())];
        for win in 0..60 {
            copies[win % 2].update(Career::FILE, move |career: &mut Career| {
                career.missions.entry(win.to_string()).or_default().won = true;
            });
        }
        copies[1].flush();
        let (career, notices) = copies[0].load::<Career>(Career::FILE);
        assert_eq!((career.missions.len(), notices), (60, vec![]));
    }
}
