//! Reading the files of `assets/data/expedition`, and looking up the names in them.

use super::{Layout, Meeting, Piece, ShipDef, Tier, VoyageTuning, Words};
use crate::named::numbered;
use crate::{
    AssetFiles, FileError, Fitting, FittingId, Species, SpeciesId, TraitDef, TraitId, Weapon,
    WeaponId,
};

const FITTINGS: &str = "data/expedition/fittings.ron";
const SHIPS: &str = "data/expedition/ships.ron";

/// All the Expedition's data files.
pub(crate) struct ExpeditionFiles {
    pub voyage: VoyageTuning,
    pub fittings: Vec<Fitting>,
    pub ships: Vec<ShipDef>,
    pub tiers: Vec<Tier>,
    pub layouts: Vec<Layout>,
    pub pieces: Vec<Piece>,
    pub meetings: Vec<Meeting>,
    pub words: Words,
}

impl ExpeditionFiles {
    /// Reads them, and stops at the first mistake. The names in the parts of a world are left for
    /// the check of each system that is made from them.
    pub fn load(
        files: &AssetFiles,
        traits: &[TraitDef],
        species: &[Species],
        weapons: &[Weapon],
    ) -> Result<Self, FileError> {
        let mut fittings: Vec<Fitting> = files.list(FITTINGS)?;
        for name in fittings.iter_mut().flat_map(|fitting| &mut fitting.with) {
            let known = numbered(TraitId, traits.iter().map(|it| &it.id));
            name.resolve("trait", known)
                .map_err(|cause| files.mistake(FITTINGS, &name.name, cause))?;
        }
        let mut ships: Vec<ShipDef> = files.list(SHIPS)?;
        for ShipDef { rule, weapon, school, .. } in &mut ships {
            let known = numbered(FittingId, fittings.iter().map(|it| &it.id));
            rule.resolve("fitting", known)
                .map_err(|cause| files.mistake(SHIPS, &rule.name, cause))?;
            let known = numbered(WeaponId, weapons.iter().map(|it| it.id().to_string()));
            weapon
                .resolve("weapon", known)
                .map_err(|cause| files.mistake(SHIPS, &weapon.name, cause))?;
            for (name, _) in school {
                let known = numbered(SpeciesId, species.iter().map(|it| &it.name));
                name.resolve("species", known)
                    .map_err(|cause| files.mistake(SHIPS, &name.name, cause))?;
            }
        }
        Ok(Self {
            voyage: files.data("data/expedition/rules.ron")?,
            fittings,
            ships,
            tiers: files.list("data/expedition/tiers.ron")?,
            layouts: files.list("data/expedition/layouts.ron")?,
            pieces: files.list("data/expedition/pieces.ron")?,
            meetings: files.list("data/expedition/meetings.ron")?,
            words: files.data("data/expedition/words.ron")?,
        })
    }
}
