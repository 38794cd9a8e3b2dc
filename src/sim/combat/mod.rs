//! Shooting and being shot at, the same in flight and under water.

mod blast;
mod enemy;
mod guard;
mod hit;
mod shot;
mod spawn;
mod staggered;
mod tactics;
mod weapons;
mod wrecks;

use bevy::prelude::*;
pub(super) use blast::Blast;
pub use enemy::{Enemy, Health, Origin, Wrecked};
pub use guard::{CounterWindow, Guard};
pub(super) use hit::Hit;
pub use shot::Shot;
pub(super) use shot::{fire_volley, lead};
pub use spawn::{Alert, SpawnEnemy};
pub(super) use spawn::{BehaviourAttachers, BehavioursInUse, EnemyBuilder};
pub use staggered::{Jolt, JoltCause, Staggered};
pub use tactics::{Tactics, Threat, Threats, Tip, TipControl, Weakness};
pub use weapons::{TargetPicker, Weapons};
pub use wrecks::Wrecks;

use crate::Player;
use crate::assists::AssistSystems;
pub use crate::core::{Cover, EscortShield, HitOutcome};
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
            CombatSystems::WearOffJolts
                .in_set(TickPhase::Recover)
                .after(RecoverSystems)
                .before(AssistSystems),
        ),
    );
    app.register_required_components::<Player, Weapons>().add_plugins((
        blast::plugin,
        enemy::plugin,
        hit::plugin,
        staggered::plugin,
        shot::plugin,
        weapons::plugin,
    ));
}
