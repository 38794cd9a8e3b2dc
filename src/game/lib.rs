//! The whole game with nothing to see or hear: the simulation, and all that feeds it and keeps its
//! results.
//!
//! Each module may use only those before it here: [`pilot`], [`input`], [`storage`], [`flow`],
//! [`headless`].

pub mod flow;
pub mod headless;
pub mod input;
pub mod pilot;
pub mod storage;

use bevy::app::App;

/// Adds the simulation, the pilot, input and the menus. It runs under `MinimalPlugins`.
pub fn plugin(app: &mut App) {
    app.add_plugins((tidewell_sim::plugin, pilot::plugin, input::plugin, flow::plugin));
}
