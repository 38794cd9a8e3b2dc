//! Everything in `assets/data`: what missions are made from.

use std::ops::Index;

use super::check::Mistake;
use super::named::{Named, numbered};
use super::{AssetFiles, EnemyKind, FileError, Ocean, Species, StatModifiers, Tuning, Weapon};

#[derive(Clone, Debug)]
pub struct Catalog {
    pub tuning: Tuning,
    pub species: Vec<Species>,
    pub oceans: Vec<Ocean>,
    pub enemies: Vec<EnemyKind>,
    pub weapons: Vec<Weapon>,
    pub upgrades: Vec<StatModifiers>,
    pub difficulties: Vec<StatModifiers>,
    /// Mission ids, in the order that they are played.
    pub campaign: Vec<String>,
}

impl Catalog {
    pub fn load(files: &AssetFiles) -> Result<Self, FileError> {
        const OCEANS: &str = "data/oceans.ron";
        const ENEMIES: &str = "data/enemies.ron";
        let species: Vec<Species> = files.list("data/species.ron")?;
        let mut oceans: Vec<Ocean> = files.list(OCEANS)?;
        for name in oceans.iter_mut().flat_map(Ocean::species_mut) {
            name.resolve("species", numbered(SpeciesId, species.iter().map(|kind| &kind.name)))
                .or_else(|mistake| Err(mistake.locate(OCEANS, &files.text(OCEANS)?)))?;
        }
        let mut enemies: Vec<EnemyKind> = files.list(ENEMIES)?;
        let names: Vec<String> = enemies.iter().map(|kind| kind.name.clone()).collect();
        for name in enemies.iter_mut().flat_map(EnemyKind::offspring_mut) {
            name.resolve("enemy", numbered(EnemyKindId, &names))
                .or_else(|mistake| Err(mistake.locate(ENEMIES, &files.text(ENEMIES)?)))?;
        }
        Ok(Self {
            tuning: files.data("data/tuning.ron")?,
            species,
            oceans,
            enemies,
            weapons: files.list("data/weapons.ron")?,
            upgrades: files.list("data/upgrades.ron")?,
            difficulties: files.list("data/difficulties.ron")?,
            campaign: files.list("data/campaign.ron")?,
        })
    }

    /// The species that no ocean roots or sets adrift.
    pub fn swimmers(&self) -> impl Iterator<Item = SpeciesId> {
        let scenery = || {
            let oceans = self.oceans.iter();
            oceans.flat_map(|ocean| ocean.plants.iter().chain(&ocean.drifters).chain(&ocean.forest))
        };
        (0..self.species.len()).map(SpeciesId).filter(move |id| scenery().all(|it| it.id != *id))
    }

    pub(super) fn resolve_flying(&self, kind: &mut Named<EnemyKindId>) -> Result<(), Mistake> {
        let known = numbered(EnemyKindId, self.enemies.iter().map(|kind| &kind.name));
        kind.resolve("enemy that flies", known.filter(|(id, _)| self[*id].flies))
    }

    pub(super) fn resolve_swimming(&self, kind: &mut Named<EnemyKindId>) -> Result<(), Mistake> {
        let known = numbered(EnemyKindId, self.enemies.iter().map(|kind| &kind.name));
        kind.resolve("enemy that swims", known.filter(|(id, _)| !self[*id].flies))
    }
}

macro_rules! catalog_id {
    ($($id:ident: $list:ident of $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Catalog {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    )*};
}

catalog_id!(
    SpeciesId: species of Species,
    OceanId: oceans of Ocean,
    EnemyKindId: enemies of EnemyKind,
    WeaponId: weapons of Weapon
);
