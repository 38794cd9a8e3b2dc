//! Everything in `assets/data`: what missions are made from.

use crate::expedition::{ExpeditionFiles, Layout, Words};
use crate::{Fitting, Meeting, Piece, ShipDef, Tier, VoyageTuning};
use std::ops::Index;
use std::sync::Arc;

use tidewell_math::effect_params::Gait;

use super::check::Checker;
use super::named::{no_such, numbered};
use super::stat_modifiers::Change;
use super::{
    AnimalLimb, AssetFiles, AssetName, EnemyKind, EscortTuning, FileError, HazardPlan, HazardSpec,
    Landmark, Ocean, PointValues, SeaDef, SpaceTuning, Species, StatModifiers, TraitDef, Tuning,
    Weapon,
};
use crate::named::Named;

/// All the data files, parsed, with the names in them looked up. Index it with an id, such as
/// `SpeciesId`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::TypePath))]
pub struct Catalog {
    /// The ship's numbers, from `tuning.ron`.
    pub tuning: Tuning,
    /// The escort's numbers, from `escort.ron`.
    pub escort: EscortTuning,
    /// What each deed scores, from `points.ron`.
    pub points: PointValues,
    /// The numbers of play in space, from `space.ron`.
    pub space: SpaceTuning,
    /// Every animal and plant, from `species.ron`.
    pub species: Vec<Species>,
    /// The species' traits and their pairs, from `traits.ron`.
    pub traits: Vec<TraitDef>,
    /// Every kind of ocean, from `oceans.ron`.
    pub oceans: Vec<Ocean>,
    /// The kinds of hazard: one for each ocean, in the same order.
    pub hazards: Vec<HazardSpec>,
    /// The set pieces for sea floors, from `landmarks.ron`.
    pub landmarks: Vec<Landmark>,
    /// Every kind of enemy, from `enemies.ron`.
    pub enemies: Vec<EnemyKind>,
    /// The ship's weapons, from `weapons.ron`.
    pub weapons: Vec<Weapon>,
    /// Everyone who speaks on the radio, from `voices.ron`.
    pub voices: Vec<super::Voice>,
    /// The upgrades that can be bought, from `upgrades.ron`.
    pub upgrades: Vec<StatModifiers>,
    /// The difficulties that can be chosen, from `difficulties.ron`.
    pub difficulties: Vec<StatModifiers>,
    /// Mission ids, in the order that they are played.
    pub campaign: Vec<String>,
    /// The numbers of a voyage, from `expedition/rules.ron`.
    pub voyage: VoyageTuning,
    /// Every fitting, from `expedition/fittings.ron`.
    pub fittings: Arc<[Fitting]>,
    /// The ships that a voyage can be made in, from `expedition/ships.ron`.
    pub ships: Arc<[ShipDef]>,
    /// The Expedition's tiers in order, from `expedition/tiers.ron`.
    pub tiers: Arc<[Tier]>,
    /// What the Expedition's seas are made of, from `expedition/pieces.ron`.
    pub pieces: Arc<[Piece]>,
    /// What may be met on its worlds, from `expedition/meetings.ron`.
    pub meetings: Arc<[Meeting]>,
    pub(super) layouts: Arc<[Layout]>,
    pub(super) words: Arc<Words>,
    /// What the difficulty does to enemies.
    pub(super) enemy_changes: Vec<Change>,
    /// Whether the difficulty keeps the navigator's advice on in space.
    pub advises: bool,
}

impl Catalog {
    /// Reads every data file, and stops at the first mistake.
    pub fn load(files: &AssetFiles) -> Result<Self, FileError> {
        const SPECIES: &str = "data/species.ron";
        const TRAITS: &str = "data/traits.ron";
        const OCEANS: &str = "data/oceans.ron";
        const ENEMIES: &str = "data/enemies.ron";
        let unknown = |file: &str, name: &str, cause: String| files.mistake(file, name, cause);
        let mut traits: Vec<TraitDef> = files.list(TRAITS)?;
        let trait_ids: Vec<String> = traits.iter().map(|it| it.id.clone()).collect();
        let find_trait = |file, name: &mut Named<TraitId>| {
            name.resolve("trait", numbered(TraitId, &trait_ids))
                .map_err(|cause| unknown(file, &name.name, cause))
        };
        for half in traits.iter_mut().flat_map(|it| &mut it.pair_of).flatten() {
            find_trait(TRAITS, half)?;
        }
        let mut species: Vec<Species> = files.list(SPECIES)?;
        for kind in &mut species {
            kind.gives.iter_mut().try_for_each(|name| find_trait(SPECIES, name))?;
            if !(0.1..=10.0).contains(&kind.room) {
                return Err(unknown(
                    SPECIES,
                    &kind.name,
                    "its `room` must be from 0.1 to 10".into(),
                ));
            }
        }
        let mut oceans: Vec<Ocean> = files.list(OCEANS)?;
        for name in oceans.iter_mut().flat_map(Ocean::species_mut) {
            name.resolve("species", numbered(SpeciesId, species.iter().map(|kind| &kind.name)))
                .map_err(|cause| unknown(OCEANS, &name.name, cause))?;
        }
        let landmarks: Vec<Landmark> = files.data("data/landmarks.ron")?;
        for name in oceans.iter_mut().flat_map(|ocean| &mut ocean.landmarks) {
            name.resolve("landmark", numbered(LandmarkId, landmarks.iter().map(|it| &it.name)))
                .map_err(|cause| unknown(OCEANS, &name.name, cause))?;
        }
        for ocean in oceans.iter_mut().filter(|ocean| ocean.hazard.name.is_empty()) {
            ocean.hazard.name.clone_from(&ocean.name);
        }

        let mut enemies: Vec<EnemyKind> = files.list(ENEMIES)?;
        for kind in enemies.iter_mut().filter(|kind| kind.title.is_empty()) {
            kind.title = crate::sentence_case(&kind.name);
        }
        let names: Vec<String> = enemies.iter().map(|kind| kind.name.clone()).collect();
        for name in enemies.iter_mut().flat_map(EnemyKind::offspring_mut) {
            name.resolve("enemy", numbered(EnemyKindId, &names))
                .map_err(|cause| unknown(ENEMIES, &name.name, cause))?;
        }

        for kind in &mut enemies {
            let mut named = kind.weak_to.iter_mut().chain(&mut kind.punishes);
            named.try_for_each(|name| find_trait(ENEMIES, name))?;
        }

        let weapons: Vec<Weapon> = files.list("data/weapons.ron")?;
        let weapon_ids: Vec<_> = weapons.iter().map(|weapon| weapon.id().to_string()).collect();
        let modifiers = |file| {
            let all: Vec<StatModifiers> = files.list(file)?;
            for change in all.iter().flat_map(|modifiers| &modifiers.changes) {
                if let Some(id) = change.stat().weapon()
                    && let id = id.to_string()
                    && !weapon_ids.contains(&id)
                {
                    return Err(unknown(file, &id, no_such("weapon", &id, &weapon_ids)));
                }
            }
            Ok(all)
        };

        let expedition = ExpeditionFiles::load(files, &traits, &species, &weapons)?;
        Ok(Self {
            voyage: expedition.voyage,
            fittings: expedition.fittings.into(),
            ships: expedition.ships.into(),
            tiers: expedition.tiers.into(),
            pieces: expedition.pieces.into(),
            meetings: expedition.meetings.into(),
            layouts: expedition.layouts.into(),
            words: expedition.words.into(),
            voices: files.list("data/voices.ron")?,
            tuning: files.data("data/tuning.ron")?,
            escort: files.data("data/escort.ron")?,
            points: files.data("data/points.ron")?,
            space: files.data("data/space.ron")?,
            species,
            traits,
            hazards: oceans.iter().map(|ocean| ocean.hazard.clone()).collect(),
            oceans,
            landmarks,
            enemies,
            weapons,
            upgrades: modifiers("data/upgrades.ron")?,
            difficulties: modifiers("data/difficulties.ron")?,
            campaign: files.list("data/campaign.ron")?,
            enemy_changes: Vec::new(),
            advises: false,
        })
    }

    /// Returns the species that swim: those that no ocean uses as a plant or a drifter.
    pub fn swimmers(&self) -> impl Iterator<Item = SpeciesId> {
        let scenery = || {
            let oceans = self.oceans.iter();
            oceans.flat_map(|ocean| ocean.plants.iter().chain(&ocean.drifters).chain(&ocean.forest))
        };
        (0..self.species.len()).map(SpeciesId).filter(move |id| scenery().all(|it| it.id != *id))
    }

    /// The path of every picture and sound that it names.
    pub fn asset_paths(&self) -> Vec<String> {
        let silhouettes = self.oceans.iter().flat_map(|ocean| ocean.silhouettes.art_names());
        let scenery = silhouettes.chain(self.landmarks.iter().map(|it| &it.art)).cloned();
        let enemies = self.enemies.iter().flat_map(EnemyKind::art_names);
        let art = self
            .art_names()
            .into_iter()
            .chain(scenery)
            .chain(enemies)
            .chain(self.voyage_art())
            .chain(self.strips().map(|(art, _)| art.clone()))
            .map(|name| format!("art/{name}.svg"));
        let weapons = self.weapons.iter().map(|weapon| weapon.sound.clone());
        let rising = self.oceans.iter().flat_map(Ocean::rising_music).map(|(name, _)| name);
        let fittings = self.fittings.iter().map(|it| it.sound.clone());
        let traits = self.traits.iter().map(|it| it.sound.clone()).chain(fittings);
        let voices = self.voices.iter().map(|it| it.sound.clone()).chain(traits);
        let sounds =
            weapons.chain(voices).chain(self.oceans.iter().flat_map(Ocean::music)).chain(rising);
        art.chain(sounds.map(|name| format!("audio/{name}.ogg"))).collect()
    }

    /// The pictures of every fitting and every ship.
    pub fn voyage_art(&self) -> impl Iterator<Item = AssetName> {
        let ships = self.ships.iter().flat_map(|ship| [ship.side_art(), ship.top_art()]);
        self.fittings.iter().map(Fitting::icon).chain(ships)
    }

    /// Every kind of strip that swims or sways: each species by its own number, and then their
    /// limbs.
    pub fn strips(&self) -> impl Iterator<Item = (&AssetName, Gait)> {
        let limbs = self.species.iter().flat_map(|species| &species.limbs);
        self.species.iter().map(|it| (&it.art, it.gait)).chain(limbs.map(|it| (&it.art, it.gait)))
    }

    /// The limbs of a species, each with its number among the strips.
    pub fn limbs(&self, species: SpeciesId) -> impl Iterator<Item = (usize, &AnimalLimb)> {
        let earlier: usize = self.species[..species.0].iter().map(|it| it.limbs.len()).sum();
        (self.species.len() + earlier..).zip(&self[species].limbs)
    }

    /// Every picture that it names, but for enemies, species and the scenery of one ocean or
    /// another.
    pub fn art_names(&self) -> Vec<AssetName> {
        let corals = self.oceans.iter().flat_map(|ocean| ocean.corals.iter().chain(&ocean.vents));
        let hazards = self.hazards.iter().flat_map(|hazard| &hazard.art);
        corals
            .chain(hazards)
            .chain(self.traits.iter().map(|it| &it.icon))
            .chain(self.traits.iter().flat_map(|it| &it.opens).map(|cover| &cover.art))
            .cloned()
            .chain(self.weapons.iter().map(Weapon::icon))
            .chain(self.voices.iter().flat_map(|it| [it.face.clone(), it.talking_face()]))
            .collect()
    }

    /// The trait that a species gives an escort, if it has one.
    pub fn trait_of(&self, species: SpeciesId) -> Option<TraitId> {
        self[species].gives.as_ref().map(|it| it.id)
    }

    /// Returns the kind of a placed hazard: the one that it names, or else its ocean's own.
    pub fn hazard_kind(&self, sea: &SeaDef, plan: &HazardPlan) -> HazardId {
        // There is one kind for each ocean, in the same order.
        plan.kind.as_ref().map_or(HazardId(sea.ocean.id.0), |kind| kind.id)
    }
}

impl Checker<'_> {
    /// Looks up `kind` in the catalog and returns whether it is an enemy that flies. It reports a
    /// mistake if not.
    pub(super) fn find_flying_enemy(
        &mut self,
        field: &'static str,
        kind: &mut Named<EnemyKindId>,
    ) -> bool {
        self.find_enemy(field, kind, "enemy that flies", true)
    }

    /// Looks up `kind` in the catalog and returns whether it is an enemy that swims. It reports a
    /// mistake if not.
    pub(super) fn find_swimming_enemy(
        &mut self,
        field: &'static str,
        kind: &mut Named<EnemyKindId>,
    ) -> bool {
        self.find_enemy(field, kind, "enemy that swims", false)
    }

    fn find_enemy(
        &mut self,
        field: &'static str,
        kind: &mut Named<EnemyKindId>,
        what: &str,
        flies: bool,
    ) -> bool {
        let catalog = self.catalog;
        let known = numbered(EnemyKindId, catalog.enemies.iter().map(|kind| &kind.name));
        self.find_in_catalog(
            field,
            kind,
            what,
            known.filter(|(id, _)| catalog[*id].flies() == flies),
        )
    }
}

macro_rules! catalog_id {
    ($($id:ident: $list:ident of $item:ty),*) => {$(
        #[doc = concat!("An index into the catalog's `", stringify!($list), "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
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
    TraitId: traits of TraitDef,
    OceanId: oceans of Ocean,
    HazardId: hazards of HazardSpec,
    LandmarkId: landmarks of Landmark,
    EnemyKindId: enemies of EnemyKind,
    UpgradeId: upgrades of StatModifiers,
    WeaponId: weapons of Weapon,
    FittingId: fittings of Fitting,
    ShipId: ships of ShipDef,
    PieceId: pieces of Piece,
    MeetingId: meetings of Meeting,
    VoiceId: voices of super::Voice
);
