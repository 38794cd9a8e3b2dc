//! What is kept in the player's data folder.

mod settings;

pub use settings::{Levels, Settings};
