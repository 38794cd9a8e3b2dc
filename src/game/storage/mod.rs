//! What is kept in the player's data folder.

mod bundle;
mod career;
mod file_kind;

mod lenient;
mod link;
mod own_missions;
pub mod replay;
mod save_file;
mod settings;
mod settings_file;
mod store;

pub use bundle::{Bundle, ImportReport};
pub use career::{
    BestResults, Career, LogEntry, MissionRecord, RecordClass, Resume, SavedRun, Score,
    VoyageRecords,
};
pub use file_kind::{FileCheckReport, check_file};

pub use link::{is_link, make_link, read_link};
pub use own_missions::MissionPlace;
pub use settings::{Quality, Settings, WindowStyle};
pub use store::{LastSaved, Store};
