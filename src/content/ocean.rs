//! The look of one kind of ocean world, from orbit to sea floor.

use bevy::color::Srgba;
use serde::Deserialize;
use tidewell_math::effect_params::{WaterLook, hex};

use super::named::Named;
use super::{AssetName, HazardSpec, LandmarkId, SpeciesId};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ocean {
    pub name: String,
    pub palette: Palette,
    pub water: WaterLook,
    #[serde(default)]
    pub climate: Climate,
    /// Its own kind, which any other sea may hold too.
    pub hazard: HazardSpec,
    /// The height of its swell, in sea units.
    pub swell: f32,
    /// A piece under `assets/audio/music`, beside which lies its `-combat` layer.
    music: String,
    /// More layers that lie beside it, each with the multiplier at which it comes in.
    #[serde(default)]
    music_layers: Vec<(String, u32)>,
    #[serde(default)]
    pub geology: Geology,
    #[serde(default)]
    pub silhouettes: Silhouettes,
    /// What stands on its floor in the Aquarium and the Expedition.
    #[serde(default)]
    pub landmarks: Vec<Named<LandmarkId>>,
    /// SVGs under `assets/art` that grow on its rock.
    pub corals: Vec<AssetName>,
    /// Those of them that smoke and shimmer.
    #[serde(default)]
    pub vents: Vec<AssetName>,
    /// Species that are rooted on its rock.
    pub plants: Vec<Named<SpeciesId>>,
    /// Species that drift upright in open water.
    pub drifters: Vec<Named<SpeciesId>>,
    /// Species that pass in the distance.
    pub scenery: Vec<DistantSchools>,
    /// A plant that towers in the distance.
    pub forest: Option<Named<SpeciesId>>,
    /// What swims in it in the Aquarium, each with its part of the whole.
    pub residents: Vec<(Named<SpeciesId>, f32)>,
}

/// What its rock is, which gives that its outline and its surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Geology {
    /// Boulders in the grip of holdfasts.
    #[default]
    Granite,
    Coral,
    Ice,
    Basalt,
    /// The beds and ledges of sea stacks.
    Strata,
    Ooze,
}

/// Grey SVGs under `assets/art`, which take the colour of the water.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Silhouettes {
    /// They stand in rows behind the action, twice as high as they are wide.
    pub distance: Vec<AssetName>,
    /// The same, upside down from the surface.
    pub hanging: Vec<AssetName>,
    /// Squares that pass in front of it.
    pub foreground: Vec<AssetName>,
}

impl Silhouettes {
    pub fn art_names(&self) -> impl Iterator<Item = &AssetName> {
        self.distance.iter().chain(&self.hanging).chain(&self.foreground)
    }
}

/// Its light and weather. Strengths run from 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Climate {
    /// The depth at which daylight has halved, in sea units.
    pub half_light: f32,
    /// How far the sky shows stars and its sun is dimmed.
    pub night: f32,
    pub clouds: f32,
    pub aurora: f32,
    /// Ice on the islands and at the poles.
    pub frost: f32,
    /// Light from cracks in the rock, in the colour `glow`.
    pub veins: f32,
    #[serde(deserialize_with = "hex")]
    pub glow: Srgba,
    pub weather: Weather,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Weather {
    Fair,
    Snow,
    Embers,
    /// Rain and lightning.
    Storm,
}

impl Default for Climate {
    fn default() -> Self {
        Self {
            half_light: 1500.0,
            night: 0.0,
            clouds: 0.3,
            aurora: 0.0,
            frost: 0.0,
            veins: 0.0,
            glow: Srgba::WHITE,
            weather: Weather::Fair,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistantSchools {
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
    /// Its piece, and the layer that a fight adds.
    pub fn music(&self) -> [AssetName; 2] {
        ["", "-combat"].map(|layer| AssetName::derived(format!("music/{}{layer}", self.music)))
    }

    /// The layers that the multiplier adds, each with the least that does.
    pub fn rising_music(&self) -> impl Iterator<Item = (AssetName, u32)> {
        let name = |layer| AssetName::derived(format!("music/{}-{layer}", self.music));
        self.music_layers.iter().map(move |(layer, multiplier)| (name(layer), *multiplier))
    }

    pub(super) fn species_mut(&mut self) -> impl Iterator<Item = &mut Named<SpeciesId>> {
        let distant = self.scenery.iter_mut().map(|scenery| &mut scenery.species);
        let residents = self.residents.iter_mut().map(|(species, _)| species);
        let rooted = self.plants.iter_mut().chain(&mut self.forest);
        rooted.chain(&mut self.drifters).chain(distant).chain(residents)
    }
}
