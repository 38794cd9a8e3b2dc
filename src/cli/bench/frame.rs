//! `tidewell bench frame`: the Aquarium, zoomed out until every fish is in the picture.

use bevy::prelude::*;
use indicatif::ProgressIterator;

use super::rig::{self, Rig};
use super::{Args, Report, plain};
use crate::cli::options::Common;
use crate::cli::{Failure, progress};
use crate::content::{MissionSource, Stock};
use crate::effects::Shoal;
use crate::view::SimulatedFish;

/// Seconds in which schools form, and the frame rate is not yet taken.
const FORMING: u32 = 5;
const FRAMES: u32 = 600;
/// The baseline is slow, so it gets fewer, after a few that are not counted.
const BASELINE_FRAMES: u32 = 30;
const SETTLING: u32 = 5;

pub fn time(common: &Common, args: &Args) -> Result<Report, Failure> {
    let launch =
        common.launch_into(MissionSource::Aquarium(Stock { fish: args.fish, ..Stock::USUAL }))?;
    let mut rig = Rig::open(common, args, launch, 60)?;
    rig.feed("0 key Minus down")?;
    let mut report = Report::default();
    report.time("game", frames(&mut rig, "Frames", FORMING * 60, FRAMES)?);

    let world = rig.app.world_mut();
    let shoal = world.query_filtered::<&Shoal, With<SimulatedFish>>().single(world)?;
    let shown = shoal.bodies.iter().filter(|body| body.length > 0.0).count();
    report.figure("fish_on_screen", shown as f64);
    report.figure("resident_mb", rig::resident_megabytes());

    *world.query_filtered::<&mut Visibility, With<SimulatedFish>>().single_mut(world)? =
        Visibility::Hidden;
    report.time("undrawn", frames(&mut rig, "Frames with no fish drawn", SETTLING, FRAMES / 4)?);

    rig.app.world_mut().run_system_cached(plain::take_over)?;
    rig::get_ready(&mut rig.app)?;
    report.time("baseline", frames(&mut rig, "Baseline frames", SETTLING, BASELINE_FRAMES)?);
    Ok(report)
}

fn frames(
    rig: &mut Rig,
    name: &'static str,
    skipped: u32,
    timed: u32,
) -> Result<Vec<f64>, Failure> {
    let all =
        (0..skipped + timed).progress_with(progress::bar(name, Some((skipped + timed).into())));
    let mut times = all.map(|_| rig.time_frame()).collect::<Result<Vec<_>, _>>()?;
    Ok(times.split_off(skipped as usize))
}
