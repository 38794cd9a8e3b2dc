//! `tidewell bench replay`

use bevy::ecs::world::World;
use tidewell_game::flow::replay::{
    Playback, Recorder, ReplayOrigin, Viewer, play_through, seek, watch,
};
use tidewell_game::headless::options::{CommonOptions, MissionArgs};
use tidewell_game::storage::Store;
use tidewell_math::clock::DT;

use super::{Report, milliseconds};
use crate::cli::{Failure, SteppedGame};

/// Two games take turns at playing this many seconds, so that a busy machine slows both alike.
const TURN_SECONDS: f64 = 0.5;

/// Has the pilot play `start` with and without a recording, and then times checking the replay and
/// seeking in it.
pub fn time(common: &CommonOptions, start: &MissionArgs) -> Result<Report, Failure> {
    let mut common = common.clone();
    common.pilot = true;
    let open = || -> Result<SteppedGame, Failure> {
        let mut launch = common.launch(start)?;
        launch.store = Store::default();
        Ok(SteppedGame::of_launch(launch, 10))
    };
    let mut game = open()?;
    game.run_to_end();
    let recorder = game.finish_recording().clone();
    let mut packed = None;
    let mut report = Report::default();
    report.time(
        "saving",
        vec![milliseconds(|| packed = recorder.replay().map(|it| (it.to_text(), it)))],
    );
    let (text, replay) = packed.ok_or("give a mission, or `expedition`")?;
    let seconds = f64::from(replay.run.as_ref().map_or(0, |run| run.result.steps)) * f64::from(DT);
    report.figure("run_seconds", seconds);
    report.figure("kilobytes", text?.len() as f64 / 1000.0);

    let mut rivals = [open()?, open()?];
    // A recorder that has not seen the run begin records none of it.
    rivals[1].app.insert_resource(Recorder::default());
    let mut times = [Vec::new(), Vec::new()];
    for turn in 1..=(seconds / TURN_SECONDS) as usize {
        // Whichever goes second finds the code in the cache, so they alternate.
        for side in [turn % 2, 1 - turn % 2] {
            times[side].push(milliseconds(|| {
                rivals[side].play_until(turn as f64 * TURN_SECONDS, |_| false)
            }));
        }
    }
    let mut ratios: Vec<_> =
        times[0].iter().zip(&times[1]).map(|(with, without)| with / without).collect();
    ratios.sort_by(f64::total_cmp);
    report.figure(
        "recording_percent",
        ratios.get(ratios.len() / 2).map_or(0.0, |it| (it - 1.0) * 100.0),
    );

    let world = game.app.world_mut();
    watch(world, &replay, ReplayOrigin::Own).map_err(|cause| format!("the replay {cause}"))?;
    report.time("check", vec![milliseconds(|| _ = play_through(world, |_| {}))]);
    // The slowest seeks are those to the last moment of a leg. Going backward makes each begin afresh.
    let playback = world.resource::<Playback>();
    let ends = playback
        .play
        .legs()
        .skip(1)
        .map(|(_, event, _)| event.step)
        .chain([*playback.steps().end()]);
    let is_seeking = |world: &World| world.resource::<Viewer>().seek.is_some();
    let seeks = Vec::from_iter(ends).into_iter().rev().map(|end| {
        milliseconds(|| {
            seek(game.app.world_mut(), end.saturating_sub(1));
            while is_seeking(game.app.world()) {
                game.frame(std::time::Duration::ZERO);
            }
        })
    });
    report.time("seek", seeks.collect());
    Ok(report)
}
