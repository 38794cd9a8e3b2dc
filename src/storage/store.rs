//! The data folder. It is written on a thread of its own, since a sync can take several frames.

use std::path::{Path, PathBuf};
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
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Job>(QUEUE);
        let store = Self { open: Some((folder.to_owned(), sender)), failures: default() };
        let (folder, failures) = (folder.to_owned(), store.failures.clone());
        std::thread::spawn(move || {
            for failure in jobs.iter().filter_map(|job| job(&folder).err()) {
                failures.lock().iter_mut().for_each(|failures| failures.push(failure.clone()));
            }
        });
        store
    }

    pub fn folder(&self) -> Option<&Path> {
        self.open.as_ref().map(|(folder, _)| folder.as_path())
    }

    /// The value, and what the player should be told about its file.
    pub fn load<T: Format>(&self, file: &str) -> (T, Vec<String>) {
        self.flush();
        self.folder().map(|folder| kept::open(folder.join(file))).unwrap_or_default()
    }

    /// Makes `change` to whatever the file holds when its turn comes.
    pub fn update<T: Format>(&self, file: &str, change: impl FnOnce(&mut T) + Send + 'static) {
        let file = file.to_owned();
        self.queue(move |folder| kept::update(folder.join(file), change));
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
            jobs.send(Box::new(job)).expect("the thread runs for as long as there is a store");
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

    pub fn take_failures(&self) -> Vec<String> {
        self.failures.lock().map(|mut failures| std::mem::take(&mut *failures)).unwrap_or_default()
    }
}
