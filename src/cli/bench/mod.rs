//! `tidewell bench`

mod flock;
mod path;

use std::io::Write;
use std::time::Instant;

use serde_json::{Map, Value};

use super::Failure;
use super::options::Common;

#[derive(clap::Args)]
pub struct Args {
    what: Subject,
    /// How many fish
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    fish: u32,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// A whole tick of a sea full of fish, against plain boids on one thread
    Flock,
    /// Predicting ten minutes of flight among 12 bodies, against doing it afresh each frame
    Path,
}

/// What was timed, and the milliseconds that each go at it took.
type Timings = Vec<(&'static str, Vec<f64>)>;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn run(common: &Common, args: &Args) -> Result<(), Failure> {
    let timings = match args.what {
        Subject::Flock => flock::time(common, args.fish)?,
        Subject::Path => path::time(common)?,
    };
    let (mut json, mut table) = (Map::new(), String::new());
    for (name, mut times) in timings {
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        json.extend([
            (format!("{name}_ms"), median.into()),
            (format!("{name}_p99_ms"), worst.into()),
        ]);
        table += &format!("{name:<10} median {median:.3} ms, 99th percentile {worst:.3} ms\n");
    }
    let report = if args.json { format!("{}\n", Value::Object(json)) } else { table };
    Ok(write!(std::io::stdout(), "{report}")?)
}
