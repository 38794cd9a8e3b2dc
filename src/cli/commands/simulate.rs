//! `tidewell simulate`

use std::io::Write;

use super::options::{CommonOptions, RecordOption, RunOptions, seconds};
use super::{Failure, SteppedGame, progress_bar};

/// The arguments of `tidewell simulate`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    record: RecordOption,
    /// Stop after this many seconds of the player's time, not when the mission ends
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
}

/// Plays the mission with no picture, and prints its summary as JSON.
pub fn run(common: &CommonOptions, args: &Args) -> Result<(), Failure> {
    args.record.check()?;
    let mut simulation = SteppedGame::headless(common, &args.run)?;
    simulation.progress = progress_bar::bar("Seconds played", args.seconds.map(|end| end as u64));
    match args.seconds {
        Some(seconds) => simulation.run_for(seconds),
        None => simulation.run_to_end(),
    }
    simulation.progress.finish_and_clear();
    args.record.write(simulation.finish_recording())?;
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&simulation.summary())?)?)
}
