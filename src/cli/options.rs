//! The options that several commands share, and the launch that they add up to.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::content::{AssetFiles, FileError, MissionSource, read_text};
use crate::flow::Launch;
use crate::sim::Helm;
use crate::storage::Store;

/// The longest time that any option takes, in seconds: one day.
const LONGEST: f64 = 86_400.0;

#[derive(clap::Args)]
pub struct Common {
    /// Keep settings, progress and photos here instead of the platform's folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Let the built-in pilot play
    #[arg(long, global = true)]
    pilot: bool,
    /// Give the pilot a quarter second of reaction and an unsteady aim
    #[arg(long, global = true, requires = "pilot")]
    limited: bool,
    /// Feed the timed device events in this file
    #[arg(long, global = true, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Vary the fish, enemies and pickups, and the Expedition's worlds
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Move the fish on this many threads, instead of one for each core
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Read assets from this folder instead of the built-in ones, and reload them as they change
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
pub struct Opening {
    /// An id from `tidewell missions`, `aquarium`, `expedition`, or the path of a .ron file; the title screen if left out
    mission: Option<String>,
    /// Start at the mission's Nth checkpoint; 1 is the first plunge
    #[arg(long, value_name = "N", requires = "mission")]
    checkpoint: Option<usize>,
}

/// How a run with no window keeps time.
#[derive(clap::Args)]
pub struct Pretence {
    #[command(flatten)]
    pub opening: Opening,
    /// The frame rate to pretend to have
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub fps: u32,
}

impl Common {
    pub fn asset_files(&self) -> AssetFiles {
        self.assets.clone().map_or(AssetFiles::Embedded, AssetFiles::Folder)
    }

    /// `usual_folder` is the data folder if `--data-dir` names none.
    pub fn launch(
        &self,
        opening: &Opening,
        usual_folder: Option<&Path>,
    ) -> Result<Launch, FileError> {
        let source =
            opening.mission.as_deref().map_or(MissionSource::Backdrop, MissionSource::from);
        let helm = if self.pilot { Helm::Pilot } else { Helm::Player };
        let mut launch = Launch::new(self.asset_files(), source, helm, self.seed)?;
        (launch.threads, launch.limited) = (self.threads, self.limited);
        if let Some(number) = opening.checkpoint {
            launch.skip_to_checkpoint(number)?;
        }
        if let Some(path) = &self.script {
            launch.script.extend(&path.display().to_string(), &read_text(path)?, Duration::ZERO)?;
        }
        launch.store = self.data_dir.as_deref().or(usual_folder).map(Store::at).unwrap_or_default();
        Ok(launch)
    }
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LONGEST).contains(seconds));
    seconds.ok_or(format!("expected seconds from 0 to {LONGEST}"))
}
