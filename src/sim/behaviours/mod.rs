//! What enemies do. Each behaviour of `enemies.ron` has a file here, which inserts its component
//! and adds its systems.

mod dash;
mod dodge;
mod drop;
mod flee;
mod fly;
mod gun;
mod haul;
mod hover;
mod intake;
mod lay;
mod mimic;
mod mine;
mod pack;
mod plates;
mod ram;
mod senses;
mod shield;
mod slide;
mod snare;
mod stand;
mod swim;
mod theft;
mod trawl;
mod watch;

use bevy::prelude::*;
pub use dash::Dash;
pub use drop::Dropper;
pub use gun::Gun;
pub use haul::Haul;
pub use intake::{Intake, Spill};
pub use mimic::Mimic;
pub use mine::Mine;
pub use ram::Ram;
pub use shield::Shield;
use strum::IntoEnumIterator;
pub use swim::SwimAi;
pub use theft::StolenFish;
use tidewell_content::{Behaviour, BehaviourKind};
pub use watch::Watch;

use super::combat::{BehaviourAttachers, BehavioursInUse, EnemyBuilder};
use super::{InEitherPlace, SimTick, TickPhase, tick};

/// Holds the [`Act`] or the [`React`] of every behaviour.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum BehaviourSystems {
    Act,
    React,
}

pub(super) fn plugin(app: &mut App) {
    // Enemies act before the hazards that may hurt them, and react once all damage is known.
    app.configure_sets(
        SimTick,
        (
            BehaviourSystems::Act
                .in_set(TickPhase::Attack)
                .before(InEitherPlace(TickPhase::Attack)),
            BehaviourSystems::React
                .in_set(TickPhase::Damage)
                .after(InEitherPlace(TickPhase::Damage)),
        ),
    );
    tick::split_set(app, BehaviourSystems::Act, BehaviourKind::iter().map(Act));
    tick::split_set(app, BehaviourSystems::React, BehaviourKind::iter().map(React));
    // A mission has few of them, and in a browser even a system with nothing to do is slow.
    for kind in BehaviourKind::iter() {
        let any_enemy_has_had_it = move |attached: Res<BehavioursInUse>| attached.contains(&kind);
        app.configure_sets(
            SimTick,
            (Act(kind).run_if(any_enemy_has_had_it), React(kind).run_if(any_enemy_has_had_it)),
        );
    }
    app.init_resource::<BehaviourAttachers>()
        .init_resource::<BehavioursInUse>()
        .add_plugins((dash::plugin, flee::plugin, fly::plugin, gun::plugin, intake::plugin))
        .add_plugins((lay::plugin, mine::plugin, plates::plugin, ram::plugin, shield::plugin))
        .add_plugins((snare::plugin, swim::plugin, trawl::plugin, stand::plugin, watch::plugin))
        .add_plugins((drop::plugin, haul::plugin, hover::plugin, mimic::plugin, slide::plugin));
}

/// A behaviour's systems before the physics step, which set forces and attack.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Act(BehaviourKind);

/// A behaviour's systems after the physics step, which see this tick's hits and wrecks.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct React(BehaviourKind);

/// Lets a behaviour's plugin register the function that gives the behaviour to an enemy.
trait AddBehaviour {
    /// `attach` is called for each new enemy that has a behaviour of this kind.
    fn add_behaviour(
        &mut self,
        kind: BehaviourKind,
        attach: fn(&Behaviour, &mut EnemyBuilder),
    ) -> &mut Self;
}

impl AddBehaviour for App {
    fn add_behaviour(
        &mut self,
        kind: BehaviourKind,
        attach: fn(&Behaviour, &mut EnemyBuilder),
    ) -> &mut Self {
        self.world_mut().resource_mut::<BehaviourAttachers>().insert(kind, attach);
        self
    }
}
