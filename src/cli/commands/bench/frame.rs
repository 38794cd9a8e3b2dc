//! `tidewell bench frame`: the Aquarium, zoomed out until every fish is in the picture.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use indicatif::ProgressIterator;
use tidewell_content::{AquariumStock, MissionSource};
use tidewell_effects::Shoal;
use tidewell_game::headless::options::CommonOptions;
use tidewell_view::{IsDrawing, SimulatedFish};

use super::costs::FrameCosts;
use super::rig::{self, BenchApp};
use super::{Args, Report, plain};
use crate::cli::Failure;
use crate::cli::commands::progress_bar;

/// Seconds in which schools form and the camera pulls back, with nothing drawn.
const FORMING_SECONDS: f64 = 5.0;
/// Seconds of the player's time for which each way of drawing is timed.
const TIMED_SECONDS: f64 = 10.0;
/// Frames that are drawn before the timing begins.
const SETTLING_FRAMES: u32 = 5;
/// On a slow machine, the timing of each way of drawing is cut short after this long.
const TIME_LIMIT: Duration = Duration::from_secs(15);

/// Times frames with the game's fish, with no fish drawn, and with the baseline's fish.
pub fn time(common: &CommonOptions, args: &Args) -> Result<Report, Failure> {
    let launch = common.launch_into(MissionSource::Aquarium(AquariumStock {
        fish: args.fish,
        ..AquariumStock::USUAL
    }))?;
    let mut rig = BenchApp::open(common, args, launch, 60)?;
    rig.feed("0 key Minus down")?;
    rig.app.insert_resource(IsDrawing(false));
    rig.run_for(FORMING_SECONDS);
    rig.app.insert_resource(IsDrawing(true));
    let (mut report, count) =
        (Report::default(), (args.seconds.unwrap_or(TIMED_SECONDS) * 60.0).max(1.0) as u64);
    FrameCosts::begin(rig.app.world());
    report.time("game", time_frames(&mut rig, "Frames", count)?);
    FrameCosts::report(&mut rig.app, &mut report).map_err(|error| error.to_string())?;

    let world = rig.app.world_mut();
    let shoal = world.query_filtered::<&Shoal, With<SimulatedFish>>().single(world)?;
    let shown = shoal.bodies.iter().filter(|body| body.length > 0.0).count();
    report.figure("fish_on_screen", shown as f64);
    report.figure("resident_mb", rig::resident_megabytes());

    *world.query_filtered::<&mut Visibility, With<SimulatedFish>>().single_mut(world)? =
        Visibility::Hidden;
    report.time("undrawn", time_frames(&mut rig, "Frames with no fish drawn", count)?);

    rig.app.world_mut().run_system_cached(plain::spawn_plain_fish)?;
    rig::get_ready(&mut rig.app)?;
    report.time("baseline", time_frames(&mut rig, "Baseline frames", count)?);
    Ok(report)
}

/// Times up to `count` frames, and returns the milliseconds of each.
fn time_frames(rig: &mut BenchApp, name: &'static str, count: u64) -> Result<Vec<f64>, Failure> {
    (0..SETTLING_FRAMES).try_for_each(|_| rig.time_frame().map(drop))?;
    let (start, all) =
        (Instant::now(), (0..count).progress_with(progress_bar::bar(name, Some(count))));
    all.take_while(|_| start.elapsed() < TIME_LIMIT).map(|_| rig.time_frame()).collect()
}
