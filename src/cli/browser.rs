//! The game on a page. `platform/page` has the page's side.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use clap::Parser;
use serde_json::json;
use tidewell_content::{AssetFiles, read_bytes};
use tidewell_game::flow::{
    ActiveSave, AskForFile, FileOpened, LastMomentSave, Launch, LinkOpened, Notices, Screen,
    continue_paused,
};
use tidewell_game::headless::{self, Verification};
use tidewell_game::input::{ActiveDevice, ControlSystems, Interrupted, KeyLabels, TouchScreen};
use tidewell_game::storage::replay::Replay;
use tidewell_game::storage::{Settings, WindowStyle};
use tidewell_platform::page;
use tidewell_sim::Primary;
use tidewell_view::WarmingUp;

use super::options::{CommonOptions, MissionArgs, RunOptions};
use super::{Failure, SteppedGame, windowed};
use crate::Summary;

/// What the keys of the browser's storage begin with.
const DATA_FOLDER: &str = "tidewell";

// The command line that the page makes from its address. A doc comment would become clap's help.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct PageArgs {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonOptions,
}

// The commands that a browser has.
#[derive(clap::Subcommand)]
enum Command {
    Play(MissionArgs),
    Edit { mission: Option<String> },
    Simulate(RunOptions),
    Verify { file: PathBuf },
}

/// Runs what the page's address asks for.
pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::crashed(&panic.to_string())));
    crate::assets::supply();
    let outcome = match PageArgs::try_parse_from(page::command_line()) {
        Ok(PageArgs { command: Command::Play(start), common }) => play(&common, &start),
        Ok(PageArgs { command: Command::Edit { mission }, common }) => {
            edit(&common, mission.as_deref())
        }
        Ok(PageArgs { command: Command::Simulate(run), common }) => simulate(&common, &run),
        Ok(PageArgs { command: Command::Verify { file }, common }) => verify(&common, &file),
        Err(error) => Err(error
            .to_string()
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ")
            .into()),
    };
    if let Err(failure) = outcome {
        page::bad_link(&failure.to_string());
    }
    ExitCode::SUCCESS
}

fn simulate(common: &CommonOptions, run: &RunOptions) -> Result<(), Failure> {
    let mut simulation = SteppedGame::headless(common, run)?;
    let began = Instant::now();
    simulation.run_to_end();
    let (summary, took) = (simulation.summary(), began.elapsed().as_secs_f64());
    let replay = simulation.finish_recording().replay().map(|it| it.to_text()).transpose()?;
    page::report(&json!({ "summary": summary, "took": took, "replay": replay }).to_string());
    Ok(())
}

/// Plays through the replay that the browser's storage holds at `path`.
fn verify(common: &CommonOptions, path: &Path) -> Result<(), Failure> {
    let bytes = read_bytes(path, Replay::MOST_BYTES)?;
    let Verification { summary, fault } =
        headless::verify(common, &path.display().to_string(), &bytes, |_| {})?;
    page::report(
        &json!({ "summary": summary, "fault": fault.map(|it| it.to_string()) }).to_string(),
    );
    Ok(())
}

fn play(common: &CommonOptions, start: &MissionArgs) -> Result<(), Failure> {
    let mut launch = common.launch(start)?;
    launch.resumes_expedition = start.checkpoint.is_none() && !common.pilot;
    open_canvas(common, launch)
}

fn edit(common: &CommonOptions, mission: Option<&str>) -> Result<(), Failure> {
    open_canvas(common, common.launch_workshop(mission)?)
}

fn open_canvas(common: &CommonOptions, mut launch: Launch) -> Result<(), Failure> {
    launch.store = common.players_store(Path::new(DATA_FOLDER));
    let window = Window {
        title: "Tidewell".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // The page sorts the game's keys from the browser's.
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<bevy::app::PanicHandlerPlugin>();
    windowed::app(launch, &AssetFiles::BuiltIn, engine)?
        .add_systems(Startup, (prepare_page_start, save_on_leaving))
        .add_systems(PostStartup, (start_with_touch, continue_after_lost_graphics))
        .add_systems(Last, note_run_in_play.run_if(resource_changed::<ActiveSave>))
        .add_systems(OnEnter(Screen::Workshop), || page::take_editing_shortcuts(true))
        .add_systems(OnExit(Screen::Workshop), || page::take_editing_shortcuts(false))
        .add_systems(PreUpdate, handle_page_events.before(ControlSystems::Devices))
        .add_systems(
            Update,
            (ask_for_files, hide_loading_screen.run_if(resource_removed::<WarmingUp>)),
        )
        .run();
    Ok(())
}

/// Nothing may happen behind the loading screen, and a page cannot begin in fullscreen.
fn prepare_page_start(mut settings: ResMut<Settings>, mut time: ResMut<Time<Virtual>>) {
    time.pause();
    settings.video.window = WindowStyle::Windowed;
    settings.key_labels.report(page::LANGUAGE.with(|it| KeyLabels::usual_in(it)));
}

fn start_with_touch(mut device: Primary<&mut ActiveDevice>) {
    device.uses_touch = page::has_only_touch();
}

fn note_run_in_play(save: Res<ActiveSave>) {
    page::note_run_in_play(save.0.map_or("", Into::into));
}

fn continue_after_lost_graphics(world: &mut World) {
    if let Ok(slot) = page::run_to_continue().parse() {
        continue_paused(world, slot);
    }
}

/// A page that is closed or reloaded gets no last frame.
fn save_on_leaving(world: &mut World) {
    let last_moment = LastMomentSave::new(world);
    page::on_leaving(move || last_moment.save());
}

fn hide_loading_screen(mut time: ResMut<Time<Virtual>>) {
    time.unpause();
    page::lift();
}

fn ask_for_files(mut asked: MessageReader<AskForFile>) {
    asked.read().for_each(|kind| page::ask_for_file(kind.extension()));
}

fn handle_page_events(world: &mut World) -> Result {
    while let Some(event) = page::next_event() {
        match event.kind().as_str() {
            "hidden" => _ = world.write_message(Interrupted::FocusLost),
            // The Escape that leaves fullscreen never reaches the game.
            "windowed" => {
                world.resource_mut::<Settings>().video.window = WindowStyle::Windowed;
                world.write_message(Interrupted::FocusLost);
            }
            "file" => {
                _ = world.write_message(FileOpened { name: event.text(), bytes: event.bytes() })
            }
            "link" => _ = world.write_message(LinkOpened(event.text())),
            "insets" => {
                world.resource_mut::<TouchScreen>().insets = serde_json::from_str(&event.text())?
            }
            "notice" => world.resource_mut::<Notices>().show(event.text()),
            "summary" => event.answer(&serde_json::to_string(&Summary::of(world))?),
            other => warn!("the page sent an unknown event, {other}"),
        }
    }
    Ok(())
}
