//! The little that differs between a desktop and a browser. Each of the two has the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
pub mod page;

use std::time::Duration;

#[cfg(target_family = "wasm")]
use browser as current;
pub use current::{
    JobQueue, SOUND_SOURCE, address, can_be_heard, exists, export, export_location, has_hard_links,
    list, lock_folder, read, remove, unlink, write,
};
#[cfg(not(target_family = "wasm"))]
use desktop as current;

/// Whether this is the browser build.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The wall-clock time since the start of 1970 (UTC), or zero if the clock is set before that.
pub fn unix_time() -> Duration {
    web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
