//! The workshop: an editor of missions inside the game.
//!
//! It has three layers. `model` changes a mission, and knows nothing of the ECS. `editing` turns keys
//! and the mouse into those changes, and keeps the game's preview and the file up to date. `screen`
//! draws the panels and the marks on the map.

mod editing;
mod model;
mod screen;
#[cfg(test)]
mod tests;

use bevy::app::App;

pub use editing::{Document, MapCamera};

/// Adds the workshop with its panels. Add it after the picture and the UI.
pub fn plugin(app: &mut App) {
    app.add_plugins((editing::plugin, screen::plugin));
}
