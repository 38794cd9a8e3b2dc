//! The data folder.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use bevy::prelude::*;
use tidewell_platform::{self as platform, JobQueue, lock_folder};

use super::save_file::{self, Format, Merge, unsaved};

/// Changes the file at a path, and may be run again.
type Save = Box<dyn Fn(PathBuf) -> Result<(), String> + Send>;

/// What this copy of the game last got into a file. A save that fails leaves it as it was, so the
/// next one covers both.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct LastSaved<T: Merge>(Arc<Mutex<T>>);

impl<T: Merge> LastSaved<T> {
    /// Starts from `value`, which the file is taken to hold.
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    /// A copy of the value that was last saved.
    pub fn get(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl<T: Merge + Resource> FromWorld for LastSaved<T> {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource::<T>().clone())
    }
}

/// Reads and writes the files of the data folder. With no folder it gives defaults and writes
/// nothing.
#[derive(Resource, Clone, Default)]
pub struct Store {
    /// The folder, and the queue of jobs that write to it.
    open: Option<(PathBuf, JobQueue)>,
    failures: Arc<Mutex<Vec<String>>>,
    /// The latest save of each file, if that save failed.
    unsaved: Arc<Mutex<BTreeMap<String, Save>>>,
    read_only: bool,
}

impl Store {
    /// A store that keeps its files in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self { open: Some((folder.to_owned(), JobQueue::start())), ..default() }
    }

    /// Makes the store give what the folder holds, and save nothing.
    pub fn read_only(self) -> Self {
        Self { read_only: true, ..self }
    }

    /// Whether what is saved will be there at the next launch.
    pub fn is_persistent(&self) -> bool {
        self.open.is_some() && !self.read_only
    }

    /// The path of the data folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.open.as_ref().map(|(folder, _)| folder.as_path())
    }

    /// Whether the data folder has a file at this relative path.
    pub fn holds(&self, file: &str) -> bool {
        self.folder().is_some_and(|folder| platform::exists(&folder.join(file)))
    }

    /// Reads a file. Gives its value, and what the player should be told about the file.
    pub fn load<T: Format>(&self, file: &str) -> (T, Vec<String>) {
        self.flush();
        let Some(folder) = self.folder() else { return default() };
        let _turn = self.holds(file).then(|| lock_folder(folder));
        save_file::open(folder.join(file))
    }

    /// Adds to `value` whatever a person or another copy of the game has saved since this copy last
    /// did. Gives what the player should be told about the file.
    pub fn catch_up<T: Merge>(
        &self,
        file: &str,
        value: &mut T,
        last: &LastSaved<T>,
    ) -> Vec<String> {
        self.flush();
        if !self.holds(file) {
            return Vec::new();
        }
        let (stored, notices) = self.load::<T>(file);
        let mut last = last.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut merged = stored.clone();
        merged.take_changes(value, &last);
        *value = merged;
        *last = stored;
        notices
    }

    /// Makes `change` to whatever the file holds when its turn comes. It must also cover any
    /// earlier change to that file, which may have failed.
    pub fn update<T: Format>(&self, file: &str, change: impl Fn(&mut T) + Send + 'static) {
        if !self.read_only {
            self.attempt(file.to_owned(), Box::new(move |path| save_file::update(path, &change)));
        }
    }

    /// Writes what has changed since this copy of the game last saved the file, or else loaded it.
    pub fn save_changes<T: Merge>(&self, file: &str, now: T, last: &LastSaved<T>) {
        let last = last.0.clone();
        let save = move |path: PathBuf| {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            // A browser can clear its storage while the game runs, and then all of it is a change.
            if !platform::exists(&path) {
                *last = T::default();
            }
            save_file::update(path, |stored: &mut T| stored.take_changes(&now, &last))?;
            last.clone_from(&now);
            Ok(())
        };
        if !self.read_only {
            self.attempt(file.to_owned(), Box::new(save));
        }
    }

    fn attempt(&self, file: String, save: Save) {
        let latest = self.unsaved.clone();
        self.queue(move |folder| {
            let _turn = lock_folder(folder);
            let outcome = save(folder.join(&file));
            if let Ok(mut unsaved) = latest.lock() {
                match outcome {
                    Ok(()) => unsaved.remove(&file),
                    Err(_) => unsaved.insert(file, save),
                };
            }
            outcome
        });
    }

    /// Returns the sorted paths in the store's `folder` that have `extension`, in any case. It is
    /// empty if the store has no folder.
    pub(super) fn files_in(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let mut paths = self.folder().map_or(Vec::new(), |it| platform::list(&it.join(folder)));
        paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)));
        paths.sort();
        paths
    }

    /// Copies a file to a spare name beside it, and gives that name.
    pub(super) fn keep_copy(&self, file: &str) -> Option<String> {
        self.flush();
        let copy = save_file::set_aside(&self.folder()?.join(file), "old").ok()?;
        Some(copy.file_name()?.display().to_string())
    }

    /// Makes a file for the player to take away, and says where it will be.
    pub fn export(
        &self,
        file: &str,
        make: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) -> Option<String> {
        let path = self.folder()?.join(file);
        let place = platform::export_location(&path);
        self.queue(move |_| {
            make()
                .and_then(|bytes| platform::export(&path, &bytes))
                .map_err(|it| unsaved(&path, it))
        });
        Some(place)
    }

    /// Runs `job` on the folder, after every save so far. What it fails with is told to the player.
    pub(super) fn queue(&self, job: impl FnOnce(&Path) -> Result<(), String> + Send + 'static) {
        let Some((folder, jobs)) = &self.open else { return };
        let (folder, failures) = (folder.clone(), self.failures.clone());
        let is_taken = jobs.add(move || {
            let failure = job(&folder).err();
            failures.lock().unwrap_or_else(PoisonError::into_inner).extend(failure);
        });
        if !is_taken && let Ok(mut failures) = self.failures.lock() {
            *failures = vec!["Saving has stopped working. Please restart the game.".to_owned()];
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

    /// For the end of a run: gives the saves that failed one more try, and waits for them all.
    pub fn finish(&self) {
        self.flush();
        let unsaved =
            self.unsaved.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default();
        unsaved.into_iter().for_each(|(file, save)| self.attempt(file, save));
        self.flush();
    }

    /// Takes the messages of the saves that have failed since the last call.
    pub fn take_failures(&self) -> Vec<String> {
        self.failures.lock().map(|mut failures| std::mem::take(&mut *failures)).unwrap_or_default()
    }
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
                career
                    .missions
                    .entry(tidewell_content::StableId::new(&win.to_string()))
                    .or_default()
                    .won = true;
            });
        }
        copies[1].flush();
        let (career, notices) = copies[0].load::<Career>(Career::FILE);
        assert_eq!((career.missions.len(), notices), (60, vec![]));
    }

    #[test]
    fn finishing_tries_again_only_the_files_whose_latest_save_failed() {
        let folder = tempfile::tempdir().unwrap();
        let (store, names) = (Store::at(folder.path()), ["failed", "mended", "sound"]);
        let add_one =
            |career: &mut Career| *career.expedition_bests.entry(default()).or_default() += 1;
        let blocks = [names[0], names[1]].map(|name| folder.path().join(name));
        blocks.iter().for_each(|block| std::fs::create_dir(block).unwrap());
        names.iter().for_each(|name| store.update(name, add_one));
        store.flush();
        blocks.iter().for_each(|block| std::fs::remove_dir(block).unwrap());
        store.update("mended", add_one);
        store.finish();
        assert_eq!(
            names.map(|name| store.load::<Career>(name).0.best_expedition(&default())),
            [1; 3]
        );
    }

    #[test]
    fn the_player_is_told_when_saving_has_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        store.queue(|_| panic!("on purpose"));
        store.flush();
        store.update(Career::FILE, |_: &mut Career| {});
        assert!(store.take_failures()[0].contains("Saving has stopped"));
    }
}
