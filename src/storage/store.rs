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
    pub fn load<T: Format>(&self) -> (T, Vec<String>) {
        self.folder().map(kept::open).unwrap_or_default()
    }

    pub fn save<T: Format + Send + 'static>(&self, value: T) {
        self.queue(move |folder| kept::save(folder, &value));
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
