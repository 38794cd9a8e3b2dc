//! The Aquarium: what is in the tank, and a setting for every parameter of the three effects.

use bevy::prelude::*;
use strum::{Display, VariantArray};
use tidewell_content::{
    AquariumStock, Catalog, MissionSource, OceanId, SettingDef, SettingEnum, SettingRange,
    SpeciesId, setting,
};
use tidewell_math::effect_params::{DistortionParams, Gait, WaterLook};
use tidewell_sim::Session;

use super::next_run::{NextRun, PrepareRun};
use super::{OnInput, Playing, launch};
use crate::input::{Action, Controls};

/// The numbers of fish that the player can choose from.
const POPULATIONS: [u32; 10] =
    [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PrepareRun, open_or_close);
    app.add_message::<TakePhoto>().add_systems(
        PreUpdate,
        hotkeys.in_set(OnInput::Hotkeys).run_if(resource_exists::<Aquarium>),
    );
}

/// A request to save the current picture as a photo.
#[derive(Message, Clone, Copy)]
pub struct TakePhoto;

/// A page of the Aquarium's panel.
#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Tab {
    /// The page that chooses the ocean and the fish.
    Tank,
    /// The page that tunes how the fish bend as they swim.
    Wobble,
    /// The page that tunes the look of the water.
    Water,
    /// The page that tunes how haze and rings distort the picture.
    Displacement,
}

impl SettingEnum for Tab {}

/// The Aquarium's settings. The resource exists only while the Aquarium is open, and the picture
/// then follows it in place of the data files.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Aquarium {
    /// The page of the panel that is showing.
    pub tab: Tab,
    /// The index of the chosen ocean in the catalog.
    ocean: usize,
    /// The chosen fish: 0 is the ocean's own residents, and higher numbers count through the
    /// catalog's swimmers.
    species: usize,
    /// The index of the chosen number of fish in `POPULATIONS`.
    population: usize,
    /// The index of the species whose gait the sliders change.
    tuned: usize,
    /// The swimming motion of each species, in the catalog's order.
    pub gaits: Vec<Gait>,
    /// An angle that is added to the tail beat of every fish, in radians.
    pub phase: f32,
    /// The parameters of the water effect.
    pub water: WaterLook,
    /// Whether the ripples stand in for the usual distortion map.
    pub ripple_map: bool,
    /// The parameters of the displacement effect.
    pub distortion: DistortionParams,
    /// Whether the displacement map itself is drawn, in place of the distorted picture.
    pub show_map: bool,
    /// Whether the HUD is shown.
    pub hud: bool,
}

impl Aquarium {
    pub(super) fn new(catalog: &Catalog) -> Self {
        let stock = AquariumStock::USUAL;
        Self {
            tab: Tab::Tank,
            ocean: stock.ocean.0,
            species: 0,
            population: POPULATIONS.iter().position(|fish| *fish == stock.fish).unwrap_or(0),
            tuned: 0,
            gaits: catalog.species.iter().map(|species| species.gait).collect(),
            phase: 0.0,
            water: catalog[stock.ocean].water,
            ripple_map: false,
            distortion: default(),
            show_map: false,
            hud: true,
        }
    }

    fn stock(&self, catalog: &Catalog) -> AquariumStock {
        AquariumStock {
            ocean: OceanId(self.ocean),
            species: self.species.checked_sub(1).and_then(|index| catalog.swimmers().nth(index)),
            fish: POPULATIONS[self.population],
        }
    }

    /// The panel's rows: the choice of tab, and then the settings on that tab.
    #[rustfmt::skip]
    pub(super) fn defs(&self, catalog: &Catalog) -> Vec<SettingDef<Self>> {
        use SettingRange::{Choice,  Switch};
        let name = |id: SpeciesId| catalog[id].name.clone();
        let oceans = catalog.oceans.iter().map(|ocean| ocean.name.clone()).collect();
        let swimmers = ["mixed".to_owned()].into_iter().chain(catalog.swimmers().map(name)).collect();
        let all = catalog.species.iter().map(|species| species.name.clone()).collect();
        let share = || SettingRange::number(0.0..=1.0, 0.02);
        let mut defs: Vec<SettingDef<Self>> = match self.tab {
            Tab::Tank => vec![
                setting!("ocean", Choice(oceans), |it| it.ocean, ""),
                setting!("species", Choice(swimmers), |it| it.species, "Mixed is whatever lives in this ocean."),
                setting!("fish", Choice(POPULATIONS.map(|fish| fish.to_string()).into()), |it| it.population, "The sea grows to hold them. Big species come in fewer."),
                setting!("show_HUD", Switch, |it| it.hud, ""),
            ],
            Tab::Wobble => vec![
                setting!("species", Choice(all), |it| it.tuned, "Whose gait these sliders move."),
                setting!("amplitude", SettingRange::number(0.0..=0.4, 0.005), |it| it.gaits[it.tuned].amplitude, "The tail's reach, in body lengths."),
                setting!("frequency", SettingRange::number(0.0..=14.0, 0.2), |it| it.gaits[it.tuned].frequency, "Radians of wave along the body."),
                setting!("speed", SettingRange::number(0.0..=30.0, 0.5), |it| it.gaits[it.tuned].speed, "Radians of beat a second."),
                setting!("phase", SettingRange::number(0.0..=6.2, 0.1), |it| it.phase, "Moves every wave along. Set the speed to 0 to see it."),
                setting!("mask_head", share(), |it| it.gaits[it.tuned].mask_head, "How much the head moves."),
                setting!("mask_power", SettingRange::number(0.2..=6.0, 0.1), |it| it.gaits[it.tuned].mask_power, "High values beat only the tail."),
                setting!("noise", share(), |it| it.gaits[it.tuned].noise, "How far the beat strays from a sine."),
                setting!("flutter", SettingRange::number(0.0..=0.6, 0.01), |it| it.gaits[it.tuned].flutter, "Fins, wings or a bell."),
                setting!("sheen", SettingRange::number(0.0..=2.0, 0.05), |it| it.gaits[it.tuned].sheen, "The flash in a turn."),
                setting!("glow", SettingRange::number(0.0..=4.0, 0.1), |it| it.gaits[it.tuned].glow, "Light from its brightest parts."),
            ],
            Tab::Water => vec![
                setting!("reflection_intensity", SettingRange::number(0.0..=1.0, 0.01), |it| it.water.reflection_intensity, "From water to mirror."),
                setting!("distortion_amplitude", SettingRange::number(0.005..=0.4, 0.005), |it| it.water.distortion_amplitude, "How far the water and the reflection waver."),
                setting!("distortion_scale_x", SettingRange::number(0.05..=2.0, 0.05), |it| it.water.distortion_scale.x, "Repeats of the distortion map."),
                setting!("distortion_scale_y", SettingRange::number(0.05..=2.0, 0.05), |it| it.water.distortion_scale.y, "Repeats of the distortion map."),
                setting!("distortion_time_scale", SettingRange::number(0.01..=0.15, 0.005), |it| it.water.distortion_time_scale, "How fast the map drifts."),
                setting!("ripples_as_map", Switch, |it| it.ripple_map, "Another texture for the distortion map."),
                setting!("tile_factor", SettingRange::number(0.1..=3.0, 0.1), |it| it.water.tile_factor, "Repeats of the surface texture."),
                setting!("scale_y_factor", SettingRange::number(0.1..=4.0, 0.1), |it| it.water.scale_y_factor, "Its squash, for perspective."),
                setting!("direction_x", SettingRange::number(-1.0..=1.0, 0.1), |it| it.water.direction.x, "The way that it scrolls."),
                setting!("direction_y", SettingRange::number(-1.0..=1.0, 0.1), |it| it.water.direction.y, "The way that it scrolls."),
                setting!("time_scale", SettingRange::number(0.01..=2.0, 0.01), |it| it.water.time_scale, "How fast it scrolls."),
                setting!("tint_red", share(), |it| it.water.tint.red, "The colour of the band."),
                setting!("tint_green", share(), |it| it.water.tint.green, "The colour of the band."),
                setting!("tint_blue", share(), |it| it.water.tint.blue, "The colour of the band."),
                setting!("transition_1", share(), |it| it.water.transition_gradient[0], "The reflection at the waterline."),
                setting!("transition_2", share(), |it| it.water.transition_gradient[1], "The reflection a third of the way down the band."),
                setting!("transition_3", share(), |it| it.water.transition_gradient[2], "The reflection two thirds of the way down."),
                setting!("transition_4", share(), |it| it.water.transition_gradient[3], "The reflection at the band's near edge."),
                setting!("foam", SettingRange::number(0.0..=2.0, 0.05), |it| it.water.foam, "The foam line and the bright underside."),
                setting!("refraction", SettingRange::number(0.0..=14.0, 0.5), |it| it.water.refraction, "How far things under water waver."),
                setting!("caustics", SettingRange::number(0.0..=4.0, 0.05), |it| it.water.caustics, ""),
                setting!("shafts", SettingRange::number(0.0..=4.0, 0.05), |it| it.water.shafts, ""),
                setting!("light_red", share(), |it| it.water.light.red, "The colour of foam, caustics and shafts."),
                setting!("light_green", share(), |it| it.water.light.green, "The colour of foam, caustics and shafts."),
                setting!("light_blue", share(), |it| it.water.light.blue, "The colour of foam, caustics and shafts."),
                setting!("absorption_red", SettingRange::number(0.02..=1.0, 0.02), |it| it.water.absorption.red, "What is left of the light at depth."),
                setting!("absorption_green", SettingRange::number(0.02..=1.0, 0.02), |it| it.water.absorption.green, "What is left of the light at depth."),
                setting!("absorption_blue", SettingRange::number(0.02..=1.0, 0.02), |it| it.water.absorption.blue, "What is left of the light at depth."),
                setting!("absorption_depth", SettingRange::number(100.0..=3000.0, 50.0), |it| it.water.absorption_depth, "The depth at which that holds."),
            ],
            Tab::Displacement => vec![
                setting!("show_map", Switch, |it| it.show_map, "Red shifts the picture sideways, and green upward."),
                setting!("strength", SettingRange::number(0.0..=4.0, 0.1), |it| it.distortion.strength, "Scales every shift, with Distortion in the settings."),
                setting!("haze_shift", SettingRange::number(0.0..=4.0, 0.1), |it| it.distortion.haze_shift, "Puffs, from the engine and from vents."),
                setting!("haze_spin", SettingRange::number(0.0..=4.0, 0.1), |it| it.distortion.haze_spin, "How fast each puff's direction turns."),
                setting!("haze_size", SettingRange::number(0.2..=4.0, 0.1), |it| it.distortion.haze_size, ""),
                setting!("haze_seconds", SettingRange::number(0.1..=4.0, 0.1), |it| it.distortion.haze_seconds, "How long a puff takes to fade."),
                setting!("ring_shift", SettingRange::number(0.0..=4.0, 0.1), |it| it.distortion.ring_shift, "Rings, from the sonar, splashes and blasts."),
                setting!("ring_width", SettingRange::number(0.2..=4.0, 0.1), |it| it.distortion.ring_width, ""),
            ],
        };
        defs.insert(0, setting!("page", SettingRange::of::<Tab>(), |it| it.tab, "The tank, and the three effects."));
        defs
    }
}

/// Changes the Aquarium, and fills the tank afresh if that calls for it.
pub(super) fn adjust(world: &mut World, change: impl FnOnce(&mut Aquarium)) {
    let catalog = world.resource::<Session>().catalog.clone();
    let mut aquarium = world.resource_mut::<Aquarium>();
    let before = aquarium.stock(&catalog);
    change(&mut aquarium);
    let stock = aquarium.stock(&catalog);
    if stock.ocean != before.ocean {
        aquarium.water = catalog[stock.ocean].water;
    }
    if stock != before {
        let commonest = catalog[stock.ocean].residents.first().map(|(species, _)| species.id);
        aquarium.tuned = stock.species.or(commonest).unwrap_or_default().0;
        launch::switch(world, MissionSource::Aquarium(stock));
    }
}

/// Puts the aquarium's gaits, phase, ripple map, distortion and map display back to their defaults,
/// and its water back to its ocean's.
pub(super) fn reset_effects(world: &mut World) {
    let catalog = world.resource::<Session>().catalog.clone();
    adjust(world, |it| {
        let Aquarium { gaits, phase, ripple_map, distortion, show_map, .. } =
            Aquarium::new(&catalog);
        let water = catalog[OceanId(it.ocean)].water;
        *it = Aquarium { gaits, phase, water, ripple_map, distortion, show_map, ..it.clone() };
    });
}

/// The Aquarium has nothing to tow and no map, so those two controls take a photo and hide the HUD.
fn hotkeys(
    controls: Controls,
    mut aquarium: ResMut<Aquarium>,
    mut photos: MessageWriter<TakePhoto>,
) {
    if controls.just_pressed(Action::Map) {
        aquarium.hud ^= true;
    }
    if controls.just_pressed(Action::Grab) && !controls.in_menu() {
        photos.write(TakePhoto);
    }
}

/// The panel's settings last for as long as the Aquarium is open, however often it is restocked.
fn open_or_close(mut commands: Commands, playing: Res<Playing>, next: Res<NextRun>) {
    if matches!(playing.source, MissionSource::Aquarium(_)) {
        let fresh = Aquarium::new(&next.session.catalog);
        commands.queue(|world: &mut World| _ = world.get_resource_or_insert_with(|| fresh));
    } else {
        commands.remove_resource::<Aquarium>();
    }
}
