//! The game, one fixed tick at a time: commands in, state and events out.

mod arrival;
mod assists;
mod checkpoint;
mod checksum;
pub mod combat;
mod command;
mod entry;
mod events;
mod impact;
pub mod ocean;
mod physics;
mod progress;
mod saved;
mod session;
mod ship;
mod sky;
pub mod space;
mod tick;
mod warp;

pub use arrival::{Arrival, Place};
pub use assists::Assists;
pub use checkpoint::{Checkpoint, begin, resume, retry};
pub use checksum::checksum;
pub use command::{Controller, ShipCommand, WriteCommands};
pub use entry::{Entry, EntryKind};
pub use events::{SimEvent, SimEventKind};
pub use physics::{BodyMotion, Heading, Previous};
pub use progress::{Outcome, Progress, RunStats};
pub use saved::SavedCheckpoint;
pub use session::{Clock, Session};
pub use ship::{Ship, Vitals};
pub use sky::Sky;
pub use tick::{Paused, plugin, run_tick};
pub use warp::Warp;
