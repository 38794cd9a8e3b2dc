//! Replays: recording every run, playing one back, watching it, and racing its ghost.

mod ghost;
mod mission;
mod playback;
mod recorder;
mod recording;
mod viewer;
mod viewer_controls;

use bevy::prelude::*;

pub use self::ghost::{GhostFrame, Ghosts};
pub(super) use self::ghost::{load_ghost, race};
pub use self::mission::{Unplayable, playable};
pub use self::playback::{Desync, Playback, Verdict, play_through};
pub use self::recorder::finish_recording;
pub(super) use self::recorder::{begin_recording, note_resumed};
pub use self::recording::Recorder;
pub use self::viewer::{FreeCamera, ReplayOrigin, Seek, Viewer, seek, watch};
pub(super) use self::viewer::{export, open};
pub use self::viewer_controls::{ViewerControl, ViewerPointer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((recorder::plugin, playback::plugin, viewer::plugin, viewer_controls::plugin));
}
