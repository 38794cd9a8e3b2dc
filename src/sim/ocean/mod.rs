//! The dive: swimming, tides, schools, enemies and towing.

mod dive;
mod fall;
mod fish;
mod guide;
mod hazards;
mod machines;
mod pickup;
mod raid;
mod sonar;
mod swim;
#[cfg(test)]
mod tests;
mod tow;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub use dive::Dive;
pub(super) use dive::{begin_afloat, end};
pub(super) use fall::begin_falling;
pub use fish::{FishThreads, Schools};
pub use guide::{Guide, GuideTarget};
pub use machines::{Dash, Intake, Mine, SwimAi, Towed};
pub use pickup::Pickup;
pub use raid::{RaidStage, Raids};
pub use sonar::Sonar;
pub use swim::{SwimState, Swimmer, climb_fuel};
pub use tow::Pod;

pub(super) fn steer() -> ScheduleConfigs<ScheduleSystem> {
    (
        dive::move_water,
        swim::swim,
        tow::grab,
        tow::drift,
        sonar::ping,
        machines::act(),
        (hazards::endanger, hazards::ram, hazards::shock).chain(),
    )
        .chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (
        (fall::cross_surface, swim::refuel, swim::breach).chain(),
        (tow::rescue, tow::lose, tow::recover).chain(),
        machines::resolve(),
        (raid::dry_out, raid::advance, pickup::drop_loot, pickup::drift).chain(),
        fish::live(),
        machines::swallow,
        guide::advise,
        dive::limit_warp,
    )
        .chain()
}
