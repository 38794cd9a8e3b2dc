//! Missions, oceans, species and tuning: their types, parsing and validation.

mod catalog;
mod check;
mod creatures;
mod error;
mod files;
mod hazards;
mod library;
mod mission;
mod named;
mod ocean;
mod sea;
mod system;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;

pub use catalog::*;
pub use creatures::*;
pub use error::FileError;
pub use files::{AssetFiles, read_text};
pub use hazards::{Belt, Patrol};
pub use library::{Library, MissionSource};
pub use mission::*;
pub use ocean::*;
pub use sea::*;
pub use system::*;
pub use terrain::Terrain;
pub use tuning::*;
