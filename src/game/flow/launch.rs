//! Starting the game, and starting missions within it.

use std::num::NonZero;
use std::sync::Arc;
use tidewell_content::ExpeditionSystem;

use bevy::prelude::*;
use tidewell_content::{
    AquariumStock, AssetFiles, Catalog, FileError, FileErrors, Library, MissionSource, StableId,
    StatModifiers,
};
use tidewell_math::workers::Workers;
use tidewell_sim::ocean::FishThreads;
use tidewell_sim::{self as sim, Checkpoint, Controller, Place, Progress, Session};

use super::replay::{self, Recorder};
use super::workshop::OpenInWorkshop;
use super::{
    AfterStep, Aquarium, MissionList, Notices, OnInput, Screen, SharedMission, expedition, next_run,
};
use crate::input::{Keys, Script, ScriptedHandover};
use crate::pilot::{HumanLimits, PilotOptions, Style};
use crate::storage::replay::Replay;
use crate::storage::{Career, Settings, Store};

/// How the game opens. Everything in it has been read and checked. Insert it before the plugins.
#[derive(Resource)]
pub struct Launch {
    library: Library,
    playing: Playing,
    session: Session,
    checkpoint: Checkpoint,
    /// The data folder that settings and progress are read from and saved to.
    pub store: Store,
    /// The input script to play, which may be empty.
    pub script: Script,
    /// Records each run. Keep a clone of it to have a run's replay once the app has ended.
    pub recorder: Recorder,
    /// A replay to open, with the name of its file.
    pub replay: Option<(String, Replay)>,
    /// What to open in place of the title.
    pub first_page: Option<FirstPage>,
    /// Whether the pilot has a person's limits.
    pub limited: bool,
    /// How the pilot plays.
    pub style: Style,
    /// The other choices about the pilot.
    pub pilot: PilotOptions,
    /// Whether a second player is seated from the start.
    pub is_pair: bool,
    /// The number of threads that move the fish. `None` gives one for each core.
    pub threads: Option<NonZero<u8>>,
    /// Whether an Expedition goes on from the saved run of its seed, if there is one. A page
    /// launches again each time that it is reloaded.
    pub resumes_expedition: bool,
}

/// Something that the game can open on, over the title's sea.
pub enum FirstPage {
    /// The page on which something is chosen to edit.
    WorkshopStart,
    /// The workshop, with this mission in it.
    Workshop(Box<OpenInWorkshop>),
    /// The card of a link's mission.
    SharedMission(SharedMission),
}

impl Command for FirstPage {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Self::WorkshopStart => {
                world.resource_mut::<NextState<Screen>>().set(Screen::WorkshopStart)
            }
            Self::Workshop(request) => _ = world.write_message(*request),
            Self::SharedMission(mission) => mission.apply(world),
        }
    }
}

impl Launch {
    /// Reads the game's data and the mission from `source`. The launch has one player, no script
    /// and no data folder until those fields are set.
    pub fn new(
        files: AssetFiles,
        source: MissionSource,
        controller: Controller,
        seed: u64,
    ) -> Result<Self, FileErrors> {
        let library = Library::open(files)?;
        let source = source.with_seed(seed);
        let session = load_session(&library, &source, seed)?;
        Ok(Self {
            checkpoint: Checkpoint::start(&session.mission),
            playing: Playing {
                source,
                controller,
                seed,
                demo: false,
                is_replay: false,
                is_pilots_try: false,
                difficulty: None,
                style: default(),
            },
            library,
            session,
            store: default(),
            script: default(),
            recorder: default(),
            replay: None,
            first_page: None,
            limited: false,
            style: default(),
            pilot: default(),
            is_pair: false,
            threads: None,
            resumes_expedition: false,
        })
    }

    /// Plays on the difficulty of this name, and leaves the saved choice as it is. Fails if there
    /// is no such difficulty.
    pub fn override_difficulty(&mut self, name: &str) -> Result<(), FileError> {
        let (id, known) =
            (StableId::new(name), self.library.catalog.difficulties.iter().map(|it| it.id()));
        if !known.clone().any(|it| it == id) {
            let known: Vec<_> = known.map(String::from).collect();
            return Err(FileError::new(
                name,
                format!("no such difficulty; give one of {}", known.join(", ")),
            ));
        }
        self.playing.difficulty = Some(id);
        Ok(())
    }

    /// Makes an Expedition's voyage at this `tier` and in this `ship`, whether or not they are locked.
    /// Fails if either is unknown, or if this is no Expedition.
    pub fn choose_voyage(
        &mut self,
        tier: Option<u32>,
        ship: Option<&str>,
    ) -> Result<(), FileErrors> {
        let catalog = &self.library.catalog;
        let Some(mut system) = self.playing.expedition_system() else {
            return Err(FileError::new("--tier and --ship", "are only for `expedition`").into());
        };
        system.tier = tier.unwrap_or(system.tier);
        if !(1..=catalog.tiers.len() as u32).contains(&system.tier) {
            let cause = format!("no such tier; give one from 1 to {}", catalog.tiers.len());
            return Err(FileError::new(system.tier, cause).into());
        }
        if let Some(name) = ship {
            let known: Vec<_> = catalog.ships.iter().map(|ship| ship.id.to_string()).collect();
            let unknown =
                || FileError::new(name, format!("no such ship; give one of {}", known.join(", ")));
            system.ship = catalog.ship_with_id(&StableId::new(name)).ok_or_else(unknown)?;
        }
        self.playing.source = MissionSource::Expedition(system);
        self.session = load_session(&self.library, &self.playing.source, self.playing.seed)?;
        self.checkpoint = Checkpoint::start(&self.session.mission);
        Ok(())
    }

    /// The game's data, as this launch has read it.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Shows the opening in place of the title's sea if the data folder holds no saves yet.
    fn show_opening_to_new_player(&mut self) {
        let is_new = [Career::FILE, Settings::FILE].iter().all(|file| !self.store.holds(file));
        if self.playing.source == MissionSource::Backdrop
            && self.store.folder().is_some()
            && is_new
            && self.replay.is_none()
            && self.first_page.is_none()
            && let Ok(session) =
                load_session(&self.library, &MissionSource::Opening, self.playing.seed)
        {
            self.playing.source = MissionSource::Opening;
            self.checkpoint = Checkpoint::start(&session.mission);
            self.session = session;
        }
    }

    /// Starts at the mission's checkpoint of this number: 0 is the start and 1 the first plunge.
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
        Self::new(AssetFiles::BuiltIn, MissionSource::Backdrop, Controller::Human, 0)
            .expect("the embedded assets are checked by the tests")
    }
}

/// What the simulation is running.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Playing {
    /// Where the running mission comes from.
    pub source: MissionSource,
    /// Who flies missions. The pilot always has the backdrop.
    pub(super) controller: Controller,
    seed: u64,
    /// Whether the mission is only being shown as a demo, and so counts for nothing.
    pub demo: bool,
    /// Whether it is a replay that is being watched.
    pub is_replay: bool,
    /// Whether the workshop has asked the pilot to try its mission.
    pub(super) is_pilots_try: bool,
    /// A difficulty to use in place of the saved one, which stays as it is.
    pub(super) difficulty: Option<StableId>,
    /// How the pilot plays, unless it has only been lent the ship.
    pub(super) style: Style,
}

impl Playing {
    /// Whether this is something to play, and not just the scenery behind a menu or the opening.
    pub fn is_mission(&self) -> bool {
        !matches!(
            self.source,
            MissionSource::Backdrop
                | MissionSource::Opening
                | MissionSource::Tank(_)
                | MissionSource::Preview
        )
    }

    /// Whether the workshop's mission is being tried.
    pub fn is_draft(&self) -> bool {
        matches!(self.source, MissionSource::Draft(_))
    }

    /// Who flies what is running.
    pub(super) fn flier(&self) -> Controller {
        let is_pilots = !self.is_mission() || self.demo || self.is_pilots_try && self.is_draft();
        if is_pilots { Controller::Pilot } else { self.controller }
    }

    /// Whether the opening scene is running.
    pub fn is_opening(&self) -> bool {
        self.source == MissionSource::Opening
    }

    /// The system of an Expedition that is being played, or `None` outside an Expedition.
    pub fn expedition_system(&self) -> Option<ExpeditionSystem> {
        if let MissionSource::Expedition(system) = self.source { Some(system) } else { None }
    }

    /// The menu that pausing opens, and that the others go back to.
    pub(super) fn hub_screen(&self) -> Screen {
        match self.source {
            MissionSource::Preview => Screen::Workshop,
            _ if !self.is_mission() => Screen::Title,
            MissionSource::Aquarium(_) => Screen::Tank,
            _ => Screen::Paused,
        }
    }

    /// Whether a person is playing, even if the pilot has the ship for now.
    pub fn has_player(&self) -> bool {
        let is_watched = self.demo || self.is_replay || self.is_pilots_try && self.is_draft();
        self.controller == Controller::Human && !is_watched
    }

    /// Returns the difficulty that is fixed for this play, or else the career's.
    pub(super) fn difficulty<'a>(
        &self,
        career: &Career,
        catalog: &'a Catalog,
    ) -> &'a StatModifiers {
        let fixed = catalog.difficulties.iter().find(|it| Some(it.id()) == self.difficulty);
        fixed.unwrap_or(career.difficulty(catalog))
    }

    fn first_screen(&self) -> Screen {
        match (self.is_mission(), self.demo) {
            (false, _) => Screen::Title,
            (true, true) => Screen::Demo,
            (true, false) => Screen::Playing,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut launch = app.world_mut().remove_resource::<Launch>().unwrap_or_default();
    let (settings, about_settings) = launch.store.load::<Settings>(Settings::FILE);
    let (career, about_career) = launch.store.load::<Career>(Career::FILE);
    launch.show_opening_to_new_player();
    let mut notices = app.world_mut().resource_mut::<Notices>();
    about_settings
        .iter()
        .chain(&settings.conflicts(Settings::FILE))
        .chain(&about_career)
        .for_each(|notice| notices.show(notice));
    let missions = MissionList::load(launch.library, &mut notices);
    for keys in [Keys::Whole].into_iter().chain(launch.is_pair.then_some(Keys::None)) {
        let mut player = sim::add_player(app.world_mut());
        player.insert(keys);
        if launch.limited {
            player.insert(HumanLimits::default());
        }
    }
    app.insert_state(launch.playing.first_screen())
        .insert_resource(missions)
        .insert_resource(Playing { style: launch.style, ..launch.playing })
        .insert_resource(settings.handling)
        .insert_resource(settings)
        .insert_resource(career)
        .insert_resource(launch.store)
        .insert_resource(launch.script)
        .insert_resource(launch.recorder)
        .insert_resource(launch.pilot)
        .insert_resource(FishThreads(Workers::new(launch.threads)))
        .add_systems(FixedPostUpdate, take_back_control.in_set(AfterStep::Controller))
        .add_systems(PreUpdate, apply_scripted_handover.in_set(OnInput::Controller))
        .add_systems(Startup, move |world: &mut World| {
            next_run::begin(world, launch.session.clone(), launch.checkpoint.clone());
            if launch.resumes_expedition && expedition::has_saved_run_of_this_seed(world) {
                expedition::continue_saved(world);
            }
            launch.first_page.take().into_iter().for_each(|page| page.apply(world));
            if let Some((name, replay)) = launch.replay.take()
                && let Err(error) = replay::open(world, &name, replay)
            {
                world.resource_mut::<Notices>().show(error);
            }
        });
}

fn load_session(
    library: &Library,
    source: &MissionSource,
    seed: u64,
) -> Result<Session, FileErrors> {
    Ok(Session {
        mission: Arc::new(library.mission(source)?),
        catalog: library.catalog.clone(),
        upgrades: Vec::new(),
        seed,
        spares: None,
    })
}

/// Runs `source` from its beginning, under whatever screen is up. If it will not load, says so,
/// changes nothing and returns false.
pub(super) fn switch(world: &mut World, source: MissionSource) -> bool {
    let seed = world.resource::<Playing>().seed;
    match load_session(&world.resource::<MissionList>().library, &source, seed) {
        Ok(session) => {
            world.resource_mut::<Playing>().source = source;
            let checkpoint = Checkpoint::start(&session.mission);
            next_run::begin(world, session, checkpoint);
            true
        }
        Err(error) => {
            world.resource_mut::<Notices>().show(error.brief());
            false
        }
    }
}

/// Runs `source` from its beginning, and goes to its first screen. If it will not load, this shows
/// a notice and changes nothing else.
pub fn start(world: &mut World, source: MissionSource) {
    if switch(world, source) {
        let screen = world.resource::<Playing>().first_screen();
        world.resource_mut::<NextState<Screen>>().set(screen);
    }
}

/// A pilot that was lent the ship for a crossing gives it back when that is over.
fn take_back_control(
    playing: Res<Playing>,
    place: Res<Place>,
    progress: Res<Progress>,
    mut players: Query<&mut Controller>,
) {
    let plunged = place.is_changed() && *place != Place::Space;
    if playing.is_mission() && playing.has_player() && (plunged || progress.outcome.is_some()) {
        players.iter_mut().for_each(|mut controller| *controller = playing.controller);
    }
}

/// A script's `pilot on` and `pilot off` do what starting with or without `--pilot` would.
fn apply_scripted_handover(
    mut handovers: MessageReader<ScriptedHandover>,
    mut playing: ResMut<Playing>,
    mut players: Query<&mut Controller>,
) {
    let Some(&ScriptedHandover(controller)) = handovers.read().last() else { return };
    playing.controller = controller;
    if playing.is_mission() && !playing.demo && !playing.is_replay {
        players.iter_mut().for_each(|mut own| *own = controller);
    }
}

/// Reads the data files again, and restarts the mission with them.
pub fn reload(world: &mut World) {
    match Library::open(world.resource::<MissionList>().library.files.clone()) {
        Ok(library) => {
            let missions = MissionList::load(library, &mut world.resource_mut());
            world.insert_resource(missions);
            // Its lists may no longer match the catalog's.
            world.remove_resource::<Aquarium>();
            let source = match world.resource::<Playing>().source.clone() {
                MissionSource::Aquarium(_) => MissionSource::Aquarium(AquariumStock::USUAL),
                // The workshop builds its own preview again.
                MissionSource::Preview => return,
                other => other,
            };
            start(world, source);
        }
        Err(error) => world.resource_mut::<Notices>().show(error),
    }
}
