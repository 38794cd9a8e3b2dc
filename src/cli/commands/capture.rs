//! `tidewell capture`

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::PrimaryWindow;
use tidewell_content::AssetFiles;
use tidewell_game::flow::{Launch, Screen};
use tidewell_game::input::Script;
use tidewell_view::{Art, FinalCamera, IsDrawing};

use super::fast_forward::{self, FastForward};
use super::options::{CommonOptions, RecordOption, RunOptions, seconds, size};
use super::{Failure, SteppedGame, crash_handler, progress_bar, rendered};

/// Frames that it takes for a change of camera to reach every pass.
const SETTLING_FRAMES: u32 = 4;
/// Seconds before a picture from which every frame is played in full. No particle lives longer, and
/// the camera has settled by then.
const LEAD_IN: f64 = 4.0;
/// How long the renderer may take to be ready for one picture.
const PATIENCE: Duration = Duration::from_secs(120);

/// The arguments of `tidewell capture`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    record: RecordOption,
    /// Open the mission in the workshop, as `tidewell edit` does
    #[arg(long, conflicts_with_all = ["checkpoint", "tier", "ship"])]
    edit: bool,
    /// Seconds of the player's time at which to save a picture, besides a script's `look` lines
    #[arg(long, value_name = "S,S,...", value_delimiter = ',', value_parser = seconds)]
    at: Vec<f64>,
    /// The pictures' size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// The folder to save them in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Also write the summary at the last picture to this file, as `simulate` prints it
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
}

/// Plays the mission with no window, and saves a picture at each time that was asked for.
pub fn run(mut common: CommonOptions, args: &Args) -> Result<(), Failure> {
    args.record.check()?;
    let is_typed = common.take_typed_script();
    let launch = match args.edit {
        true => common.launch_workshop(args.run.start.mission.as_deref())?,
        false => common.launch(&args.run.start)?,
    };
    let mut times = args.at.clone();
    times.extend(launch.script.looks().iter().map(Duration::as_secs_f64));
    times.sort_by(f64::total_cmp);
    if is_typed != times.is_empty() {
        let advice = match is_typed {
            true => "with `--script -`, type a line such as `12.5 look` instead of using `--at`",
            false => "say when to save a picture, with `--at` or a script's `look` lines",
        };
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{advice}\n")).exit();
    }
    std::fs::create_dir_all(&args.out)
        .map_err(|error| format!("{}: {error}", args.out.display()))?;
    crash_handler::guard(launch.store.clone(), launch.recorder.clone(), || {
        let mut game = open(launch, &common.asset_files(), args.run.fps)?;
        let target = make_ready(&mut game, args.size)?;
        let mut capture = Capture { game, target, args };
        let outcome =
            if is_typed { capture.follow_typing() } else { capture.save_pictures(&times) };
        let written = args.record.write(capture.game.finish_recording());
        outcome.and(written.map_err(Into::into))
    })
}

/// Builds the game with its renderer, which has no image to draw to yet.
fn open(launch: Launch, files: &AssetFiles, fps: u32) -> Result<SteppedGame, Failure> {
    let engine = rendered::windowless()
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let mut app = rendered::app(launch, files, engine)?;
    app.add_plugins((
        tidewell_view::plugin,
        tidewell_ui::plugin,
        tidewell_workshop::plugin,
        fast_forward::plugin,
    ))
    .add_systems(OnEnter(Screen::Workshop), spawn_stand_in_window.run_if(run_once));
    Ok(SteppedGame::drive(app, fps))
}

/// Bevy gives keys to a text field only if there is a primary window. Nothing opens or draws this one.
fn spawn_stand_in_window(mut commands: Commands) {
    commands.spawn((Window::default(), PrimaryWindow));
}

/// Makes the game ready to play, and returns the image that it draws to.
fn make_ready(game: &mut SteppedGame, size: UVec2) -> Result<Handle<Image>, Failure> {
    let target = rendered::draw_to_image::<FinalCamera>(game.app.world_mut(), size)?;
    game.app.insert_resource(IsDrawing(false));
    // The picture hears of a new image a frame late, and a fast forward would skip that frame.
    settle(game)?;
    Ok(target)
}

/// A run that pictures are being taken of.
struct Capture<'a> {
    game: SteppedGame,
    /// The image that the game draws to.
    target: Handle<Image>,
    args: &'a Args,
}

impl Capture<'_> {
    /// Saves a picture at each of `times`, which are in seconds and in order.
    fn save_pictures(&mut self, times: &[f64]) -> Result<(), Failure> {
        let end = times.last().map(|last| *last as u64);
        self.game.progress = progress_bar::bar("Seconds played", end);
        times.iter().try_for_each(|time| self.look(*time).map(drop))
    }

    /// Plays a script as it arrives on standard input. A mistyped line is reported and skipped, so
    /// that it does not cost the run so far.
    fn follow_typing(&mut self) -> Result<(), Failure> {
        let mut skipped_lines = 0;
        for (line, number) in std::io::stdin().lines().zip(1..) {
            let mut script = self.game.app.world_mut().resource_mut::<Script>();
            let earlier_looks = script.looks().len();
            if let Err(error) = script.extend("standard input", &line?, Duration::ZERO) {
                eprintln!("{}", error.at_line(number));
                skipped_lines += 1;
            } else if let Some(time) = script.looks().get(earlier_looks).copied() {
                let summary = self.look(time.as_secs_f64())?;
                writeln!(std::io::stdout(), "{summary}")?;
            }
        }
        match skipped_lines {
            0 => Ok(()),
            count => Err(format!("lines of the script that were skipped: {count}").into()),
        }
    }

    /// Plays up to `time`, saves a picture and prints its path. Returns the summary, as JSON.
    fn look(&mut self, time: f64) -> Result<String, Failure> {
        let Self { game, target, args } = self;
        // What a pointer aims at or clicks on depends on the camera and on the layout of menus, so
        // no frame is skipped once the script is about to move one.
        let first_move = game.app.world().resource::<Script>().first_pointer_move();
        let needs_picture_at = first_move.map_or(time, |it| it.as_secs_f64().min(time));
        // On a whole frame, so that the frames are those of a run with no pictures.
        let fps = f64::from(args.run.fps);
        game.app.world_mut().resource_mut::<FastForward>().enabled = true;
        game.play_until(((needs_picture_at - LEAD_IN).max(0.0) * fps).floor() / fps, |_| false);
        game.app.world_mut().resource_mut::<FastForward>().enabled = false;
        game.run_until(time, |_| false);

        let summary = serde_json::to_string(&game.summary())?;
        if let Some(path) = &args.summary {
            std::fs::write(path, format!("{summary}\n"))
                .map_err(|error| format!("{}: {error}", path.display()))?;
        }
        let path = args.out.join(format!("{time:08.3}.png"));
        tidewell_ui::save_png(photograph(game, target)?, &path)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        game.progress.suspend(|| writeln!(std::io::stdout(), "{}", path.display()))?;
        Ok(summary)
    }
}

/// Draws frames that take no time until the picture is complete, and returns it.
fn photograph(game: &mut SteppedGame, target: &Handle<Image>) -> Result<Image, Failure> {
    game.app.insert_resource(IsDrawing(true));
    settle(game)?;
    for pipeline in pipelines(&game.app).pipelines() {
        if let CachedPipelineState::Err(error) = &pipeline.state {
            return Err(format!("a render pipeline failed: {error}").into());
        }
    }

    let (sender, receiver) = mpsc::channel();
    let deliver = move |captured: On<ScreenshotCaptured>| {
        sender.send(captured.image.clone()).map_err(BevyError::from)
    };
    game.app.world_mut().spawn(Screenshot::image(target.clone())).observe(deliver);
    game.frame(Duration::ZERO);
    game.app.insert_resource(IsDrawing(false));
    let mut picture = None;
    wait(game, |_| {
        picture = receiver.try_recv().ok();
        picture.is_some()
    })?;
    Ok(picture.ok_or("the renderer gave no picture")?)
}

/// Runs frames that take no time until nothing has been loading or compiling for a few.
fn settle(game: &mut SteppedGame) -> Result<(), Failure> {
    let mut quiet_frames = 0;
    wait(game, |app| {
        let compiling = pipelines(app).waiting_pipelines().next().is_some();
        let loading = app.world().resource::<Art>().is_loading(app.world().resource());
        quiet_frames = if compiling || loading { 0 } else { quiet_frames + 1 };
        quiet_frames >= SETTLING_FRAMES
    })
}

fn pipelines(app: &App) -> &PipelineCache {
    app.sub_app(RenderApp).world().resource()
}

/// Runs frames that take no time until `done` is true.
fn wait(game: &mut SteppedGame, mut done: impl FnMut(&App) -> bool) -> Result<(), Failure> {
    let start = Instant::now();
    loop {
        game.frame(Duration::ZERO);
        game.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
        if game.app.should_exit().is_some() {
            return Err("the game ended before the picture was taken".into());
        } else if done(&game.app) {
            return Ok(());
        } else if start.elapsed() > PATIENCE {
            return Err(
                "the renderer never became ready; a shader or picture may be missing".into()
            );
        }
    }
}

#[cfg(test)]
mod tests;
