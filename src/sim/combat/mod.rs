//! Shooting and being shot at, the same in flight and under water.

mod blast;
mod enemy;
mod hit;
mod reeling;
mod shot;
mod spawn;
mod tactics;
mod weapons;

use bevy::prelude::*;
pub(super) use blast::Blast;
pub use enemy::{Enemy, Health, Origin, Wrecked};
pub(super) use hit::Hit;
pub use hit::Landing;
pub use reeling::{Jolt, JoltCause, Staggered};
pub use shot::Shot;
pub(super) use shot::{fire_volley, lead};
pub use spawn::{Alert, SpawnEnemy};
pub(super) use spawn::{Attached, Attachers, EnemyBuilder};
pub use tactics::{Counter, Tactics, Threat, Threats, Tip, Weakness};
pub use weapons::Weapons;

use crate::impact::ImpactSystems;
use crate::player::RecoverSystems;
use crate::tick::{InEitherPlace, SimTick, TickPhase};

/// The parts of a fight. Each variant belongs to one file of this folder.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CombatSystems {
    Fire,
    ClearWrecks,
    MoveShots,
    Explode,
    FindWrecks,
    WearOffJolts,
}

pub(super) fn plugin(app: &mut App) {
    // A shot may set off a blast, and either may make a wreck. Last tick's wrecks are cleared first, so
    // that every other system has had one tick in which to see them.
    let damage = (
        CombatSystems::ClearWrecks,
        CombatSystems::MoveShots,
        CombatSystems::Explode,
        CombatSystems::FindWrecks,
    );
    app.configure_sets(
        SimTick,
        (
            CombatSystems::Fire.in_set(TickPhase::Attack).after(InEitherPlace(TickPhase::Attack)),
            damage
                .chain()
                .in_set(TickPhase::Damage)
                .after(ImpactSystems)
                .before(InEitherPlace(TickPhase::Damage)),
            CombatSystems::WearOffJolts.in_set(TickPhase::Arrive).after(RecoverSystems),
        ),
    );
    app.add_plugins((
        blast::plugin,
        enemy::plugin,
        hit::plugin,
        reeling::plugin,
        shot::plugin,
        weapons::plugin,
    ));
}

/// Whether enemies have lost sight of a player's ship. Only a school of fish can bring that about.
#[derive(Component, Default)]
pub struct Cover {
    pub hidden: bool,
    /// Seconds for which its last shot still gives it away.
    pub(super) exposed: f32,
    /// How near the sentries are to raising the alarm, or to giving it up, from 0 to 1.
    pub suspicion: f32,
    pub is_alarm_raised: bool,
}

/// How far out a player's escort turns shots and lunges. Zero while the ship is bare.
#[derive(Component, Default)]
pub struct EscortShield {
    pub radius: f32,
}
