//! Missions, oceans, species and tuning: their types, parsing and validation.

mod catalog;
mod check;
mod enemies;
mod error;
mod files;
mod hazards;
mod library;
mod mission;
mod named;
mod ocean;
mod raid;
mod sea;
mod species;
mod system;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;
mod weapons;

pub use catalog::*;
pub use enemies::*;
pub use error::FileError;
pub use files::{AssetFiles, read_text};
pub use hazards::{Belt, Patrol};
pub use library::{Library, MissionSource};
pub use mission::*;
pub use ocean::*;
pub use raid::*;
pub use sea::*;
pub use species::*;
pub use system::*;
pub use terrain::Terrain;
pub use tuning::*;
pub use weapons::*;
