//! A mission as a tree of values, and every change that can be made to one.

mod consequences;
mod edit;
mod findings;
mod items;
mod orbits;
mod path;
mod rock;
mod samples;
mod schema;
mod tree;

pub use edit::{Edit, EditContext};
pub use findings::{Finding, Inspection, find_warnings, inspect};
pub use items::{BODIES, GOALS, SCENES, START, Site};
pub use orbits::OrbitEditor;
pub use path::ValuePath;
pub use rock::{BrushStroke, contains};
pub use samples::{Sample, Samples};
pub use schema::{Field, ValueType};
pub use tree::MissionTree;
