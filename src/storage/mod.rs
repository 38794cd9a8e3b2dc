//! What is kept in the player's data folder.

mod bundle;
mod career;
mod career_v1;
mod ghost;
mod lenient;
mod save_file;
mod settings;
mod settings_file;
mod store;

pub use bundle::Bundle;
pub use career::{Career, MissionRecord, Resume, SavedRun, Score};
pub use ghost::{Ghost, SavedFrame};
pub use settings::{Quality, Settings, WindowStyle};
pub use settings_file::check_settings;
pub use store::{LastSaved, Store};
