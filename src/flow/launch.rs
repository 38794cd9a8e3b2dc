//! Starting the game, and starting missions within it.

use std::num::NonZero;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Notices, Screen};
use crate::content::{AssetFiles, FileError, Library, Mission, MissionSource};
use crate::input::Script;
use crate::math::workers::Workers;
use crate::sim::ocean::FishThreads;
use crate::sim::{self, Checkpoint, Helm, Session};
use crate::storage::Settings;

/// How the game opens. Everything in it has been read and checked. Insert it before the plugins.
#[derive(Resource)]
pub struct Launch {
    library: Library,
    playing: Playing,
    session: Session,
    checkpoint: Checkpoint,
    pub settings: Settings,
    pub notices: Vec<String>,
    pub script: Script,
    pub threads: Option<NonZero<u8>>,
}

impl Launch {
    pub fn new(
        files: AssetFiles,
        source: MissionSource,
        helm: Helm,
        seed: u64,
    ) -> Result<Self, FileError> {
        let library = Library::open(files)?;
        let session = session(&library, &source, seed)?;
        Ok(Self {
            checkpoint: Checkpoint::start(&session.mission),
            playing: Playing { source, helm },
            library,
            session,
            settings: default(),
            notices: default(),
            script: default(),
            threads: None,
        })
    }

    /// 0 is the start and 1 the first plunge.
    pub fn skip_to_checkpoint(&mut self, number: usize) -> Result<(), FileError> {
        let all = Checkpoint::all(&self.session);
        let cause = format!("has no checkpoint {number}; its last is {}", all.len() - 1);
        self.checkpoint = all
            .into_iter()
            .nth(number)
            .ok_or(FileError::new(&self.session.mission.title, cause))?;
        Ok(())
    }
}

impl Default for Launch {
    fn default() -> Self {
        Self::new(AssetFiles::Embedded, MissionSource::Backdrop, Helm::Player, 0)
            .expect("the embedded assets are checked by the tests")
    }
}

/// The missions that can be played.
#[derive(Resource)]
pub struct Shelf {
    pub library: Library,
    pub campaign: Vec<(MissionSource, Arc<Mission>)>,
}

impl Shelf {
    fn stock(library: Library, notices: &mut Notices) -> Self {
        let sources = library.catalog.campaign.iter().map(|id| MissionSource::Campaign(id.clone()));
        let campaign = sources.filter_map(|source| match library.mission(&source) {
            Ok(mission) => Some((source, Arc::new(mission))),
            Err(error) => {
                notices.show(error);
                None
            }
        });
        Self { campaign: campaign.collect(), library }
    }
}

/// What the simulation is running.
#[derive(Resource, Clone)]
pub struct Playing {
    pub source: MissionSource,
    /// Who flies missions. The pilot always has the backdrop.
    helm: Helm,
}

impl Playing {
    pub fn is_mission(&self) -> bool {
        self.source != MissionSource::Backdrop
    }

    fn first_screen(&self) -> Screen {
        if self.is_mission() { Screen::Playing } else { Screen::Title }
    }
}

pub(super) fn plugin(app: &mut App) {
    let launch = app.world_mut().remove_resource::<Launch>().unwrap_or_default();
    let mut notices = app.world_mut().resource_mut::<Notices>();
    launch.notices.iter().for_each(|notice| notices.show(notice));
    let shelf = Shelf::stock(launch.library, &mut notices);
    app.insert_state(launch.playing.first_screen())
        .insert_resource(shelf)
        .insert_resource(launch.playing)
        .insert_resource(launch.settings.bindings)
        .insert_resource(launch.settings.levels)
        .insert_resource(launch.script)
        .insert_resource(FishThreads(Workers::new(launch.threads)))
        .add_systems(Startup, move |world: &mut World| {
            begin(world, launch.session.clone(), launch.checkpoint.clone());
        });
}

fn session(library: &Library, source: &MissionSource, seed: u64) -> Result<Session, FileError> {
    Ok(Session {
        mission: Arc::new(library.mission(source)?),
        catalog: library.catalog.clone(),
        seed,
    })
}

fn begin(world: &mut World, session: Session, checkpoint: Checkpoint) {
    let playing = world.resource::<Playing>();
    let helm = if playing.is_mission() { playing.helm } else { Helm::Pilot };
    world.insert_resource(helm);
    sim::begin(world, session, checkpoint);
}

/// Starts `source` from its beginning. If it will not load, says so and changes nothing.
pub(super) fn start(world: &mut World, source: MissionSource) {
    let seed = world.resource::<Session>().seed;
    match session(&world.resource::<Shelf>().library, &source, seed) {
        Ok(session) => {
            let mut playing = world.resource_mut::<Playing>();
            playing.source = source;
            let (screen, checkpoint) =
                (playing.first_screen(), Checkpoint::start(&session.mission));
            begin(world, session, checkpoint);
            world.resource_mut::<NextState<Screen>>().set(screen);
        }
        Err(error) => world.resource_mut::<Notices>().show(error),
    }
}

/// Reads the data files again, and restarts the mission with them.
pub fn reload(world: &mut World) {
    match Library::open(world.resource::<Shelf>().library.files.clone()) {
        Ok(library) => {
            let shelf = Shelf::stock(library, &mut world.resource_mut());
            world.insert_resource(shelf);
            start(world, world.resource::<Playing>().source.clone());
        }
        Err(error) => world.resource_mut::<Notices>().show(error),
    }
}
