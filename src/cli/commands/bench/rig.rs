//! The game as it runs in a window, with its renderer on a thread of its own, but with no window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PollType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};
use tidewell_game::flow::Launch;
use tidewell_game::headless::options::CommonOptions;
use tidewell_game::storage::Settings;
use tidewell_view::{FinalCamera, WarmingUp};

use super::{Args, milliseconds};
use crate::PresentationPlugins;
use crate::cli::{Failure, SteppedGame, rendered};

/// How long the renderer may take to be ready.
const READY_TIMEOUT: Duration = Duration::from_secs(120);

/// Whether the latest frame had to leave something out because its pipeline was not compiled yet.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct Compiling(Arc<AtomicBool>);

pub fn plugin(app: &mut App) {
    let compiling = Compiling::default();
    app.insert_resource(compiling.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(compiling)
        .add_systems(Render, wait_for_previous_frame.in_set(RenderSystems::Cleanup));
}

/// Once a frame is sent, waits for the GPU to finish the one before it, as a window would.
fn wait_for_previous_frame(
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (pipelines, compiling): (Res<PipelineCache>, Res<Compiling>),
    mut last_frame: Local<Option<PollType>>,
) -> Result {
    compiling.0.store(pipelines.waiting_pipelines().next().is_some(), Ordering::Relaxed);
    let this_frame = PollType::Wait { submission_index: Some(queue.submit([])), timeout: None };
    device.poll(last_frame.replace(this_frame).unwrap_or(PollType::Poll))?;
    Ok(())
}

/// Draws frames until one is complete.
pub fn get_ready(app: &mut App) -> Result<(), Failure> {
    let (start, mut quiet_frames) = (Instant::now(), 0);
    while quiet_frames < 3 {
        app.update();
        let busy = app.world().contains_resource::<WarmingUp>()
            || app.world().resource::<Compiling>().0.load(Ordering::Relaxed);
        quiet_frames = if busy { 0 } else { quiet_frames + 1 };
        if start.elapsed() > READY_TIMEOUT || app.should_exit().is_some() {
            return Err("the renderer never became ready".into());
        }
    }
    Ok(())
}

/// The whole game, drawing to an image, for a benchmark to step through.
#[derive(Deref, DerefMut)]
pub struct BenchApp(SteppedGame);

impl BenchApp {
    /// Starts the game, and returns once the first picture is complete. It is silent, and saves
    /// nothing.
    pub fn open(
        common: &CommonOptions,
        args: &Args,
        mut launch: Launch,
        fps: u32,
    ) -> Result<Self, Failure> {
        launch.store = launch.store.read_only();
        let mut app = rendered::app(launch, &common.asset_files(), rendered::windowless())?;
        app.add_plugins((PresentationPlugins, plugin, super::plain::plugin, super::costs::plugin));
        let mut settings = app.world_mut().resource_mut::<Settings>();
        settings.volume.master = 0.0;
        settings.video.quality = args.quality.unwrap_or(settings.video.quality);
        let mut game = SteppedGame::drive(app, fps);
        rendered::draw_to_image::<FinalCamera>(game.app.world_mut(), args.size)?;
        get_ready(&mut game.app)?;
        super::costs::FrameCosts::begin(game.app.world());
        Ok(Self(game))
    }

    /// Plays and draws one frame, and returns its milliseconds.
    pub fn time_frame(&mut self) -> Result<f64, Failure> {
        let time = milliseconds(|| self.step(f64::from(u32::MAX)));
        self.app.should_exit().map_or(Ok(time), |_| Err("the game ended".into()))
    }
}

/// The physical memory that this process uses, or NaN if the system does not say.
pub fn resident_megabytes() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |memory| memory.physical_mem as f64 / 1e6)
}
