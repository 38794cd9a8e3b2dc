//! `tidewell bench frame`: the Aquarium, zoomed out until every fish is in the picture.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use indicatif::ProgressIterator;
use tidewell_content::{MissionSource, Stock};
use tidewell_effects::Shoal;
use tidewell_game::headless::options::Common;
use tidewell_view::{IsDrawing, SimulatedFish};

use super::costs::Costs;
use super::rig::{self, BenchApp};
use super::{Args, Report, plain};
use crate::cli::Failure;
use crate::cli::commands::progress_bar;

/// Seconds in which schools form and the camera pulls back, with nothing drawn.
const FORMING: f64 = 5.0;
/// Seconds of the player's time that each way of drawing is timed for, after frames that are not.
const TIMED: f64 = 10.0;
const SETTLING: u32 = 5;
/// On a slow machine each is cut short after this long.
const PATIENCE: Duration = Duration::from_secs(15);

pub fn time(common: &Common, args: &Args) -> Result<Report, Failure> {
    let launch =
        common.launch_into(MissionSource::Aquarium(Stock { fish: args.fish, ..Stock::USUAL }))?;
    let mut rig = BenchApp::open(common, args, launch, 60)?;
    rig.feed("0 key Minus down")?;
    rig.app.insert_resource(IsDrawing(false));
    rig.run_for(FORMING);
    rig.app.insert_resource(IsDrawing(true));
    let (mut report, count) =
        (Report::default(), (args.seconds.unwrap_or(TIMED) * 60.0).max(1.0) as u64);
    Costs::begin(rig.app.world());
    report.time("game", frames(&mut rig, "Frames", count)?);
    Costs::report(&mut rig.app, &mut report).map_err(|error| error.to_string())?;

    let world = rig.app.world_mut();
    let shoal = world.query_filtered::<&Shoal, With<SimulatedFish>>().single(world)?;
    let shown = shoal.bodies.iter().filter(|body| body.length > 0.0).count();
    report.figure("fish_on_screen", shown as f64);
    report.figure("resident_mb", rig::resident_megabytes());

    *world.query_filtered::<&mut Visibility, With<SimulatedFish>>().single_mut(world)? =
        Visibility::Hidden;
    report.time("undrawn", frames(&mut rig, "Frames with no fish drawn", count)?);

    rig.app.world_mut().run_system_cached(plain::take_over)?;
    rig::get_ready(&mut rig.app)?;
    report.time("baseline", frames(&mut rig, "Baseline frames", count)?);
    Ok(report)
}

fn frames(rig: &mut BenchApp, name: &'static str, count: u64) -> Result<Vec<f64>, Failure> {
    (0..SETTLING).try_for_each(|_| rig.time_frame().map(drop))?;
    let (start, all) =
        (Instant::now(), (0..count).progress_with(progress_bar::bar(name, Some(count))));
    all.take_while(|_| start.elapsed() < PATIENCE).map(|_| rig.time_frame()).collect()
}
