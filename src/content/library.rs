//! Finding and loading missions.

use std::path::PathBuf;
use std::sync::Arc;

use super::named::same_name;
use super::{AssetFiles, Catalog, FileError, Mission, Stock, read_text};

#[derive(Clone, Debug, PartialEq)]
pub enum MissionSource {
    /// An id of the campaign.
    Campaign(String),
    /// The sea behind the title screen.
    Backdrop,
    Aquarium(Stock),
    /// Worlds count from 1.
    Expedition {
        seed: u64,
        world: u32,
    },
    File(PathBuf),
}

impl From<&str> for MissionSource {
    /// What a player types: an id has no dot and no slash, so anything else is a path.
    fn from(typed: &str) -> Self {
        if same_name(typed, "aquarium") {
            Self::Aquarium(Stock::USUAL)
        } else if same_name(typed, "expedition") {
            Self::Expedition { seed: 0, world: 1 }
        } else if typed.contains(['.', '/', '\\']) {
            Self::File(typed.into())
        } else {
            Self::Campaign(typed.into())
        }
    }
}

#[derive(Clone, Debug)]
pub struct Library {
    pub files: AssetFiles,
    pub catalog: Arc<Catalog>,
}

impl Library {
    pub fn open(files: AssetFiles) -> Result<Self, FileError> {
        Ok(Self { catalog: Arc::new(Catalog::load(&files)?), files })
    }

    /// The asset that a mission is read from, unless it is a player's file.
    pub fn asset_path(&self, source: &MissionSource) -> Option<String> {
        match source {
            MissionSource::Backdrop => Some("missions/backdrop.ron".to_owned()),
            MissionSource::Aquarium(_) => Some("missions/aquarium.ron".to_owned()),
            MissionSource::Campaign(_) => {
                Some(format!("missions/{}.ron", self.catalog.campaign[self.number(source)?]))
            }
            MissionSource::File(_) | MissionSource::Expedition { .. } => None,
        }
    }

    /// A mission's place in the campaign, from 0.
    pub fn number(&self, source: &MissionSource) -> Option<usize> {
        let MissionSource::Campaign(id) = source else { return None };
        self.catalog.campaign.iter().position(|known| same_name(known, id))
    }

    pub fn mission(&self, source: &MissionSource) -> Result<Mission, FileError> {
        let (name, text) = match (source, self.asset_path(source)) {
            (_, Some(path)) => (path.clone(), self.files.text(&path)?),
            (MissionSource::File(path), _) => (path.display().to_string(), read_text(path)?),
            (MissionSource::Expedition { seed, world }, _) => {
                ("expedition".to_owned(), super::expedition_world(*seed, *world, &self.catalog))
            }
            (MissionSource::Campaign(id), _) => {
                let known = self.catalog.campaign.join(", ");
                let cause = format!(
                    "no such mission; give one of {known}, aquarium, expedition, or the path of a .ron file"
                );
                return Err(FileError::new(id, cause));
            }
            (_, None) => unreachable!("the rest are assets"),
        };
        let mission = Mission::parse(&name, &text, &self.catalog)?;
        match source {
            MissionSource::Aquarium(stock) => stock.fill(mission, &self.catalog),
            _ => Ok(mission),
        }
    }
}
