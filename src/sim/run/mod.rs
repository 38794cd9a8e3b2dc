//! What drives the features: steps, arrivals, checkpoints, and players who come and go. No feature
//! uses this.

mod arrival;
mod checkpoints;
mod checksum;
mod command;
mod fuel;
mod history;
mod leg_start;
mod preview;
mod seating;
mod step;
mod voyage;
mod waypoint;

pub use arrival::{LegBuilt, arrive};
use bevy::app::App;
pub use checkpoints::{begin, resume};
pub use checksum::checksum;
pub use command::{BeforeRunCommand, RunCommand};
pub use history::QuickSetbacks;
pub use leg_start::LegStart;
pub use preview::{Preview, ShowPreview};
pub use seating::{Hulls, SeatedHulls};
pub use step::{Paused, are_commands_heeded, run_tick};
pub use voyage::{can_call_tug, resume_voyage};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((step::plugin, checkpoints::plugin)).add_plugins((
        fuel::plugin,
        preview::plugin,
        waypoint::plugin,
        seating::plugin,
        voyage::plugin,
    ));
}
