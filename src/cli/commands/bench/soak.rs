//! `tidewell bench soak`: whether anything piles up over many retries, or over a long run.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::{AudioInstance, AudioSource};
use indicatif::ProgressIterator;
use tidewell_content::MissionSource;
use tidewell_game::flow::{self, Screen};
use tidewell_game::headless::options::CommonOptions;
use tidewell_sim as sim;

use super::rig::{self, BenchApp};
use super::{Args, Report, milliseconds};
use crate::cli::Failure;
use crate::cli::commands::progress_bar;

const RETRIES: u64 = 100;
/// The frames that it takes for a retry to reach the picture.
const FRAMES_TO_SHOW_RETRY: u32 = 3;
/// The frames that are played after that, before the next retry.
const FRAMES_BETWEEN_RETRIES: u32 = 6;
/// Each frame covers half a second, so that an hour takes minutes.
const FPS: u32 = 2;
/// How long the Expedition is played by default, in seconds.
const HOUR: f64 = 3600.0;

/// What is in use at one moment: megabytes of resident memory, entities, and assets.
type Census = [f64; 3];

fn census(world: &World) -> Census {
    fn count<A: Asset>(world: &World) -> usize {
        world.resource::<Assets<A>>().len()
    }
    let kinds = [count::<Image>, count::<Mesh>, count::<AudioSource>, count::<AudioInstance>];
    let assets: usize = kinds.iter().map(|count| count(world)).sum();
    [rig::resident_megabytes(), world.entities().count_spawned().into(), assets as f64]
}

/// Reports the highest of each count in the first half of `counts`, and in the second.
fn compare(report: &mut Report, name: &str, counts: &[Census]) {
    let (early, late) = counts.split_at(counts.len() / 2);
    for (index, what) in ["mb", "entities", "assets"].into_iter().enumerate() {
        for (when, half) in [("early", early), ("late", late)] {
            let most = half.iter().map(|census| census[index]).fold(0.0, f64::max);
            report.figure(format!("{name}_{when}_{what}"), most);
        }
    }
}

/// Counts what is in use through many retries, and then through a long Expedition.
pub fn measure(common: &CommonOptions, args: &Args) -> Result<Report, Failure> {
    let (mut report, mut common) = (Report::default(), common.clone());
    common.pilot = true;
    let mut launch =
        common.launch_into(args.start.mission.as_deref().unwrap_or("the-foundry").into())?;
    launch.skip_to_checkpoint(args.start.checkpoint.unwrap_or(1))?;
    let mut rig = BenchApp::open(&common, args, launch, FPS)?;

    let (mut times, mut counts) = (Vec::new(), Vec::new());
    for _ in (0..RETRIES).progress_with(progress_bar::bar("Retries", Some(RETRIES))) {
        times.push(milliseconds(|| {
            sim::RunCommand::Retry.apply(rig.app.world_mut());
            (0..FRAMES_TO_SHOW_RETRY).for_each(|_| rig.frame(Duration::ZERO));
        }));
        (0..FRAMES_BETWEEN_RETRIES).try_for_each(|_| rig.time_frame().map(drop))?;
        counts.push(census(rig.app.world()));
    }
    report.time("retry", times);
    compare(&mut report, "retries", &counts);

    flow::start(rig.app.world_mut(), MissionSource::from("expedition"));
    let (frames, mut counts) = ((args.seconds.unwrap_or(HOUR) * f64::from(FPS)) as u64, Vec::new());
    for frame in (0..frames).progress_with(progress_bar::bar("Frames of Expedition", Some(frames)))
    {
        // A debrief's first choice is the next system, a retry, or another voyage, which
        // is then the first choice of the next page.
        if matches!(
            **rig.app.world().resource::<State<Screen>>(),
            Screen::Debrief | Screen::Expedition
        ) && frame % 4 == 0
        {
            rig.feed("0 key Enter down\n0.6 key Enter up")?;
        }
        rig.time_frame()?;
        counts.push(census(rig.app.world()));
    }
    compare(&mut report, "expedition", &counts);
    report.figure("expedition_score", flow::score(rig.app.world()).unwrap_or(0).into());
    Ok(report)
}
