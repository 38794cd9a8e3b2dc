//! The dive: swimming, tides, schools, raids and towing.

mod dive;
mod fall;
mod fish;
mod guide;
mod hazards;
mod pickup;
mod raid;
mod sonar;
mod swim;
#[cfg(test)]
mod tests;
mod tow;
mod upgrades;

use bevy::prelude::*;
pub use dive::Dive;
pub(super) use dive::{begin_afloat, end};
pub(super) use fall::begin_falling;
pub(super) use fish::Stimuli;
pub use fish::{FishThreads, Schools};
pub use guide::{Bearing, Guide, GuideTarget, Surveyor, WORTH_LEADING};
pub use hazards::Hazard;
pub use pickup::Pickup;
pub use raid::{RaidStage, Raids};
pub use sonar::Sonar;
pub use swim::{SwimState, Swimmer, climb_fuel};
pub use tow::{Pod, Winch};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dive::plugin, fall::plugin, fish::plugin, guide::plugin, hazards::plugin))
        .add_plugins((
            pickup::plugin,
            raid::plugin,
            sonar::plugin,
            swim::plugin,
            tow::plugin,
            upgrades::plugin,
        ));
}
