//! What the workshop asks of the rest of the game. The workshop itself is a crate of its own.

use std::path::PathBuf;

use bevy::prelude::*;
use tidewell_content::{FileErrors, Library, MissionDef, MissionSource, read_text};
use tidewell_math::clock::Tick;
use tidewell_platform as platform;
use tidewell_sim::{Checkpoint, CheckpointKind, Controller, ShowPreview};

use super::next_run::{NextRun, PrepareRun};
use super::{Playing, launch, next_run};
use crate::storage::replay::LegCause;

/// The asset that a new mission begins as.
pub const BLANK_MISSION: &str = "workshop/blank.ron";

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenInWorkshop>().add_systems(PrepareRun, begin_part_way);
}

/// A request to edit a mission.
#[derive(Message, Clone)]
pub struct OpenInWorkshop {
    /// The mission, which may have mistakes.
    pub mission: MissionDef,
    /// The file that it came from, if that is the player's own.
    pub file: Option<MissionFile>,
}

/// A mission's file, as it was last read or written.
#[derive(Clone, PartialEq)]
pub struct MissionFile {
    /// Where it is.
    pub path: PathBuf,
    /// What it held, or `None` if there was no such file yet.
    pub text: Option<String>,
}

impl OpenInWorkshop {
    /// Reads the mission of `source`, without checking it. An Expedition gives one of its worlds, and
    /// a file that does not exist yet gives the blank mission.
    pub fn load(library: &Library, source: &MissionSource) -> Result<Self, FileErrors> {
        let asset = |path: &str| MissionDef::parse(path, &library.files.text(path)?);
        let mut file = None;
        let mission = match source {
            MissionSource::Campaign(id) => asset(&library.campaign_file(id)?),
            MissionSource::Expedition(system) => system.first_world(&library.catalog),
            MissionSource::Text(text) => MissionDef::parse("the mission", text),
            MissionSource::File(path) => {
                let text = platform::exists(path).then(|| read_text(path)).transpose()?;
                let parsed =
                    text.as_ref().map(|it| MissionDef::parse(&path.display().to_string(), it));
                file = Some(MissionFile { path: path.clone(), text });
                parsed.unwrap_or_else(|| asset(BLANK_MISSION))
            }
            _ => asset(BLANK_MISSION),
        };
        Ok(Self { mission: mission?, file })
    }
}

/// A command that ends whatever run is in play, and shows a preview in its place.
pub struct EndRunAndPreview(pub ShowPreview);

impl Command for EndRunAndPreview {
    type Out = ();

    fn apply(self, world: &mut World) {
        let mut playing = world.resource_mut::<Playing>();
        if playing.source != MissionSource::Preview {
            playing.source = MissionSource::Preview;
            playing.is_pilots_try = false;
            let session = self.0.session.clone();
            let start = Checkpoint::start(&session.mission);
            next_run::begin(world, session, start);
        }
        self.0.apply(world);
    }
}

/// A command that plays the workshop's mission, until the player goes back to the workshop.
pub struct TryDraft {
    /// The text of the mission, which must have no mistakes.
    pub text: String,
    /// Who flies it.
    pub controller: Controller,
    /// Where and when it begins, if not at its start.
    pub part_way: Option<PartWay>,
}

/// A place and a time at which a try begins. The resource lasts until the next try, so that restarting
/// goes back there.
#[derive(Resource, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PartWay {
    /// Where the ship is put.
    pub arrival: CheckpointKind,
    /// The time in the mission.
    pub tick: Tick,
}

impl Command for TryDraft {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.remove_resource::<PartWay>();
        self.part_way.into_iter().for_each(|it| world.insert_resource(it));
        world.resource_mut::<Playing>().is_pilots_try = self.controller == Controller::Pilot;
        launch::start(world, MissionSource::Draft(self.text));
    }
}

fn begin_part_way(playing: Res<Playing>, part_way: If<Res<PartWay>>, mut next: ResMut<NextRun>) {
    if playing.is_draft() {
        next.checkpoint = Checkpoint::anywhere(&next.session, part_way.arrival, part_way.tick);
        next.cause = LegCause::PartWay;
    }
}
