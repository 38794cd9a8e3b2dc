//! `tidewell bench flock`: the game's whole tick in a sea with rock, a current, a harvester,
//! predators and an escort, beside the plain kernel.

use std::sync::Arc;

use bevy::math::{Vec2, Vec3};
use tidewell_content::{Catalog, Mission};
use tidewell_game::headless::options::{CommonOptions, RunOptions};
use tidewell_sim::ocean::{Escort, Schools};
use tidewell_sim::{self as sim, Checkpoint, PlayerAccess, Session, ShipCommand};

use super::plain_flock::PlainFlock;
use super::{Report, milliseconds};
use crate::cli::commands::progress_bar;
use crate::cli::{Failure, SteppedGame};

/// The most fish in one school.
const FISH_PER_SCHOOL: u32 = 10_000;
/// Ticks in which the schools form, before any is timed.
const FORMING_TICKS: u32 = 600;
/// Ticks that are timed.
const TIMED_TICKS: u32 = 300;
/// The baseline is slow, so it is timed beside one tick in this many.
const BASELINE_STRIDE: u32 = 5;
/// The most fish that are examined to describe the schools.
const SAMPLED_FISH: usize = 500;
/// A fish's neighbours are those within this many sea units.
const NEIGHBOURHOOD: f32 = 50.0;
/// The water that one school has to itself, in sea units.
const SCHOOL_AREA: Vec2 = Vec2::new(2200.0, 1400.0);

/// Schools side by side over a hilly floor. With `hunted`, each has sharks to ball it up.
fn sea(common: &CommonOptions, fish: u32, hunted: bool) -> Result<Session, Failure> {
    let catalog = Catalog::load(&common.asset_files())?;
    let schools = fish.div_ceil(FISH_PER_SCHOOL);
    let (columns, rows) = (schools.div_ceil(4).min(9), schools.min(4));
    let size = SCHOOL_AREA * Vec2::new(columns as f32, rows as f32) + Vec2::Y * 300.0;
    let home = |school: u32| {
        let plot = Vec2::new((school / rows % columns) as f32, (school % rows) as f32) + 0.5;
        format!("home: ({}, {})", plot.x * SCHOOL_AREA.x - size.x / 2.0, -plot.y * SCHOOL_AREA.y)
    };
    let stock = |species, count| {
        let school =
            |school| format!("(species: \"{species}\", count: {count}, {}),", home(school));
        (0..schools).map(school).collect::<String>()
    };
    let hills = (0..=columns * 4).map(|hill| {
        let x = hill as f32 * SCHOOL_AREA.x / 4.0 - size.x / 2.0;
        format!("({x}, {}),", (hill % 2) as f32 * 450.0 + 30.0 - size.y)
    });
    let text = format!(
        "(start: Sea(planet: \"Tank\", at: ({}, {})), bodies: [(name: \"Tank\", mass: 20000, radius: 100,
        atmosphere: 20, sea: (ocean: \"reef\", width: {}, depth: {}, floor: [{}], schools: [{}{}],
        currents: [(from: (-900, -500), to: (900, -500), width: 300, speed: 120)],
        enemies: [(kind: \"harvester\", at: (1000, -1000))]))])",
        SCHOOL_AREA.x / 2.0 - size.x / 2.0, -SCHOOL_AREA.y / 2.0, size.x, size.y, hills.collect::<String>(),
        stock("sardine", 1),
        stock(if hunted { "shark" } else { "ray" }, 2),
    );
    let mut mission = Mission::parse("benchmark", &text, &catalog)?;
    // More fish than any mission file may ask for.
    let plans = mission.system.bodies[0].sea.as_mut().ok_or("no sea")?.schools_mut();
    for (school, plan) in (0..schools).zip(plans) {
        plan.count = (fish - school * FISH_PER_SCHOOL).min(FISH_PER_SCHOOL);
    }
    Ok(Session {
        mission: Arc::new(mission),
        catalog: Arc::new(catalog),
        seed: 0,
        upgrades: Vec::new(),
        spares: None,
    })
}

/// Reports, for a sample of fish, how well each lines up with its neighbours and how far it is from
/// the nearest. Each item of `fish` is a position and a velocity.
fn describe(report: &mut Report, name: &str, fish: &[(Vec2, Vec2)]) {
    let sample = fish.iter().step_by(fish.len().div_ceil(SAMPLED_FISH).max(1));
    let (polarisations, mut gaps): (Vec<f32>, Vec<f32>) = sample
        .map(|(at, _)| {
            let near = fish
                .iter()
                .filter(|(other, _)| other.distance_squared(*at) < NEIGHBOURHOOD.powi(2));
            let heading: Vec3 =
                near.clone().map(|(_, velocity)| velocity.normalize_or_zero().extend(1.0)).sum();
            let gap = near
                .map(|(other, _)| other.distance(*at))
                .filter(|it| *it > 0.0)
                .fold(NEIGHBOURHOOD, f32::min);
            (heading.truncate().length() / heading.z, gap)
        })
        .unzip();
    gaps.sort_by(f32::total_cmp);
    report.figure(
        format!("{name}_polarisation"),
        (polarisations.iter().sum::<f32>() / gaps.len() as f32).into(),
    );
    report.figure(
        format!("{name}_spacing"),
        gaps.get(gaps.len() / 2).map_or(f64::NAN, |it| f64::from(*it)),
    );
}

/// Times the tick with this many `fish`, both calm and hunted, and times the baseline.
pub fn time(common: &CommonOptions, fish: u32) -> Result<Report, Failure> {
    let mut plain = PlainFlock::new(fish);
    let (mut report, mut baseline) = (Report::default(), Vec::new());
    for (name, hunted) in [("game", false), ("bait_ball", true)] {
        let session = sea(common, fish, hunted)?;
        let mut game =
            SteppedGame::headless(common, &RunOptions { start: Default::default(), fps: 60 })?;
        let (world, start) = (game.app.world_mut(), Checkpoint::start(&session.mission));
        sim::begin(world, session, start);
        // Sharks rest for up to ten seconds before their first hunt.
        let forming = if hunted { FORMING_TICKS + FORMING_TICKS / 2 } else { FORMING_TICKS };
        let bar = progress_bar::bar("Ticks", Some((forming + TIMED_TICKS).into()));
        for tick in 0..forming {
            world.primary_mut::<ShipCommand>().sonar = tick % 100 < 2;
            sim::run_tick(world);
            bar.inc(1);
        }
        let mut times = Vec::new();
        for tick in bar.wrap_iter(0..TIMED_TICKS) {
            times.push(milliseconds(|| sim::run_tick(world)));
            if tick % BASELINE_STRIDE == 0 {
                baseline.push(milliseconds(|| plain.step()));
            }
        }
        report.time(name, times);
        if !hunted {
            let schools = world.resource::<Schools>().iter();
            let fish: Vec<_> = schools
                .flat_map(|it| it.free.fish())
                .map(|it| (it.position, it.velocity))
                .collect();
            report.figure("escort", world.primary::<Escort>().count().into());
            describe(&mut report, "game", &fish);
        }
    }
    describe(&mut report, "baseline", &plain.fish());
    report.time("baseline", baseline);
    Ok(report)
}
