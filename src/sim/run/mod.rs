//! What drives the features: steps, arrivals, checkpoints, and players who come and go. No feature
//! uses this.

mod arrival;
mod checkpoints;
mod checksum;
mod command;
mod fuel;
mod history;
mod seating;
mod step;
mod voyage;
mod waypoint;

pub use arrival::arrive;
use bevy::app::App;
pub use checkpoints::{begin, resume};
pub use checksum::checksum;
pub use command::RunCommand;
pub use history::QuickSetbacks;
pub use seating::{Hulls, SeatedHulls};
pub use step::{Paused, run_tick};
pub use voyage::{can_call_tug, resume_voyage};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((step::plugin, command::plugin, arrival::plugin, checkpoints::plugin))
        .add_plugins((fuel::plugin, waypoint::plugin, seating::plugin, voyage::plugin));
}
