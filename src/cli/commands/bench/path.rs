//! `tidewell bench path`

use std::sync::Arc;

use bevy::math::Vec2;
use tidewell_content::{Catalog, Mission};
use tidewell_game::headless::options::CommonOptions;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{CoastingShip, Ephemeris, Forecast, LONGEST_PATH_SECONDS, Path};
use tidewell_sim::{BodyPositions, Session};

use super::{Report, milliseconds};
use crate::cli::Failure;
use crate::cli::commands::progress_bar;

/// How many frames are timed. The ship burns in 70 of every 120, so the median is a frame of a
/// burn.
const FRAMES: u32 = 1200;
/// The baseline is slow, so it is timed on one frame in this many.
const BASELINE_STRIDE: u32 = 12;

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
        upgrades: Vec::new(),
        spares: None,
    })
}

/// Times keeping the forecast up to date, against predicting the whole path afresh.
pub fn time(common: &CommonOptions) -> Result<Report, Failure> {
    let session = &crowded_system(Catalog::load(&common.asset_files())?)?;
    let sky = BodyPositions::at(session.system(), 0.0);
    let motion = sky[BodyId(0)] + Motion { position: Vec2::X * 14_000.0, velocity: Vec2::Y * 27.0 };
    let mut ship = CoastingShip { tick: Tick(0), motion };
    let mut ephemeris = Ephemeris::new(session, ship.tick);
    let mut forecast = Forecast::new(session, &sky, &mut ephemeris, ship);

    let (mut game, mut baseline) = (Vec::new(), Vec::new());
    for frame in progress_bar::bar("Frames", Some(FRAMES.into())).wrap_iter(0..FRAMES) {
        let burning = frame % 120 < 70;
        ephemeris.advance(&mut ship, if burning { Vec2::Y * 0.5 } else { Vec2::ZERO });
        let sky = BodyPositions::at(session.system(), ship.tick.seconds());
        game.push(milliseconds(|| {
            ephemeris.forget_before(ship.tick);
            forecast.follow(session, &sky, &mut ephemeris, ship);
        }));
        if frame % BASELINE_STRIDE == 0 {
            baseline.push(milliseconds(|| {
                let mut path = Path::from(ship);
                path.extend(
                    &mut Ephemeris::new(session, ship.tick),
                    ship.tick + ticks(LONGEST_PATH_SECONDS),
                    u32::MAX,
                );
                std::hint::black_box(path);
            }));
        }
    }
    let mut report = Report::default();
    report.time("game", game);
    report.time("baseline", baseline);
    Ok(report)
}
