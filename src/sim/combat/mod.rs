//! Shooting and being shot at, the same in flight and under water.

mod blast;
mod enemy;
mod gun;
mod hit;
mod shield;
mod shot;
mod weapons;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub(super) use blast::Blast;
pub(super) use enemy::spawn_enemy;
pub use enemy::{Enemy, Health, Wrecked};
pub use gun::Gun;
pub use hit::Landing;
pub(super) use hit::{Hit, Hits};
pub use shield::Shield;
pub use shot::Shot;
pub use weapons::Weapons;

/// Whether enemies have lost sight of the ship. Only a school of fish can bring that about.
#[derive(Resource, Default)]
pub struct Cover {
    pub hidden: bool,
    /// Seconds for which its last shot still gives it away.
    pub(super) exposed: f32,
}

pub(super) fn act() -> ScheduleConfigs<ScheduleSystem> {
    (weapons::fire, shield::face_ship, gun::aim_and_fire).chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (enemy::clear_wrecks, shot::fly, blast::go_off, enemy::take_stock).chain()
}
