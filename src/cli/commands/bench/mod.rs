//! `tidewell bench`

mod costs;
mod flock;
mod frame;
mod path;
mod plain;
mod plain_flock;
mod play;
mod replay;
mod report;
mod rig;
mod soak;
mod workshop;

use std::io::Write;

use bevy::math::UVec2;
use bevy::prelude::default;
use tidewell_game::storage::{Quality, Store};

use self::report::{Report, milliseconds};
use super::options::{CommonOptions, MissionArgs, seconds, size};
use super::{Failure, crash_handler};

/// The arguments of `tidewell bench`.
#[derive(clap::Args)]
pub struct Args {
    what: Benchmark,
    #[command(flatten)]
    start: MissionArgs,
    /// How many fish, for `flock` and `frame`
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    fish: u32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// The picture's quality, in place of the one in the settings
    #[arg(long)]
    quality: Option<Quality>,
    /// The most seconds of the player's time, for `frame`, `play` and `soak`
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// Which benchmark to run.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Benchmark {
    /// A whole tick of a sea full of fish, against plain boids on one thread
    Flock,
    /// Predicting ten minutes of flight among 12 bodies, against doing it afresh each frame
    Path,
    /// Whole frames of the Aquarium with all its fish in view, against an entity for each fish
    Frame,
    /// Every frame of the pilot's run of MISSION, against an empty frame of two passes
    Play,
    /// Memory, entities and assets through 100 retries, and through an hour of the Expedition
    Soak,
    /// The size of the pilot's replay of MISSION, what recording it costs, and checking it and seeking in it
    Replay,
    /// Edits and tries in the workshop, on MISSION or the largest sea, against frames with no edit
    Workshop,
}

/// Runs one benchmark and prints its report.
pub fn run(common: &CommonOptions, args: &Args) -> Result<(), Failure> {
    if args.start.mission.is_some()
        && !matches!(
            args.what,
            Benchmark::Play | Benchmark::Soak | Benchmark::Replay | Benchmark::Workshop
        )
    {
        return Err("only `bench play`, `soak`, `replay` and `workshop` take a mission".into());
    }
    crash_handler::guard(Store::default(), default(), || {
        let report = match args.what {
            Benchmark::Flock => flock::time(common, args.fish)?,
            Benchmark::Path => path::time(common)?,
            Benchmark::Frame => frame::time(common, args)?,
            Benchmark::Play => play::time(common, args)?,
            Benchmark::Soak => soak::measure(common, args)?,
            Benchmark::Replay => replay::time(common, &args.start)?,
            Benchmark::Workshop => workshop::time(common, args)?,
        };
        let text = if args.json { report.json() } else { report.table() };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    })
}
