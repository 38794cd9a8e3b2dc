//! Editing with the mouse and the keys. None of it needs a renderer.

mod camera;
mod clipboard;
mod commands;
mod document;
mod gestures;
mod grips;
mod opening;
mod preview;
mod saving;
mod sharing;
mod shortcuts;
mod state;
mod tools;
mod trial;

use bevy::prelude::*;
use tidewell_game::flow::Screen;

pub use camera::MapCamera;
pub use commands::WorkshopCommand;
pub use document::Document;
pub use gestures::{GestureKind, MapPointer};
pub use grips::{Grip, Grips, MoonDial};
pub use preview::{Findings, ShownMission, TIMELINE_SECONDS, WarningCountdown};
pub use saving::Autosave;
#[cfg(test)]
pub use sharing::link_to;
pub use shortcuts::{IsTyping, SHORTCUTS};
pub use state::{Popup, Selection, Tab, ViewState};
pub use tools::{Tool, Toolbox};
pub use trial::TryTrail;

/// The parts of a frame of editing, in order. They run after the screen has changed and before the
/// frame's steps, so that an edit shows in the frame that makes it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum EditingSystems {
    Input,
    Commands,
    Preview,
    Grips,
    Save,
}

pub fn plugin(app: &mut App) {
    use EditingSystems::{Commands, Grips, Input, Preview, Save};
    let sets = (Input, Commands, Preview, Grips, Save).chain();
    app.configure_sets(
        RunFixedMainLoop,
        sets.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(is_editing),
    )
    .add_plugins((
        camera::plugin,
        clipboard::plugin,
        commands::plugin,
        gestures::plugin,
        grips::plugin,
    ))
    .add_plugins((opening::plugin, preview::plugin, saving::plugin, sharing::plugin))
    .add_plugins((shortcuts::plugin, state::plugin, tools::plugin, trial::plugin));
}

/// Whether the workshop is on the screen.
pub fn is_editing(screen: Res<State<Screen>>, document: Option<Res<Document>>) -> bool {
    **screen == Screen::Workshop && document.is_some()
}
