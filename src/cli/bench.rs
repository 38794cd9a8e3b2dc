//! `tidewell bench`

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use bevy::math::Vec2;
use serde::Serialize;

use super::Failure;
use super::options::Common;
use crate::content::{Catalog, Mission};
use crate::math::clock::{Tick, ticks};
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::sim::space::{Coast, Ephemeris, Forecast, LONGEST, Path};
use crate::sim::{Session, Sky};

/// Of every 120, the first 70 burn, so the median is a frame of a burn.
const FRAMES: u32 = 1200;
/// The baseline is slow, so it is timed on one frame in this many.
const BASELINE_STRIDE: u32 = 12;

#[derive(clap::Args)]
pub struct Args {
    what: Subject,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// Predicting ten minutes of flight among 12 bodies, against doing it afresh each frame
    Path,
}

/// Milliseconds a frame.
#[derive(Serialize)]
struct Figures {
    game_ms: f64,
    game_p99_ms: f64,
    baseline_ms: f64,
    baseline_p99_ms: f64,
}

pub fn run(common: &Common, args: &Args) -> Result<(), Failure> {
    let (game, baseline) = match args.what {
        Subject::Path => time_paths(&crowded_system(Catalog::load(&common.asset_files())?)?),
    };
    let ((game_ms, game_p99_ms), (baseline_ms, baseline_p99_ms)) =
        (percentiles(game), percentiles(baseline));
    let report = match args.json {
        true => {
            serde_json::to_string(&Figures { game_ms, game_p99_ms, baseline_ms, baseline_p99_ms })?
        }
        false => format!(
            "game      median {game_ms:.3} ms, 99th percentile {game_p99_ms:.3} ms\n\
             baseline  median {baseline_ms:.3} ms, 99th percentile {baseline_p99_ms:.3} ms"
        ),
    };
    Ok(writeln!(std::io::stdout(), "{report}")?)
}

/// The median and the 99th percentile.
fn percentiles(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() * 99 / 100])
}

/// A star and eleven planets, with the ship so far out that its path is always the longest.
fn crowded_system(catalog: Catalog) -> Result<Session, Failure> {
    let planets = (1..12).map(|number| {
        let orbit = format!(
            "around: \"Star\", distance: {}, phase: {}, eccentricity: 0.05",
            number * 900,
            number * 47
        );
        format!("(name: \"{number}\", mass: 2000, radius: 40, orbit: ({orbit})),")
    });
    let text = format!(
        "(start: Orbit((around: \"Star\", distance: 14000)), bodies: [(name: \"Star\", mass: 700000, radius: 300), {}])",
        planets.collect::<String>()
    );
    Ok(Session {
        mission: Arc::new(Mission::parse("benchmark", &text, &catalog)?),
        catalog: Arc::new(catalog),
        seed: 0,
    })
}

fn time_paths(session: &Session) -> (Vec<f64>, Vec<f64>) {
    let milliseconds = |work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let sky = Sky::at(session.system(), 0.0);
    let motion = sky[BodyId(0)] + Motion { position: Vec2::X * 14_000.0, velocity: Vec2::Y * 27.0 };
    let mut ship = Coast { tick: Tick(0), motion };
    let mut ephemeris = Ephemeris::new(session, ship.tick);
    let mut forecast = Forecast::new(session, &sky, &mut ephemeris, ship);

    let (mut game, mut baseline) = (Vec::new(), Vec::new());
    for frame in 0..FRAMES {
        let burning = frame % 120 < 70;
        ephemeris.advance(&mut ship, if burning { Vec2::Y * 0.5 } else { Vec2::ZERO });
        let sky = Sky::at(session.system(), ship.tick.seconds());
        game.push(milliseconds(&mut || {
            ephemeris.forget_before(ship.tick);
            forecast.follow(session, &sky, &mut ephemeris, ship);
        }));
        if frame % BASELINE_STRIDE == 0 {
            baseline.push(milliseconds(&mut || {
                let mut path = Path::from(ship);
                path.extend(
                    &mut Ephemeris::new(session, ship.tick),
                    ship.tick + ticks(LONGEST),
                    u32::MAX,
                );
                std::hint::black_box(path);
            }));
        }
    }
    (game, baseline)
}
