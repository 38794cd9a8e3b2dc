//! The look of one kind of ocean world, from orbit to sea floor.

use bevy::color::Srgba;
use serde::Deserialize;
use tidewell_math::effect_params::{WaterLook, hex};

use super::named::Named;
use super::{AssetName, HazardSpec, LandmarkId, SpeciesId};

/// A kind of ocean, with its look, music, hazard and life: an entry of `oceans.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ocean {
    /// What missions call it.
    pub name: String,
    /// The colours of its sky, water and rock.
    pub palette: Palette,
    /// The settings of its water shader.
    pub water: WaterLook,
    /// Its light and weather.
    #[serde(default)]
    pub climate: Climate,
    /// Its own kind of hazard, which any other sea may hold too.
    pub hazard: HazardSpec,
    /// The height of its swell, in sea units.
    pub swell: f32,
    /// Its music: a piece under `assets/audio/music`, beside which lies its `-combat` layer.
    music: String,
    /// More layers that lie beside it, each with the multiplier at which it comes in.
    #[serde(default)]
    music_layers: Vec<(String, u32)>,
    /// The kind of rock that it has.
    #[serde(default)]
    pub geology: Geology,
    /// The shapes that stand behind and in front of the action.
    #[serde(default)]
    pub silhouettes: Silhouettes,
    /// What stands on its floor in the Aquarium and the Expedition.
    #[serde(default)]
    pub landmarks: Vec<Named<LandmarkId>>,
    /// SVGs under `assets/art` that grow on its rock.
    pub corals: Vec<AssetName>,
    /// The pictures among `corals` that smoke and shimmer.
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
    /// The species that it is known for. A sea of an older mission gains a shoal of these.
    pub own_species: Option<Named<SpeciesId>>,
    /// What swims in it in the Aquarium, each with its part of the whole.
    pub residents: Vec<(Named<SpeciesId>, f32)>,
}

/// The kind of rock in an ocean, which sets how its outline and its surface are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Geology {
    /// Boulders in the grip of holdfasts.
    #[default]
    Granite,
    /// The rock of a coral reef.
    Coral,
    /// Walls and shelves of ice.
    Ice,
    /// Volcanic rock.
    Basalt,
    /// The beds and ledges of sea stacks.
    Strata,
    /// The soft mud of the deep sea.
    Ooze,
}

/// An ocean's shapes behind and in front of the action. They are grey SVGs under `assets/art`,
/// which take the colour of the water.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Silhouettes {
    /// Pictures that stand in rows behind the action, twice as high as they are wide.
    pub distance: Vec<AssetName>,
    /// Pictures like those of `distance`, which hang upside down from the surface.
    pub hanging: Vec<AssetName>,
    /// Square pictures that pass in front of the action.
    pub foreground: Vec<AssetName>,
}

impl Silhouettes {
    /// Returns the name of every picture in the three lists.
    pub fn art_names(&self) -> impl Iterator<Item = &AssetName> {
        self.distance.iter().chain(&self.hanging).chain(&self.foreground)
    }
}

/// An ocean's light and weather.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Climate {
    /// The depth at which daylight has halved, in sea units.
    pub half_light: f32,
    /// How far the sky shows stars and its sun is dimmed, from 0 to 1.
    pub night: f32,
    /// How cloudy the sky is, from 0 to 1.
    pub clouds: f32,
    /// The strength of the aurora in the sky, from 0 to 1.
    pub aurora: f32,
    /// How much ice lies on the islands and at the poles, from 0 to 1.
    pub frost: f32,
    /// The strength of the light from cracks in the rock, from 0 to 1.
    pub veins: f32,
    /// The colour of the light from the floor and from cracks in the rock.
    #[serde(deserialize_with = "hex")]
    pub glow: Srgba,
    /// The snow, embers or rain in its air.
    pub weather: Weather,
}

/// What fills the air above an ocean.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Weather {
    /// The air is clear.
    Fair,
    /// Snow falls.
    Snow,
    /// Glowing embers fill the air.
    Embers,
    /// Rain falls, and lightning flashes.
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

/// Schools of one species that pass in the background, and are only seen.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistantSchools {
    /// The species of the fish.
    pub species: Named<SpeciesId>,
    /// The number of schools.
    pub schools: u32,
    /// The number of fish in each school.
    pub fish_each: u32,
}

/// The colours of an ocean's sky, water and rock.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// The colour of the sky straight overhead.
    #[serde(deserialize_with = "hex")]
    pub zenith: Srgba,
    /// The colour of the sky at the horizon.
    #[serde(deserialize_with = "hex")]
    pub horizon: Srgba,
    /// The colour of the water near the surface.
    #[serde(deserialize_with = "hex")]
    pub shallows: Srgba,
    /// The colour of deep water.
    #[serde(deserialize_with = "hex")]
    pub depths: Srgba,
    /// The colour of bare rock.
    #[serde(deserialize_with = "hex")]
    pub rock: Srgba,
    /// The colour of what lies on top of rock: sand, moss or snow.
    #[serde(deserialize_with = "hex")]
    pub cover: Srgba,
}

impl Ocean {
    /// Returns its piece of music, and the layer that a fight adds.
    pub fn music(&self) -> [AssetName; 2] {
        ["", "-combat"].map(|layer| AssetName::derived(format!("music/{}{layer}", self.music)))
    }

    /// Returns the further layers of its music, each with the least points multiplier that brings
    /// it in.
    pub fn rising_music(&self) -> impl Iterator<Item = (AssetName, u32)> {
        let name = |layer| AssetName::derived(format!("music/{}-{layer}", self.music));
        self.music_layers.iter().map(move |(layer, multiplier)| (name(layer), *multiplier))
    }

    /// Iterates over the species named by the plants, forest, drifters, scenery and residents.
    pub(super) fn species_mut(&mut self) -> impl Iterator<Item = &mut Named<SpeciesId>> {
        let distant = self.scenery.iter_mut().map(|scenery| &mut scenery.species);
        let residents = self.residents.iter_mut().map(|(species, _)| species);
        let rooted = self.plants.iter_mut().chain(&mut self.forest);
        rooted
            .chain(&mut self.drifters)
            .chain(distant)
            .chain(residents)
            .chain(&mut self.own_species)
    }
}
