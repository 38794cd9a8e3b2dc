//! Files that are chosen in the desktop's dialog, or dropped on the window.

use std::path::PathBuf;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use tidewell_game::flow::{AskForFile, FileOpened, Notices};
use tidewell_game::storage::Bundle;
use tidewell_platform as platform;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, poll_file_dialog.pipe(read_chosen_files));
}

/// Opens the dialog when asked, and returns the file once one is chosen. The game runs on behind
/// it. macOS shows a dialog only from the main thread.
fn poll_file_dialog(
    _main_thread: NonSendMarker,
    mut asked: MessageReader<AskForFile>,
    mut dialog: Local<Option<Task<Option<rfd::FileHandle>>>>,
) -> Option<PathBuf> {
    if let Some(kind) = asked.read().last().filter(|_| dialog.is_none()) {
        let chooser = rfd::AsyncFileDialog::new().add_filter("Tidewell", &[kind.extension()]);
        *dialog = Some(IoTaskPool::get().spawn(chooser.pick_file()));
    }
    let chosen = check_ready(dialog.as_mut()?)?;
    *dialog = None;
    Some(chosen?.path().to_owned())
}

fn read_chosen_files(
    In(chosen): In<Option<PathBuf>>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut opened: MessageWriter<FileOpened>,
    mut notices: ResMut<Notices>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    for path in dropped.chain(&chosen) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        match platform::read(path, Bundle::SIZE_LIMIT + 1) {
            Ok(bytes) => _ = opened.write(FileOpened { name, bytes }),
            Err(cause) => notices.show(format!("{name} cannot be read: {cause}")),
        }
    }
}
