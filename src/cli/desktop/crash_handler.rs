//! What becomes of a panic or a lost GPU: progress is saved, and the player is told what to do.

use std::backtrace::Backtrace;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tidewell_game::flow::replay::Recorder;
use tidewell_game::storage::Store;

use crate::cli::Failure;

const LOG: &str = "crash.log";
/// The run that was in play at the latest crash.
const REPLAY: &str = "crash.replay";

/// The panics of Bevy and winit that mean that the machine lacks something. Each has the phrases
/// that identify its message, and what to tell the player instead.
const KNOWN_PANICS: [(&[&str], &str); 3] = [
    (
        &["LibraryOpenError", "could not be loaded", "NoWaylandLib"],
        "a library for opening windows is missing. On Debian or Ubuntu, install \
         libxkbcommon-x11-0, libx11-xcb1, libxcursor1, libxi6 and libxrandr2.",
    ),
    (
        &["Failed to build event loop"],
        "there is no display to open a window on. Start it from a desktop, or set DISPLAY or \
         WAYLAND_DISPLAY; `simulate` and `capture` need no display.",
    ),
    (
        &["Unable to find a GPU"],
        "no graphics adapter was found. Install your GPU's driver; on Debian or Ubuntu, \
         libvulkan1 and mesa-vulkan-drivers serve AMD, Intel and machines with no GPU.",
    ),
];

/// Runs `game`, and turns its first panic on any thread into a failure that a player can act on.
/// Later ones are logged too, since the game can outlive a thread.
pub fn guard(
    store: Store,
    recorder: Recorder,
    game: impl FnOnce() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (told, usual_hook) = (Arc::new(OnceLock::new()), panic::take_hook());
    let (first, folder) = (told.clone(), store.folder().map(Path::to_owned));
    panic::set_hook(Box::new(move |panic| {
        // Kira's thread panics if a sound device will not open, and the game opens another.
        if !panic.location().is_some_and(|at| at.file().contains("stream_manager")) {
            first.set(explain(&panic.to_string(), folder.as_deref(), &recorder)).ok();
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(game));
    store.finish();
    panic::set_hook(usual_hook);
    match (told.get(), outcome) {
        (None, Ok(outcome)) => outcome,
        (told, _) => Err(told.map_or("the game stopped", String::as_str).into()),
    }
}

/// What to tell the player about a panic. An unexpected one is also logged in `folder`, beside the
/// replay of its run.
fn explain(panic: &str, folder: Option<&Path>, recorder: &Recorder) -> String {
    let lack = KNOWN_PANICS.iter().find(|(signs, _)| signs.iter().any(|sign| panic.contains(sign)));
    if let Some((_, remedy)) = lack {
        return (*remedy).to_owned();
    }
    // Written at once, in case the process never gets to unwind.
    let log = folder.and_then(|folder| append_to_log(panic, folder).ok());
    let rest = match log {
        Some(log) => {
            let replay = log.with_file_name(REPLAY);
            let is_saved =
                recorder.replay_after_crash().is_some_and(|run| run.write(&replay).is_ok());
            let run = if is_saved {
                format!("The run is saved as {}. ", replay.display())
            } else {
                String::new()
            };
            format!(
                "Progress is kept up to the latest checkpoint. {run}The log is {}",
                log.display()
            )
        }
        None => Backtrace::force_capture().to_string(),
    };
    format!("the game {panic}\n{rest}")
}

/// Appends a panic and its backtrace to the crash log, and returns the log's path.
fn append_to_log(panic: &str, folder: &Path) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let path = folder.join(LOG);
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let now = tidewell_platform::unix_time().as_secs();
    let mut log = File::options().append(true).create(true).open(&path)?;
    writeln!(
        log,
        "Tidewell {version} on {system}, at Unix time {now}, {panic}\n{}",
        Backtrace::force_capture()
    )?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use bevy::math::UVec2;
    use bevy::render::renderer::RenderDevice;
    use tidewell_content::{AssetFiles, MissionSource};
    use tidewell_game::flow::Launch;
    use tidewell_game::headless::SteppedGame;
    use tidewell_game::storage::replay::Replay;
    use tidewell_sim::Controller;
    use tidewell_view::FinalCamera;

    use super::*;
    use crate::cli::rendered;

    const FOLDER: &str = "TIDEWELL_TEST_FOLDER";

    fn lose_the_device_in_a_dive(folder: &Path) -> Result<(), Failure> {
        let source = MissionSource::from("first-splash");
        let mut launch = Launch::new(AssetFiles::BuiltIn, source, Controller::Human, 0)?;
        launch.skip_to_checkpoint(1)?;
        launch.store = Store::at(folder);
        guard(launch.store.clone(), launch.recorder.clone(), || {
            let mut app = rendered::app(launch, &AssetFiles::BuiltIn, rendered::windowless())?;
            app.add_plugins(tidewell_view::plugin);
            let mut game = SteppedGame::drive(app, 10);
            rendered::draw_to_image::<FinalCamera>(game.app.world_mut(), UVec2::splat(64))?;
            game.run_for(0.3);
            game.app.world().resource::<RenderDevice>().wgpu_device().destroy();
            game.run_for(2.0);
            Ok(())
        })
    }

    /// A panic hook belongs to the whole process, so this runs itself again in one of its own.
    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn a_lost_device_keeps_progress_and_leaves_a_log_whose_place_is_told() {
        if let Some(folder) = std::env::var_os(FOLDER) {
            return println!("{:?}", lose_the_device_in_a_dive(folder.as_ref()));
        }
        let folder = tempfile::tempdir().unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["a_lost_device", "--ignored", "--nocapture"]).env(FOLDER, folder.path());
        let told = String::from_utf8(again.output().unwrap().stdout).unwrap();
        let log = folder.path().join(LOG);
        assert!(told.contains(&format!("The log is {}", log.display())), "{told}");
        assert!(std::fs::read_to_string(log).unwrap().contains("panicked at"));
        let (replay, _) = Replay::read(&folder.path().join(REPLAY)).unwrap();
        assert!(replay.run.unwrap().result.steps >= 18 && told.contains(REPLAY), "{told}");

        let mut game = SteppedGame::new(["--data-dir", folder.path().to_str().unwrap()]).unwrap();
        game.feed("0 key Enter down").unwrap();
        game.run_for(0.2);
        assert_eq!(game.summary().view, Some("ocean"));
    }
}
