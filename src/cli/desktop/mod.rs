//! What a real window needs of the desktop round it.

mod first_size;
mod key_layout;
pub mod memory;
mod screensaver;

use std::io::IsTerminal;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((first_size::plugin, key_layout::plugin, memory::plugin, screensaver::plugin));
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
