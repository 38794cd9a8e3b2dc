//! All of a player's saves in one file, for moving between machines and browsers. It holds the text
//! of each file as the data folder has it.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::save_file::{self, Fault, Format, Merge};
use super::store::MISSIONS;
use super::{Career, Ghost, Settings, Store};
use crate::content::{FileError, decode, read_text, within_limit};

/// The newest format that this build reads.
const VERSION: i64 = 1;
const GHOSTS: &str = "ghosts";

#[derive(Serialize, Deserialize)]
struct Packed {
    /// By their paths in the data folder.
    files: BTreeMap<String, String>,
}

/// Saves that have been read and checked, and not yet taken in.
#[derive(Default)]
pub struct Bundle {
    settings: Option<Settings>,
    career: Option<Career>,
    ghosts: Vec<(String, Ghost)>,
    missions: Vec<(String, String)>,
    /// What has to be left out.
    pub problems: Vec<FileError>,
}

impl Bundle {
    /// In bytes.
    pub const SIZE_LIMIT: u64 = 16_000_000;

    /// The settings and the career are the ones in hand, since saving them may have failed.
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
        for (folder, extension) in [(GHOSTS, "toml"), (MISSIONS, "ron")] {
            for path in store.files_in(folder, extension) {
                let name = path.file_name().unwrap_or_default().display();
                files.insert(
                    format!("{folder}/{name}"),
                    read_text(&path).map_err(io::Error::other)?,
                );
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
        if bytes.len() as u64 > Self::SIZE_LIMIT {
            return Err(FileError::new(name, "is larger than the limit of 16 MB"));
        }
        let text = decode(name, bytes)?;
        let unpack = |text| {
            let packed = save_file::version(name, text, VERSION)
                .and_then(|_| save_file::parse_whole(name, text));
            packed.map(|it: Packed| it.files).map_err(Fault::into_error)
        };
        // A browser adds a number to the name of a second download.
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let lone = [Settings::FILE, Career::FILE]
            .into_iter()
            .find(|it| stem.starts_with(it.trim_end_matches(".toml")));
        let files = match (unpack(&text), lone) {
            (Ok(files), _) => files,
            (Err(_), Some(file)) => BTreeMap::from([(file.to_owned(), text.clone())]),
            (Err(error), None) if text.to_lowercase().contains("[files]") => return Err(error),
            (Err(_), None) => {
                return Err(FileError::new(name, "is not a file of Tidewell's saves"));
            }
        };
        let mut bundle = Self::default();
        files.into_iter().try_for_each(|(file, text)| bundle.add(file, text))?;
        Ok(bundle)
    }

    fn add(&mut self, file: String, text: String) -> Result<(), FileError> {
        within_limit(&file, text.as_bytes())?;
        let is_plain = |name: &str| {
            name.ends_with(".toml")
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
        };
        match file.split_once('/') {
            None if file == Settings::FILE => self.settings = Some(self.read(&file, &text)?),
            None if file == Career::FILE => self.career = Some(self.read(&file, &text)?),
            Some((MISSIONS, name)) => self.missions.push((name.to_owned(), text)),
            Some((GHOSTS, name)) if is_plain(name) => match self.read(&file, &text) {
                Ok(ghost) => self.ghosts.push((file, ghost)),
                Err(problem) => self.problems.push(problem),
            },
            _ => self.problems.push(FileError::new(file, "is not a kind of save, and is left out")),
        }
        Ok(())
    }

    fn read<T: Format>(&mut self, file: &str, text: &str) -> Result<T, FileError> {
        let (value, problems) = T::parse(file, text).map_err(Fault::into_error)?;
        self.problems.extend(problems);
        Ok(value)
    }

    /// Wins, records and ghosts are merged, best of both. The settings and the mission in hand become
    /// the bundle's. The caller saves `settings` and `career`.
    pub fn import(self, store: &Store, settings: &mut Settings, career: &mut Career) {
        if let Some(theirs) = self.settings {
            *settings = theirs;
        }
        if let Some(theirs) = &self.career {
            career.take_changes(theirs, &Career::default());
        }
        for (file, ghost) in self.ghosts {
            store.update(&file, move |it: &mut Ghost| it.keep_better(&ghost));
        }
        for (name, text) in self.missions {
            store.add_mission(&name, text);
        }
    }
}
