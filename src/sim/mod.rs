//! The game, one fixed tick at a time: commands in, state and cues out.

mod arrival;
mod assists;
mod checkpoint;
mod checksum;
pub mod combat;
mod command;
mod cue;
mod entry;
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
pub use command::{Helm, ShipCommand, Steer};
pub use cue::{Cue, Happening};
pub use entry::{Entry, EntryKind};
pub use physics::{Heading, Kinetics, Previous};
pub use progress::{Outcome, Progress, Tally};
pub use saved::SavedCheckpoint;
pub use session::{Clock, Session};
pub use ship::{Ship, Vitals};
pub use sky::Sky;
pub use tick::{Paused, plugin, run_tick};
pub use warp::Warp;
