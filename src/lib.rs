//! Tidewell: fall between ocean worlds on a nearly empty tank, hit the water, and bring everyone
//! home.
//!
//! What this file exports keeps working in every later release: the command line, the two plugin
//! groups, the three stand-alone [`effects`], and [`Simulation`] for system tests.

#![warn(missing_docs)]
// A browser has none of the commands but two. The desktop build finds what is really unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod audio;
mod cli;
mod content;
pub mod effects;
mod flow;
mod input;
mod math;
mod pilot;
mod platform;
mod sim;
mod storage;
mod ui;
mod view;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use cli::{ShipSummary, Simulation, Summary, run};

/// The whole game with nothing to see or hear. It runs under `MinimalPlugins`.
pub struct GamePlugins;

impl PluginGroup for GamePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(sim::plugin)
            .add(pilot::plugin)
            .add(input::plugin)
            .add(flow::plugin)
    }
}

/// The picture, the HUD, the menus and the sound. Add it after `DefaultPlugins` and [`GamePlugins`].
pub struct PresentationPlugins;

impl PluginGroup for PresentationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add(view::plugin).add(audio::plugin).add(ui::plugin)
    }
}
