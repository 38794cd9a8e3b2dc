//! All of a player's saves in one file, for moving between machines and browsers. It holds the text
//! of each file as the data folder has it.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};
use tidewell_content::{
    Catalog, FileError, SIZE_LIMIT, decode, read_bytes, read_text, within_limit,
};

use super::file_kind::FileKind;
use super::own_missions::MISSIONS;
use super::replay::Replay;
use super::save_file::{self, Format, LoadError};
use super::{Career, LastSaved, MissionPlace, Settings, Store};

/// The newest format that this build reads.
const VERSION: i64 = 1;

/// An export as it is written in its file.
#[derive(Serialize, Deserialize)]
struct Packed {
    /// The text of each file, by its path in the data folder.
    files: BTreeMap<String, String>,
}

/// Saves that have been read and checked, and not yet taken in.
#[derive(Default)]
pub struct Bundle {
    settings: Option<Settings>,
    career: Option<Career>,
    best_runs: Vec<(String, Replay)>,
    missions: Vec<(String, String)>,
    /// What has to be left out.
    pub problems: Vec<FileError>,
}

/// What came of an import.
pub struct ImportReport {
    /// What was set aside or left as it was, in words for the player.
    pub remarks: Vec<String>,
    /// What could not be stored. If there is any, the import is not whole.
    pub failures: Vec<String>,
}

/// The most bytes that a file in this `folder` of the saves may have.
fn limit_in(folder: &str) -> u64 {
    if folder == Replay::BEST_FOLDER { Replay::SIZE_LIMIT } else { SIZE_LIMIT }
}

impl Bundle {
    /// The largest export that is written or read, in bytes.
    pub const SIZE_LIMIT: u64 = 16_000_000;

    /// The text of a file that holds all the saves. It takes the settings and the career from the
    /// caller and not from the folder, since saving them may have failed.
    pub fn export(store: &Store, settings: &Settings, career: &Career) -> io::Result<String> {
        fn as_stored<T: Format>(
            store: &Store,
            file: &str,
            value: &T,
        ) -> io::Result<(String, String)> {
            let old = store.folder().and_then(|folder| read_text(&folder.join(file)).ok());
            let old = old.filter(|text| T::parse(file, text).is_ok());
            Ok((file.to_owned(), value.render(old.as_deref())?))
        }
        store.flush();
        let mut files = BTreeMap::from([
            as_stored(store, Settings::FILE, settings)?,
            as_stored(store, Career::FILE, career)?,
        ]);
        for (folder, extension) in [(Replay::BEST_FOLDER, "toml"), (MISSIONS, "ron")] {
            for path in store.files_in(folder, extension) {
                let name = path.file_name().unwrap_or_default().display();
                let text = read_bytes(&path, limit_in(folder))
                    .and_then(|it| decode(&path.display().to_string(), &it));
                files.insert(format!("{folder}/{name}"), text.map_err(io::Error::other)?);
            }
        }
        let text = save_file::render_whole(&Packed { files }, VERSION)?;
        match text.len() as u64 > Self::SIZE_LIMIT {
            true => Err(io::Error::other("the saves come to more than the limit of 16 MB")),
            false => Ok(text),
        }
    }

    /// Reads what [`Self::export`] wrote, or a lone settings or progress file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        within_limit(name, bytes, Self::SIZE_LIMIT)?;
        let text = decode(name, bytes)?;
        let files = match FileKind::of(&text) {
            FileKind::Export => {
                let packed = save_file::version(name, &text, VERSION)
                    .and_then(|_| save_file::parse_whole::<Packed>(name, &text));
                packed.map_err(LoadError::into_error)?.files
            }
            FileKind::Progress => BTreeMap::from([(Career::FILE.to_owned(), text)]),
            FileKind::Settings if Settings::recognises(&text) => {
                BTreeMap::from([(Settings::FILE.to_owned(), text)])
            }
            FileKind::Settings | FileKind::Replay => {
                return Err(FileError::new(name, "is not a file of Tidewell's saves or settings"));
            }
        };
        let mut bundle = Self::default();
        files.into_iter().try_for_each(|(file, text)| bundle.add(file, text))?;
        Ok(bundle)
    }

    fn add(&mut self, file: String, text: String) -> Result<(), FileError> {
        within_limit(&file, text.as_bytes(), limit_in(file.split('/').next().unwrap_or_default()))?;
        let is_plain = |name: &str| {
            name.ends_with(".toml")
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
        };
        match file.split_once('/') {
            None if file == Settings::FILE => self.settings = Some(self.read(&file, &text)?),
            None if file == Career::FILE => self.career = Some(self.read(&file, &text)?),
            Some((MISSIONS, name)) => self.missions.push((name.to_owned(), text)),
            Some((Replay::BEST_FOLDER, name)) if is_plain(name) => match self.read(&file, &text) {
                Ok(replay) => self.best_runs.push((file, replay)),
                Err(problem) => self.problems.push(problem),
            },
            _ => self.problems.push(FileError::new(file, "is not a kind of save, and is left out")),
        }
        Ok(())
    }

    fn read<T: Format>(&mut self, file: &str, text: &str) -> Result<T, FileError> {
        let (value, problems) = T::parse(file, text).map_err(LoadError::into_error)?;
        self.problems.extend(problems);
        Ok(value)
    }

    /// Adds all of it to `settings`, `career` and the data folder, and waits until that is stored.
    ///
    /// What matters most is stored first, since there may not be room for everything.
    pub fn import(
        self,
        store: &Store,
        catalog: &Catalog,
        settings: &mut Settings,
        career: &mut Career,
    ) -> ImportReport {
        let mut remarks = Vec::new();
        if let Some(theirs) = self.career {
            let before = LastSaved::new(career.clone());
            remarks = career.import(theirs, catalog);
            store.save_changes(Career::FILE, career.clone(), &before);
        }
        if let Some(theirs) = self.settings {
            let before = settings.clone();
            settings.import(theirs);
            if before != *settings
                && before != Settings::default()
                && let Some(copy) = store.keep_copy(Settings::FILE)
            {
                remarks.push(format!("Your earlier settings are kept as {copy}."));
            }
            store.save_changes(Settings::FILE, settings.clone(), &LastSaved::new(before));
        }
        for (name, text) in self.missions {
            match store.place_for_mission(&name, &text) {
                Some(MissionPlace::Free(path)) => store.write_mission(&path, &text),
                Some(MissionPlace::Taken { spare, .. }) => {
                    store.write_mission(&spare, &text);
                    let spare = spare.file_name().unwrap_or_default().display();
                    remarks.push(format!(
                        "You have another mission of that name, so this one is {spare}."
                    ));
                }
                Some(MissionPlace::Kept(_)) | None => {}
            }
        }
        for (file, replay) in self.best_runs {
            store.keep_best(&file, || replay);
        }
        store.flush();
        ImportReport { remarks, failures: store.take_failures() }
    }
}
