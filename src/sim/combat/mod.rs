//! Shooting and being shot at, the same in flight and under water.

mod armament;
mod enemy;
mod gun;
mod shot;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub use armament::Armament;
pub(super) use enemy::spawn_enemy;
pub use enemy::{Armour, Enemy, Wrecked};
pub use gun::Gun;
pub use shot::Shot;

pub(super) fn act() -> ScheduleConfigs<ScheduleSystem> {
    (armament::fire, gun::aim_and_fire).chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (enemy::clear_wrecks, shot::fly, enemy::take_stock).chain()
}
