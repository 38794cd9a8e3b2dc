//! Every picture, by name, and the species' art stacked into one texture.

use crate::space::FLEET_ART;
use bevy::asset::RenderAssetUsages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureViewDescriptor, TextureViewDimension};
use tidewell_content::{AssetFiles, AssetName, MissionSource};
use tidewell_game::flow::{MissionList, Playing, Screen};
use tidewell_sim::Session;

use super::ocean::SANCTUARY_ART;
use super::svg::SvgLoader;

/// The folders whose pictures are large or many, and are held only for a mission that shows them.
const SCENERY_FOLDERS: [&str; 5] =
    ["distance/", "foreground/", "landmarks/", "fittings/", "ships/"];

/// The folders with pictures of the carrier, which are held only between missions.
const CARRIER_FOLDERS: [&str; 5] = ["rooms/", "doors/", "emblems/", "upgrades/", "crew/"];
/// The folders whose pictures are stacked into one texture. Only the menus need them one by one.
const SPECIES_FOLDERS: [&str; 2] = ["fish/", "sway/"];
/// Seconds at the title before the carrier's pictures are loaded, so that they do not delay its
/// first frame.
const CARRIER_LOAD_DELAY_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.register_asset_loader(SvgLoader).init_resource::<Art>().add_systems(
        Update,
        (
            load_catalog_art.run_if(resource_changed::<MissionList>),
            load_scenery.run_if(resource_changed::<Session>),
            load_carrier_art,
            stack_species,
        )
            .chain()
            .before(super::DrawSystems::Prepare),
    );
}

/// The pictures under `assets/art`, loaded at start-up or with a mission, so that none is waited
/// for.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Art {
    /// The pictures that are always held.
    pictures: HashMap<String, Handle<Image>>,
    /// The scenery and the enemies of the current mission.
    scenery: HashMap<String, Handle<Image>>,
    /// The pictures that the carrier's menus show. It is empty during play.
    carrier: HashMap<String, Handle<Image>>,
    /// The names of the layers of `species`, in order.
    layer_names: Vec<AssetName>,
    /// The pictures of those layers, which are held until they are stacked.
    layer_pictures: Vec<Handle<Image>>,
    /// An array texture with a layer for each of the catalog's strips (animals, plants and limbs).
    pub species: Handle<Image>,
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        // Enemies are many and slow to draw, so they wait for their missions like scenery.
        let catalog = &world.resource::<MissionList>().library.catalog;
        let enemies: Vec<_> = catalog.enemies.iter().flat_map(|it| it.art_names()).collect();
        let pictures = AssetFiles::built_in_under("art", "svg")
            .filter(|(name, _)| {
                !SCENERY_FOLDERS
                    .iter()
                    .chain(&CARRIER_FOLDERS)
                    .chain(&SPECIES_FOLDERS)
                    .any(|folder| name.starts_with(folder))
            })
            .filter(|(name, _)| enemies.iter().all(|it| it.as_str() != name))
            .map(|(name, path)| (name, server.load(path)))
            .collect();
        Self {
            pictures,
            scenery: default(),
            carrier: default(),
            layer_names: default(),
            layer_pictures: default(),
            species: world.resource::<Assets<Image>>().reserve_handle(),
        }
    }
}

impl Art {
    /// The picture called `name`. A missing one panics in a debug build, and otherwise gives the
    /// default image.
    pub fn get(&self, name: &AssetName) -> Handle<Image> {
        let picture = self.find(name);
        debug_assert!(picture.is_some(), "{name} is neither built in nor in the catalog");
        picture.unwrap_or_default()
    }

    /// The picture called `name`, if it is held. Use this for one that a folder of assets may lack.
    pub fn find(&self, name: &AssetName) -> Option<Handle<Image>> {
        [&self.pictures, &self.scenery, &self.carrier]
            .iter()
            .find_map(|it| it.get(name.as_str()))
            .cloned()
    }

    /// Whether any picture that has been asked for is still loading.
    pub fn is_loading(&self, server: &AssetServer) -> bool {
        self.pictures
            .values()
            .chain(self.scenery.values())
            .chain(self.carrier.values())
            .chain(&self.layer_pictures)
            .any(|picture| server.load_state(picture).is_loading())
    }
}

fn load(server: &AssetServer, name: &str) -> Handle<Image> {
    server.load(format!("art/{name}.svg"))
}

/// Loads the pictures that the catalog names, since a folder of assets may have its own.
fn load_catalog_art(missions: Res<MissionList>, server: Res<AssetServer>, mut art: ResMut<Art>) {
    for name in missions.library.catalog.art_names() {
        art.pictures.entry(name.to_string()).or_insert_with(|| load(&server, name.as_str()));
    }
}

fn load_scenery(
    (session, playing): (Res<Session>, Res<Playing>),
    server: Res<AssetServer>,
    mut art: ResMut<Art>,
) {
    let names = session.mission.seas().flat_map(|sea| {
        let landmarks = sea.landmarks.iter().map(|it| &session.catalog[it.kind.id].art);
        let sanctuary = SANCTUARY_ART.into_iter().filter(|_| sea.sanctuary.is_some());
        session.catalog[sea.ocean.id].silhouettes.art_names().chain(landmarks).chain(sanctuary)
    });
    let enemies = session.mission.enemy_kinds(&session.catalog);
    let names =
        names.cloned().chain(enemies.into_iter().flat_map(|it| session.catalog[it].art_names()));
    let of_voyage = session.catalog.voyage_art().chain([FLEET_ART.clone()]);
    let is_voyage = session.mission.is_voyage() || !session.mission.fittings.is_empty();
    let names = names.chain(of_voyage.filter(|_| is_voyage));
    let wanted: HashMap<_, _> =
        names.map(|name| (name.to_string(), load(&server, name.as_str()))).collect();
    // In the workshop, what an undo or the end of a try takes away is likely to come back.
    if playing.is_draft() || playing.source == MissionSource::Preview {
        art.scenery.extend(wanted);
    } else {
        art.scenery = wanted;
    }
}

/// Loads or drops the carrier's pictures, as the current screen needs.
fn load_carrier_art(
    (time, screen, missions): (Res<Time<Real>>, Res<State<Screen>>, Res<MissionList>),
    server: Res<AssetServer>,
    mut art: ResMut<Art>,
) {
    let is_wanted = match **screen {
        Screen::Playing
        | Screen::Paused
        | Screen::Offer
        | Screen::Players
        | Screen::Demo
        | Screen::Workshop
        | Screen::Tank => false,
        Screen::Title | Screen::Settings | Screen::Controls => {
            !art.carrier.is_empty() || time.elapsed_secs() > CARRIER_LOAD_DELAY_SECONDS
        }
        _ => true,
    };
    if is_wanted == art.carrier.is_empty() {
        let all = AssetFiles::built_in_under("art", "svg")
            .map(|(name, _)| name)
            .filter(|name| CARRIER_FOLDERS.iter().any(|it| name.starts_with(it)))
            .chain(missions.library.catalog.species.iter().map(|it| it.art.to_string()))
            .chain(missions.library.catalog.voyage_art().map(|name| name.to_string()));
        art.carrier =
            all.filter(|_| is_wanted).map(|name| (name.clone(), load(&server, &name))).collect();
    }
}

/// Builds `Art::species` once the pictures of all its layers have loaded.
fn stack_species(
    (missions, server): (Res<MissionList>, Res<AssetServer>),
    mut art: ResMut<Art>,
    mut events: MessageReader<AssetEvent<Image>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let names = || missions.library.catalog.strips().map(|(name, _)| name);
    let is_new = missions.is_changed() && !names().eq(&art.layer_names);
    if is_new {
        art.layer_names = names().cloned().collect();
        art.layer_pictures = names().map(|name| load(&server, name.as_str())).collect();
    }
    let layers = &art.layer_pictures;
    let loaded = events
        .read()
        .filter(|event| layers.iter().any(|layer| event.is_loaded_with_dependencies(layer)))
        .count();
    if layers.is_empty() || loaded == 0 && !is_new {
        return Ok(());
    }
    let Some(layers) = layers.iter().map(|layer| images.get(layer)).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let mut stack = layers[0].clone();
    if layers.iter().any(|layer| layer.size() != stack.size() || layer.data.is_none()) {
        error!("the art of every species must be the same size, and in art/fish or art/sway");
        return Ok(());
    }
    stack.data =
        Some(layers.iter().filter_map(|layer| layer.data.as_deref()).collect::<Vec<_>>().concat());
    stack.texture_descriptor.size.depth_or_array_layers = layers.len() as u32;
    stack.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    stack.asset_usage = RenderAssetUsages::RENDER_WORLD;
    // A folder that is watched keeps them, to stack again after an edit.
    if !server.watching_for_changes() {
        art.layer_pictures.clear();
    }
    Ok(images.insert(&art.species, stack)?)
}
