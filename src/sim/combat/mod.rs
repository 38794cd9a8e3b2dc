//! Shooting and being shot at, the same in flight and under water.

mod blast;
mod enemy;
mod hit;
mod shot;
mod spawn;
mod staggered;
mod tactics;
mod weapons;

use bevy::prelude::*;
pub(super) use blast::Blast;
pub use enemy::{Enemy, Health, Origin, Wrecked};
pub(super) use hit::Hit;
pub use hit::HitOutcome;
pub use shot::Shot;
pub(super) use shot::{fire_volley, lead};
pub use spawn::{Alert, SpawnEnemy};
pub(super) use spawn::{BehaviourAttachers, BehavioursInUse, EnemyBuilder};
pub use staggered::{Jolt, JoltCause, Staggered};
pub use tactics::{Tactics, Threat, Threats, Tip, TipControl, Weakness};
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
    // A shot may set off a blast, and either may make a wreck. Last tick's wrecks are cleared
    // first, so that every other system has had one tick in which to see them.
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
        staggered::plugin,
        shot::plugin,
        weapons::plugin,
    ));
}

/// Whether enemies have lost sight of a player's ship. Only a school of fish can bring that about.
#[derive(Component, Default)]
pub struct Cover {
    /// Whether the ship is hidden inside a wild school.
    pub hidden: bool,
    /// Seconds for which its last shot still gives it away.
    pub(super) exposed: f32,
    /// How near the sentries are to raising the alarm, or to giving it up, from 0 to 1.
    pub suspicion: f32,
    /// Whether the sentries have spotted the ship, so that their beams follow it and hurt it.
    pub is_alarm_raised: bool,
}

/// The protection that a player's escort gives against shots and lunges.
#[derive(Component, Default)]
pub struct EscortShield {
    /// How far from the ship it stops them, in sea units. It is zero while the escort is too small,
    /// or is away in a surge.
    pub radius: f32,
}
