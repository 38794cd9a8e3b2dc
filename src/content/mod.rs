//! Missions, oceans, species and tuning: their types, parsing and validation.

mod aquarium;
mod catalog;
mod check;
mod enemies;
mod error;
mod expedition;
mod files;
mod hazards;
mod knob;
mod library;
mod mission;
mod named;
mod ocean;
mod peril;
mod raid;
mod refit;
mod sea;
mod species;
mod system;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;
mod weapons;

pub use aquarium::Stock;
pub use catalog::*;
pub use enemies::*;
pub use error::FileError;
pub use expedition::expedition_world;
pub use files::{AssetFiles, decode, read_bytes, read_text};
pub use hazards::{Belt, Patrol};
pub(crate) use knob::knob;
pub use knob::{Dialled, Knob, Pick, Scale, worded};
pub use library::{Library, MissionSource};
pub use mission::*;
use named::Named;
pub use ocean::*;
pub use peril::*;
pub use raid::*;
pub use refit::Refit;
pub use sea::*;
pub use species::*;
pub use system::*;
pub use terrain::Terrain;
pub use tuning::*;
pub use weapons::*;
