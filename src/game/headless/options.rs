//! The options that several commands share, and the launch that they add up to.

use std::io::ErrorKind;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::math::UVec2;
use tidewell_content::{AssetFiles, FileError, FileErrors, MissionSource, read_text};
use tidewell_platform as platform;
use tidewell_sim::Controller;

use crate::flow::replay::Recorder;
use crate::flow::workshop::OpenInWorkshop;
use crate::flow::{FirstPage, Launch, SharedMission};
use crate::pilot::{Picks, Style};
use crate::storage::replay::Replay;
use crate::storage::{Store, is_link, read_link};

/// The longest time that any option takes, in seconds: one day.
const MAX_SECONDS: f64 = 86_400.0;

/// The longest side of a picture, in pixels.
const MAX_SIDE_PIXELS: u32 = 8192;

/// The options that every command takes.
#[derive(clap::Args, Clone)]
// Without `about = None`, clap would show the line above as the help of the whole command.
#[command(next_help_heading = "Options of every command", about = None, long_about = None)]
pub struct CommonOptions {
    /// Keep settings, progress and photos here instead of the platform's folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Let the built-in pilot play
    #[arg(long, global = true)]
    pub pilot: bool,
    /// Give the pilot a quarter second of reaction and an unsteady aim
    #[arg(long, global = true, requires = "pilot")]
    limited: bool,
    /// How the pilot plays
    #[arg(long, global = true, requires = "pilot", ignore_case = true)]
    style: Option<Style>,
    /// How the pilot chooses shoals, worlds and fittings
    #[arg(long, global = true, requires = "pilot", ignore_case = true)]
    picks: Option<Picks>,
    /// Seconds from one surge of `--style metronome` to the next [default: 3]
    #[arg(long, global = true, requires = "style", value_name = "SECONDS", value_parser = period)]
    period: Option<f32>,
    /// Play on this difficulty, in place of the saved one: gentle, normal or rough
    #[arg(long, global = true, value_name = "NAME")]
    difficulty: Option<String>,
    /// With 2, the first has the keyboard and the first pad, and the second the second pad
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    players: u8,
    /// Feed the timed device events in this file; with `-`, `capture` reads them as they are typed
    #[arg(long, global = true, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Vary the fish, enemies and pickups, and the Expedition's worlds
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Move the fish on this many threads, instead of one for each core
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Lay the files in this folder over the built-in assets, and reload them as they change
    #[arg(long, global = true, value_name = "DIR", value_parser = existing_folder)]
    assets: Option<PathBuf>,
}

/// The arguments that choose a mission and the checkpoint to start at.
#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct MissionArgs {
    /// An id from `tidewell missions`, `aquarium`, `expedition`, the path of a .ron file, or a link; the title screen if left out
    pub mission: Option<String>,
    /// Start at the mission's Nth checkpoint; 1 is the first plunge
    #[arg(long, value_name = "N", requires = "mission")]
    pub checkpoint: Option<usize>,
    /// For `expedition`: the tier, from 1. One that is still locked sets no record
    #[arg(long, value_name = "N", requires = "mission")]
    pub tier: Option<u32>,
    /// For `expedition`: gannet, cormorant, albatross or puffin. One that is still locked sets no record
    #[arg(long, value_name = "ID", requires = "mission")]
    pub ship: Option<String>,
}

/// The option that writes a run's replay.
#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct RecordOption {
    /// Write the replay of the last run to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RecordOption {
    /// Fails now if the file could not be written later, when that would cost a whole run.
    pub fn check(&self) -> Result<(), FileError> {
        let Some(path) = &self.record else { return Ok(()) };
        let cause = match platform::read(path, Replay::MOST_BYTES) {
            Ok(bytes) if !bytes.is_empty() && !Replay::is_in(&bytes) => {
                "is not a replay, and is left as it is".to_owned()
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                format!("cannot be written: {error}")
            }
            _ => return Ok(()),
        };
        Err(FileError::new(path.display(), cause))
    }

    /// Writes the file, if one was asked for.
    pub fn write(&self, recorder: &Recorder) -> Result<(), FileError> {
        let Some(path) = &self.record else { return Ok(()) };
        let failure =
            |cause: String| FileError::new(path.display(), format!("was not written: {cause}"));
        let replay =
            recorder.replay().ok_or(failure("no mission or voyage was played".to_owned()))?;
        replay.write(path).map_err(|error| failure(error.to_string()))
    }
}

/// How a run with no window keeps time.
#[derive(clap::Args)]
pub struct RunOptions {
    /// The mission to run, and where to start in it.
    #[command(flatten)]
    pub start: MissionArgs,
    /// The frame rate to pretend to have
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub fps: u32,
}

impl CommonOptions {
    /// The built-in assets, with the folder from `--assets` laid over them if one was given.
    pub fn asset_files(&self) -> AssetFiles {
        self.assets.clone().map_or(AssetFiles::BuiltIn, AssetFiles::Overlay)
    }

    /// Whether the script is `-`. The caller must then read it, since the launch will hold none.
    pub fn take_typed_script(&mut self) -> bool {
        self.script.take_if(|path| path.as_os_str() == "-").is_some()
    }

    /// The player's data folder. It is read-only with `--pilot`, since the pilot's wins are not the
    /// player's.
    pub fn players_store(&self, folder: &Path) -> Store {
        if self.pilot { Store::at(folder).read_only() } else { Store::at(folder) }
    }

    /// Builds the launch for the mission and the checkpoint that `start` names.
    pub fn launch(&self, start: &MissionArgs) -> Result<Launch, FileErrors> {
        if let Some(link) = start.mission.as_deref().filter(|it| is_link(it)) {
            let mut launch = self.launch_into(MissionSource::Backdrop)?;
            let mission = SharedMission::of_link(link, &launch.library().catalog)?;
            launch.first_page = Some(FirstPage::SharedMission(mission));
            return Ok(launch);
        }
        let file = start.mission.as_deref().map(Path::new);
        if let Some(path) = file.filter(|it| {
            it.extension().is_some_and(|it| it.eq_ignore_ascii_case(Replay::EXTENSION))
        }) {
            return self.launch_viewer(path);
        }
        let source = start.mission.as_deref().map_or(MissionSource::Backdrop, MissionSource::from);
        let mut launch = self.launch_into(source)?;
        if start.tier.is_some() || start.ship.is_some() {
            launch.choose_voyage(start.tier, start.ship.as_deref())?;
        }
        if let Some(number) = start.checkpoint {
            launch.skip_to_checkpoint(number)?;
        }
        Ok(launch)
    }

    /// Builds the launch that opens the workshop, on the mission with this id, path or link if one is
    /// given.
    pub fn launch_workshop(&self, mission: Option<&str>) -> Result<Launch, FileErrors> {
        let mut launch = self.launch_into(MissionSource::Backdrop)?;
        let load = |typed: &str| match is_link(typed) {
            true => Ok(OpenInWorkshop { mission: read_link(typed)?, file: None }),
            false => OpenInWorkshop::load(
                launch.library(),
                &MissionSource::from(typed).with_seed(self.seed),
            ),
        };
        let request = mission.map(load).transpose()?.map(Box::new);
        launch.first_page = Some(request.map_or(FirstPage::WorkshopStart, FirstPage::Workshop));
        Ok(launch)
    }

    /// Builds the launch that opens the replay at `path`.
    pub fn launch_viewer(&self, path: &Path) -> Result<Launch, FileErrors> {
        let (replay, complaint) = Replay::read(path)?;
        complaint.map_or(Ok(()), Err)?;
        let mut launch = self.launch_into(MissionSource::Backdrop)?;
        launch.replay = Some((path.file_name().unwrap_or_default().display().to_string(), replay));
        Ok(launch)
    }

    /// Builds the launch for the beginning of `source`, with these options applied.
    pub fn launch_into(&self, source: MissionSource) -> Result<Launch, FileErrors> {
        let controller = if self.pilot { Controller::Pilot } else { Controller::Human };
        let mut launch = Launch::new(self.asset_files(), source, controller, self.seed)?;
        launch.threads = self.threads;
        launch.limited = self.limited;
        launch.style = self.style.unwrap_or_default();
        launch.pilot.picks = self.picks.unwrap_or_default();
        launch.pilot.metronome_seconds = self.period.unwrap_or(launch.pilot.metronome_seconds);
        launch.is_pair = self.players == 2;
        if let Some(name) = &self.difficulty {
            launch.override_difficulty(name)?;
        }
        if let Some(path) = &self.script {
            launch.script.extend(&path.display().to_string(), &read_text(path)?, Duration::ZERO)?;
        }
        launch.store = self.data_dir.as_deref().map(Store::at).unwrap_or_default();
        Ok(launch)
    }
}

/// Parses an option's value as a time in seconds, from 0 to one day.
pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or(format!("expected seconds from 0 to {MAX_SECONDS}"))
}

/// A period must be long enough for a ping and then a surge.
fn period(text: &str) -> Result<f32, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (1.5..=60.0).contains(seconds));
    seconds.ok_or("expected seconds from 1.5 to 60")
}

/// Parses an option's value as a picture's size in pixels, such as `1920x1080`.
pub fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PIXELS).contains(side));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!("expected a size such as 1920x1080, with sides from 1 to {MAX_SIDE_PIXELS}"))
}

/// A misspelt overlay would otherwise change nothing, and say nothing.
fn existing_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
