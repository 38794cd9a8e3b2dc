//! The look of one kind of ocean world, from orbit to sea floor.

use bevy::color::Srgba;
use serde::Deserialize;

use super::SpeciesId;
use super::named::Named;
use crate::math::looks::{WaterLook, hex};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ocean {
    pub name: String,
    pub palette: Palette,
    pub water: WaterLook,
    /// The height of its swell, in sea units.
    pub swell: f32,
    /// A piece under `assets/audio/music`, beside which lies its `-combat` layer.
    pub music: String,
    /// SVGs under `assets/art` that grow on its rock.
    pub corals: Vec<String>,
    /// Species that are rooted on its rock.
    pub plants: Vec<Named<SpeciesId>>,
    /// Species that drift upright in open water.
    pub drifters: Vec<Named<SpeciesId>>,
    /// Species that pass in the distance.
    pub scenery: Vec<Scenery>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub species: Named<SpeciesId>,
    pub schools: u32,
    pub fish_each: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    #[serde(deserialize_with = "hex")]
    pub zenith: Srgba,
    #[serde(deserialize_with = "hex")]
    pub horizon: Srgba,
    #[serde(deserialize_with = "hex")]
    pub shallows: Srgba,
    #[serde(deserialize_with = "hex")]
    pub depths: Srgba,
    #[serde(deserialize_with = "hex")]
    pub rock: Srgba,
    /// Sand, moss or snow: what lies on top of rock.
    #[serde(deserialize_with = "hex")]
    pub cover: Srgba,
}

impl Ocean {
    pub(super) fn species_mut(&mut self) -> impl Iterator<Item = &mut Named<SpeciesId>> {
        let distant = self.scenery.iter_mut().map(|scenery| &mut scenery.species);
        self.plants.iter_mut().chain(&mut self.drifters).chain(distant)
    }
}
