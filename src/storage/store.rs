//! The data folder. It is written on a thread of its own, since a sync can take several frames.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use super::save_file::{self, Format, Merge};

/// Saves that may wait their turn before the game waits for them.
const QUEUE: usize = 16;

type Job = Box<dyn FnOnce(&Path) -> Result<(), String> + Send>;
/// Changes the file at a path, and may be run again.
type Save = Box<dyn Fn(PathBuf) -> Result<(), String> + Send>;

/// What this copy of the game last got into a file. A save that fails leaves it as it was, so the
/// next one covers both.
#[derive(Resource)]
pub struct LastSaved<T: Merge>(Arc<Mutex<T>>);

impl<T: Merge> LastSaved<T> {
    pub fn get(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl<T: Merge + Resource> FromWorld for LastSaved<T> {
    fn from_world(world: &mut World) -> Self {
        Self(Arc::new(Mutex::new(world.resource::<T>().clone())))
    }
}

/// With no folder it gives defaults and writes nothing.
#[derive(Resource, Clone, Default)]
pub struct Store {
    open: Option<(PathBuf, SyncSender<Job>)>,
    failures: Arc<Mutex<Vec<String>>>,
    /// By file, the latest save if that failed.
    unsaved: Arc<Mutex<BTreeMap<String, Save>>>,
    read_only: bool,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        let (sender, jobs) = mpsc::sync_channel::<Job>(QUEUE);
        let store = Self { open: Some((folder.to_owned(), sender)), ..default() };
        let (folder, failures) = (folder.to_owned(), store.failures.clone());
        std::thread::spawn(move || {
            for failure in jobs.iter().filter_map(|job| job(&folder).err()) {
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
        save_file::open(folder.join(file))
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
        let save = move |path| {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            save_file::update(path, |stored: &mut T| stored.take_changes(&now, &last))?;
            last.clone_from(&now);
            Ok(())
        };
        if !self.read_only {
            self.attempt(file.to_owned(), Box::new(save));
        }
    }

    fn attempt(&self, file: String, save: Save) {
        let unsaved = self.unsaved.clone();
        self.queue(move |folder| {
            let _turn = take_turn(folder);
            let outcome = save(folder.join(&file));
            if let Ok(mut unsaved) = unsaved.lock() {
                match outcome {
                    Ok(()) => unsaved.remove(&file),
                    Err(_) => unsaved.insert(file, save),
                };
            }
            outcome
        });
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
        // Only a panic ends the thread.
        if self.open.as_ref().is_some_and(|(_, jobs)| jobs.send(Box::new(job)).is_err())
            && let Ok(mut failures) = self.failures.lock()
        {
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
                career
                    .missions
                    .entry(crate::content::StableId::new(&win.to_string()))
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
        let add_one = |career: &mut Career| career.expedition_best += 1;
        let blocks = [names[0], names[1]].map(|name| folder.path().join(name));
        blocks.iter().for_each(|block| std::fs::create_dir(block).unwrap());
        names.iter().for_each(|name| store.update(name, add_one));
        store.flush();
        blocks.iter().for_each(|block| std::fs::remove_dir(block).unwrap());
        store.update("mended", add_one);
        store.finish();
        assert_eq!(names.map(|name| store.load::<Career>(name).0.expedition_best), [1; 3]);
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
