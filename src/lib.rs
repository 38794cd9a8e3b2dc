//! Tidewell: fall between ocean worlds on a nearly empty tank, hit the water, and bring everyone
//! home.
//!
//! What this file exports keeps working in every later release: the command line, the two plugin
//! groups, the three stand-alone [`effects`], and [`Simulation`] for system tests.

#![warn(missing_docs)]
// A browser has none of the commands but two. The desktop build finds what is really unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod assets;
mod cli;
mod simulation;

use bevy::app::{App, PluginGroup, PluginGroupBuilder};
pub use cli::run;
pub use simulation::Simulation;
pub use tidewell_game::headless::{ShipSummary, Summary};

/// Three `Material2d` effects, each a plugin that works in any Bevy app by itself.
///
/// An app that wants only these can depend on `tidewell_effects`, which builds without the game.
pub mod effects {
    pub use tidewell_effects::{
        Displacement, DisplacementPlugin, Distortion, DistortionShape, Gait, ScreenPass, Shoal,
        Water, WaterLook, WaterPlugin, WobblePlugin, Wobbler,
    };
}

/// The whole game with nothing to see or hear. It runs under `MinimalPlugins`.
pub struct GamePlugins;

impl PluginGroup for GamePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add(supply_assets).add(tidewell_game::plugin)
    }
}

fn supply_assets(_: &mut App) {
    assets::supply();
}

/// The picture, the HUD, the menus and the sound. Add it after `DefaultPlugins` and [`GamePlugins`].
pub struct PresentationPlugins;

impl PluginGroup for PresentationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(tidewell_view::plugin)
            .add(tidewell_audio::plugin)
            .add(tidewell_ui::plugin)
            .add(tidewell_workshop::plugin)
    }
}
