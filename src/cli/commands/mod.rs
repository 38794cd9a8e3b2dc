//! The commands of the desktop's `tidewell`.

mod bench;
mod capture;
mod check;
mod map;
mod missions;
mod play;
mod progress_bar;
mod saves;
mod simulate;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::desktop::{self, crash_handler};
use super::{Failure, SteppedGame, fast_forward, options, rendered};

const EXAMPLES: &str = "\
Examples:
  tidewell                                  Open the title screen
  tidewell play aquarium                    Swim among the fish
  tidewell play expedition --seed 42        Fly the run that a friend flew
  tidewell edit my-mission.ron              Make a mission in the workshop
  tidewell check my-mission.ron             Find the mistakes in a mission
  tidewell simulate first-splash --pilot    Have the pilot win, with no window";

/// Fall between ocean worlds on a nearly empty tank, hit the water, and bring everyone home.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "tidewell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: options::CommonOptions,
}

/// The subcommands of `tidewell`.
#[derive(Subcommand)]
enum Command {
    /// Open straight into a mission
    Play(play::Args),
    /// Open the workshop, in which missions are made
    Edit {
        /// A .ron file, which need not exist yet; or a campaign id, `expedition` or a link, to begin from a copy
        file: Option<String>,
    },
    /// Watch a replay
    Replay {
        /// The replay's file
        file: PathBuf,
    },
    /// Play a replay with no window, print its summary, and fail unless it ends as it claims
    Verify {
        /// The replay's file
        file: PathBuf,
    },
    /// Print the campaign's mission ids, in order
    Missions,
    /// Run with no window as fast as possible, then print a JSON summary
    Simulate(simulate::Args),
    /// Run with the real renderer and no window, and save pictures
    Capture(capture::Args),
    /// Check missions (.ron), settings and saves (.toml), and replays (.replay)
    Check(check::Args),
    /// Draw a mission's system and each of its seas, with a grid in the file's units
    Map(map::Args),
    /// Move settings, progress, best runs and your own missions as one file
    #[command(subcommand)]
    Saves(saves::Command),
    /// Measure speed or memory, beside a plain baseline
    Bench(bench::Args),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    crate::assets::supply();
    desktop::attach_console();
    let Cli { command, common } = Cli::parse();
    // A launcher gives no command. A script that gives one must never be left waiting on a dialog.
    let is_launched = command.is_none();
    let result = match command.unwrap_or_else(|| Command::Play(play::Args::default())) {
        Command::Play(args) => play::run(&common, &args),
        Command::Edit { file } => play::edit(&common, file.as_deref()),
        Command::Replay { file } => play::watch(&common, &file),
        Command::Verify { file } => verify::run(&common, &file),
        Command::Missions => missions::run(&common),
        Command::Simulate(args) => simulate::run(&common, &args),
        Command::Capture(args) => capture::run(common, &args),
        Command::Check(args) => check::run(&common, &args),
        Command::Map(args) => map::run(&common, &args),
        Command::Saves(command) => saves::run(&common, &command),
        Command::Bench(args) => bench::run(&common, &args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("tidewell: {failure}");
            if is_launched {
                desktop::show_failure(&failure.to_string());
            }
            ExitCode::FAILURE
        }
    }
}
