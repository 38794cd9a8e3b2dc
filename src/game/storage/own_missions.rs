//! The player's own mission files, in `missions/` in the data folder.

use std::path::{Path, PathBuf};

use tidewell_content::read_text;
use tidewell_platform as platform;

use super::Store;
use super::save_file::{self, unsaved};

pub(super) const MISSIONS: &str = "missions";
/// The longest name of a mission's file without its extension, in bytes. File systems allow 255,
/// and a number and some extensions may follow it.
const LONGEST_STEM: usize = 200;

/// Where a mission file that is being brought in can go.
pub enum MissionPlace {
    /// The same text is there already.
    Kept(PathBuf),
    /// No other mission has its name.
    Free(PathBuf),
    /// Another mission has its name.
    Taken {
        /// The path of that other mission.
        other: PathBuf,
        /// A free path, which is the same name with a number.
        spare: PathBuf,
    },
}

impl Store {
    /// The player's own mission files, by name.
    pub fn missions(&self) -> Vec<PathBuf> {
        self.files_in(MISSIONS, "ron")
    }

    /// Finds a place for a file that is called `name` and holds `text`. `None` with no data folder.
    pub fn place_for_mission(&self, name: &str, text: &str) -> Option<MissionPlace> {
        let (folder, stem) = (self.folder()?.join(MISSIONS), safe_stem(name));
        let missions = self.missions();
        // Some file systems take no notice of letter case.
        let called = |name: &str| {
            let name = Some(name.to_lowercase());
            missions
                .iter()
                .find(|it| it.file_name().map(|it| it.display().to_string().to_lowercase()) == name)
        };
        let mut namesake = None;
        for number in 1..=missions.len() + 1 {
            let name =
                if number == 1 { format!("{stem}.ron") } else { format!("{stem} ({number}).ron") };
            match (called(&name), &namesake) {
                (Some(path), _) if read_text(path).is_ok_and(|it| it == text) => {
                    return Some(MissionPlace::Kept(path.clone()));
                }
                (Some(path), None) => namesake = Some(path.clone()),
                (Some(_), Some(_)) => {}
                (None, None) => return Some(MissionPlace::Free(folder.join(name))),
                (None, Some(other)) => {
                    return Some(MissionPlace::Taken {
                        other: other.clone(),
                        spare: folder.join(name),
                    });
                }
            }
        }
        None
    }

    /// Writes a mission at a path from [`Self::place_for_mission`]. One that was there is set
    /// aside.
    pub fn write_mission(&self, path: &Path, text: &str) {
        let (path, text) = (path.to_owned(), text.to_owned());
        self.queue(move |_| save_file::put(&path, &text).map_err(|cause| unsaved(&path, cause)));
        self.flush();
    }

    /// A path for a mission with this `title` and `text`, at which it replaces no other. `None` with
    /// no data folder.
    pub fn free_place_for_mission(&self, title: &str, text: &str) -> Option<PathBuf> {
        self.flush();
        let (MissionPlace::Kept(path)
        | MissionPlace::Free(path)
        | MissionPlace::Taken { spare: path, .. }) =
            self.place_for_mission(&format!("{title}.ron"), text)?;
        Some(path)
    }

    /// Replaces the mission at `path` in the background, and keeps no copy of what was there.
    pub fn overwrite_mission(&self, path: &Path, text: String) {
        let path = path.to_owned();
        self.queue(move |_| {
            platform::write(&path, text.as_bytes()).map_err(|it| unsaved(&path, it))
        });
    }

    /// Makes a mission's file for the player to take away, and says where it will be.
    pub fn export_mission(&self, title: &str, text: String) -> Option<String> {
        let stem = safe_stem(&format!("{title}.ron"));
        self.export(&format!("exports/{stem}.ron"), || Ok(text.into_bytes()))
    }

    /// Deletes one of [`Self::missions`].
    pub fn remove_mission(&self, path: &Path) {
        let path = path.to_owned();
        self.queue(move |_| {
            platform::unlink(&path)
                .map_err(|cause| format!("{} could not be removed: {cause}.", path.display()))
        });
        self.flush();
    }
}

/// A file's name without its extension. Only what some system would not take as a plain name is
/// changed.
fn safe_stem(name: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim();
    let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let mut stem = stem.replace(is_forbidden, "-").replace("..", "--");
    if stem.starts_with('.') {
        stem.replace_range(..1, "-");
    }
    // Windows takes these for devices, whatever follows the dot.
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = first.strip_prefix("com").or(first.strip_prefix("lpt"));
    let is_device = ["", "aux", "con", "nul", "prn"].contains(&first.as_str())
        || port.is_some_and(|number| number.len() == 1 && number.parse::<u8>().is_ok());
    if is_device {
        stem.insert_str(first.len(), "-mission");
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missions_name_never_leads_out_of_its_folder_and_is_otherwise_kept() {
        for (name, stem) in [
            ("My Reef.RON", "My Reef"),
            ("Bo's reef v1.2 (2).ron", "Bo's reef v1.2 (2)"),
            ("../../up.ron", "------up"),
            ("C:\\x.y.ron", "C--x.y"),
            ("nul.ron", "nul-mission"),
            ("nul.old.ron", "nul-mission.old"),
            ("COM1.ron", "COM1-mission"),
            (".ron", "-mission"),
            (".hidden.ron", "-hidden"),
            ("7.ron", "7"),
        ] {
            assert_eq!(safe_stem(name), stem);
        }
    }
}
