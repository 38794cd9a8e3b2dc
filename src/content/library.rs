//! Finding and loading missions.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::path::PathBuf;
use std::sync::Arc;

use fnv::FnvHasher;

use super::named::{near_name, same_name};
use super::{
    AquariumStock, AssetFiles, Catalog, ExpeditionSystem, FileError, FileErrors, Mission,
    MissionDef, SpeciesId, read_text,
};

/// Where a mission comes from.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum MissionSource {
    /// The mission of the campaign that has this id.
    Campaign(String),
    /// The sea behind the title screen.
    Backdrop,
    /// What a new player is shown before the title.
    Opening,
    /// The carrier's tank, with so many of each species.
    Tank(Vec<(SpeciesId, u32)>),
    /// The Aquarium, filled as the player has chosen.
    Aquarium(AquariumStock),
    /// A generated star system of the Expedition.
    Expedition(ExpeditionSystem),
    /// A mission file at this path.
    File(PathBuf),
    /// A mission file's text, as a replay carries it.
    Text(String),
    /// The text of the workshop's mission, which its author is trying.
    Draft(String),
    /// The workshop's picture of its mission. Only the workshop can build that.
    Preview,
}

impl MissionSource {
    /// Returns the same source with another seed. Only the Expedition's systems depend on the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        match self {
            Self::Expedition(system) => Self::Expedition(ExpeditionSystem { seed, ..system }),
            other => other,
        }
    }
}

impl From<&str> for MissionSource {
    /// Reads what a player types. An id has no dot and no slash, so anything else is a path.
    fn from(typed: &str) -> Self {
        if same_name(typed, "aquarium") {
            Self::Aquarium(AquariumStock::USUAL)
        } else if same_name(typed, "expedition") {
            Self::Expedition(ExpeditionSystem::first(0))
        } else if same_name(typed, "opening") {
            Self::Opening
        } else if typed.contains(['.', '/', '\\']) {
            Self::File(typed.into())
        } else {
            Self::Campaign(typed.into())
        }
    }
}

/// The game's assets with their parsed data, from which missions are loaded.
#[derive(Clone, Debug)]
pub struct Library {
    /// Where assets are read from.
    pub files: AssetFiles,
    /// The parsed data files.
    pub catalog: Arc<Catalog>,
}

impl Library {
    /// Reads the data files from `files`.
    pub fn open(files: AssetFiles) -> Result<Self, FileError> {
        if let AssetFiles::Overlay(folder) = &files
            && !folder.is_dir()
        {
            return Err(FileError::new(folder.display(), "is not a folder"));
        }
        Ok(Self { catalog: Arc::new(Catalog::load(&files)?), files })
    }

    /// A mission's place in the campaign, from 0.
    pub fn number(&self, source: &MissionSource) -> Option<usize> {
        let MissionSource::Campaign(id) = source else { return None };
        self.catalog.campaign.iter().position(|known| same_name(known, id))
    }

    /// The path under `assets` of the campaign's mission that has this id.
    pub fn campaign_file(&self, id: &str) -> Result<String, FileError> {
        let known = self.catalog.campaign.iter().find(|known| same_name(known, id));
        let file = known.map(|known| format!("missions/{known}.ron"));
        file.ok_or_else(|| FileError::new(id, self.no_such_mission(id)))
    }

    /// Reads or generates a mission, and checks it.
    pub fn mission(&self, source: &MissionSource) -> Result<Mission, FileErrors> {
        let catalog = &*self.catalog;
        let asset = |path: &str| Mission::parse(path, &self.files.text(path)?, catalog);
        match source {
            MissionSource::Campaign(id) => asset(&self.campaign_file(id)?),
            MissionSource::Backdrop | MissionSource::Preview => asset("missions/backdrop.ron"),
            MissionSource::Aquarium(stock) => stock.fill(
                MissionDef::parse(AquariumStock::FILE, &self.files.text(AquariumStock::FILE)?)?,
                catalog,
            ),
            MissionSource::Expedition(system) => {
                system.mission(catalog)?.build("expedition", catalog)
            }
            MissionSource::Opening => Ok(Mission {
                rules: super::ModeRules::SIGHTSEEING,
                ..asset("missions/opening.ron")?
            }),
            MissionSource::Tank(fish) => AquariumStock::tank(
                fish,
                MissionDef::parse(AquariumStock::FILE, &self.files.text(AquariumStock::FILE)?)?,
                catalog,
            ),
            MissionSource::File(path) => {
                Mission::parse(&path.display().to_string(), &read_text(path)?, catalog)
            }
            MissionSource::Text(text) | MissionSource::Draft(text) => {
                Mission::parse("the mission", text, catalog)
            }
        }
    }

    /// A digest of the data files, and of the mission's own file if `source` is in the campaign. It
    /// differs wherever those might make a run of `source` go differently.
    pub fn digest(&self, source: &MissionSource) -> u64 {
        let data = AssetFiles::built_in_under("data", "ron").map(|(_, path)| path);
        let mission =
            self.number(source).map(|it| format!("missions/{}.ron", self.catalog.campaign[it]));
        let mut hasher = FnvHasher::default();
        for path in data.chain(mission) {
            hasher.write(self.files.text(&path).unwrap_or_default().as_bytes());
        }
        hasher.finish()
    }

    fn no_such_mission(&self, id: &str) -> String {
        let campaign = &self.catalog.campaign;
        let guess =
            near_name(id, campaign).map_or(String::new(), |it| format!(" (did you mean `{it}`?)"));
        let known = campaign.join(", ");
        format!(
            "no such mission{guess}; give one of {known}, aquarium, expedition, or the path of a .ron file"
        )
    }

    /// The pictures and sounds that the data files name, but that are not there.
    pub fn missing_assets(&self) -> Vec<FileError> {
        let paths: BTreeSet<_> = self.catalog.asset_paths().into_iter().collect();
        let missing = paths.into_iter().filter(|path| !self.files.contains(path));
        missing
            .map(|path| FileError::new(path, "is named in the data files, but missing"))
            .collect()
    }
}
