//! Starting the game: from a command line, or from a page's address.

mod auto_scale;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod fast_forward;
mod frame_pacing;
mod options;
mod rendered;
mod simulation;
mod single_threaded;
mod summary;
mod windowed;

#[cfg(target_family = "wasm")]
pub use browser::run;
#[cfg(not(target_family = "wasm"))]
pub use commands::run;
pub use simulation::Simulation;
pub use summary::{ShipSummary, Summary};

/// Why a command failed, in words for the person who ran it.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;
