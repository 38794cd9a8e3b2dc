//! The whole game, driven by a pretended clock.

use std::time::Duration;

use bevy::app::SubApps;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use clap::Parser;
use indicatif::ProgressBar;
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::{Controller, PlayerAccess, Progress};

use super::fast_forward::FastForward;
use super::options::{CommonOptions, RunOptions};
use super::{Failure, Summary, use_one_thread};
use crate::flow::replay::{self, Playback, Recorder};
use crate::flow::{Expedition, Launch};
use crate::input::Script;
use crate::storage::Store;
use crate::{flow, pilot};

/// A run with no other end stops after this many seconds of the player's time.
const MAX_RUN_SECONDS: f64 = 30.0 * 60.0;
/// The same for a whole voyage.
const MAX_VOYAGE_SECONDS: f64 = 90.0 * 60.0;

/// An app with the game in it, whose frames are as long as the caller says.
pub struct SteppedGame {
    /// The Bevy app that holds the game.
    pub app: App,
    fps: u32,
    /// Whole frames so far.
    frames: u64,
    /// The player's time so far, in seconds.
    seconds: f64,
    /// A bar that shows the seconds played. It is hidden unless the caller replaces it.
    pub progress: ProgressBar,
}

/// The arguments that [`SteppedGame::new`] takes.
#[derive(Parser)]
#[command(no_binary_name = true, about = None, long_about = None)]
struct Arguments {
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl SteppedGame {
    /// Takes the arguments of `tidewell simulate`, other than `--seconds`.
    pub fn new<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<Self, Failure> {
        let Arguments { common, run } = Arguments::try_parse_from(arguments)?;
        Self::headless(&common, &run)
    }

    /// Builds the game with no picture or sound, from options that are already parsed.
    pub fn headless(common: &CommonOptions, run: &RunOptions) -> Result<Self, Failure> {
        Ok(Self::of_launch(common.launch(&run.start)?, run.fps))
    }

    /// Builds the game with no picture or sound, as `launch` opens it.
    pub fn of_launch(launch: Launch, fps: u32) -> Self {
        let mut app = App::new();
        app.insert_resource(launch).add_plugins((MinimalPlugins, crate::plugin));
        use_one_thread(app.world_mut());
        Self::drive(app, fps)
    }

    /// Takes over an app whose plugins have been added, and runs its startup. Its frames then come
    /// at `fps` a second.
    pub fn drive(mut app: App, fps: u32) -> Self {
        app.finish();
        app.cleanup();
        app.insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
        let mut simulation =
            Self { app, fps, frames: 0, seconds: 0.0, progress: ProgressBar::hidden() };
        simulation.frame(Duration::ZERO);
        simulation
    }

    /// Adds the lines of an input script, whose times count from now.
    pub fn feed(&mut self, script: &str) -> Result<(), Failure> {
        let now = Duration::from_secs_f64(self.seconds);
        Ok(self.app.world_mut().resource_mut::<Script>().extend("script", script, now)?)
    }

    /// Plays on for this many seconds of the player's time.
    pub fn run_for(&mut self, seconds: f64) {
        self.run_until(self.seconds + seconds, |_| false);
    }

    /// Plays on until the mission is over and nobody will retry it, or for 30 minutes in all.
    /// An Expedition has 90.
    pub fn run_to_end(&mut self) {
        let is_voyage = self.app.world().contains_resource::<Expedition>();
        self.run_until(if is_voyage { MAX_VOYAGE_SECONDS } else { MAX_RUN_SECONDS }, |world| {
            if let Some(playback) = world.get_resource::<Playback>() {
                return playback.verdict.is_some();
            }
            let progress = world.resource::<Progress>();
            let goes_on = match world.primary::<Controller>() {
                Controller::Pilot => pilot::will_retry(world),
                Controller::Human => !world.resource::<Script>().is_finished(),
            };
            progress.outcome.is_some() && !goes_on
        });
    }

    /// Keeps the run so far among the latest, as leaving the game does. Returns what recorded it.
    pub fn finish_recording(&self) -> &Recorder {
        let world = self.app.world();
        replay::finish_recording(world);
        world.resource::<Store>().flush();
        world.resource()
    }

    /// The state of the game, as `tidewell simulate` prints it.
    pub fn summary(&self) -> Summary {
        Summary::of(self.app.world())
    }

    /// Plays up to the player's time `end`, or until `stop` says so.
    pub fn play_until(&mut self, end: f64, mut stop: impl FnMut(&World) -> bool) {
        while self.clock(self.seconds) < self.clock(end)
            && !stop(self.app.world())
            && self.app.should_exit().is_none()
        {
            self.step(end);
        }
    }

    /// Plays as [`Self::play_until`] does, and then lets the screen and the disk catch up.
    pub fn run_until(&mut self, end: f64, stop: impl FnMut(&World) -> bool) {
        self.play_until(end, stop);
        flow::save_clock(self.app.world_mut());
        // The screen follows the game a frame later, and the disk later still.
        self.frame(Duration::ZERO);
        self.app.world().resource::<Store>().flush();
        flow::report_failed_saves(self.app.world_mut());
    }

    /// Plays the next frame, or as much of it as comes before `end`.
    pub fn step(&mut self, end: f64) {
        let whole_frame = (self.frames + 1) as f64 / f64::from(self.fps);
        let next = if self.clock(whole_frame) <= self.clock(end) { whole_frame } else { end };
        self.frames += u64::from(next == whole_frame);
        self.frame(self.clock(next) - self.clock(self.seconds));
        self.seconds = next;
        self.progress.set_position(next as u64);
    }

    /// Bevy rounds a tick to the nanosecond. Counting in such ticks keeps every frame rate on
    /// exactly sixty of them a second.
    fn clock(&self, seconds: f64) -> Duration {
        let tick = self.app.world().resource::<Time<Fixed>>().timestep().as_nanos() as f64;
        Duration::from_nanos((seconds * f64::from(TICKS_PER_SECOND) * tick).round() as u64)
    }

    /// Runs one frame of this length, which does not count toward the time played. It does nothing
    /// once the app has asked to exit.
    pub fn frame(&mut self, length: Duration) {
        if self.app.should_exit().is_some() {
            return;
        }
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        // As `App::update`, but the renderer rests with the picture.
        let SubApps { main, sub_apps } = self.app.sub_apps_mut();
        main.run_default_schedule();
        if main.world().get_resource::<FastForward>().is_none_or(|it| it.was_shown) {
            for renderer in sub_apps.values_mut() {
                renderer.extract(main.world_mut());
                renderer.update();
            }
            main.world_mut().clear_trackers();
        }
    }
}
