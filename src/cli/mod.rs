//! Starting the game: from a command line, or from a page's address.

mod asset_source;
mod auto_scale;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod frame_pacing;
mod rendered;
mod single_threaded;
mod windowed;

#[cfg(target_family = "wasm")]
pub use browser::run;
#[cfg(not(target_family = "wasm"))]
pub use commands::run;
use tidewell_game::headless::{Failure, SteppedGame, fast_forward, options};
