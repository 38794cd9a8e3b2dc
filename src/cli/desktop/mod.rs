//! What a real window needs of the desktop round it.

pub mod crash_handler;
mod file_dialog;
mod first_size;
pub mod hot_reload;
mod key_layout;
pub mod memory;
mod screensaver;

use std::io::IsTerminal;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        file_dialog::plugin,
        first_size::plugin,
        key_layout::plugin,
        screensaver::plugin,
    ));
}

/// The usual folder for the player's settings and saves, if the system has one.
pub fn data_folder() -> Option<std::path::PathBuf> {
    Some(bevy::platform::dirs::preferences_dir()?.join("tidewell"))
}

/// On Windows, borrows the console that started the game, since a windowed program has none of its
/// own.
pub fn attach_console() {
    #[cfg(windows)]
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
}

/// Shows why the game stopped in a dialog, if there is no terminal in which to read it.
pub fn show_failure(cause: &str) {
    if !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog
            .set_title("Tidewell")
            .set_description(format!("Tidewell cannot go on: {cause}"))
            .show();
    }
}
