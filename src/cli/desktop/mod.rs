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

pub fn data_folder() -> Option<std::path::PathBuf> {
    Some(bevy::platform::dirs::preferences_dir()?.join("tidewell"))
}

/// A program for windows has no console of its own, so commands borrow the one that ran them.
pub fn attach_console() {
    #[cfg(windows)]
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
}

/// Started from a launcher, the game has no terminal in which anyone would read why it stopped.
pub fn show_failure(cause: &str) {
    if !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog
            .set_title("Tidewell")
            .set_description(format!("Tidewell cannot go on: {cause}"))
            .show();
    }
}
