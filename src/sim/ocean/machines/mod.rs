//! The enemies of the sea. Each kind is some of these parts, as `enemies.ron` says.

mod boss;
mod dash;
mod intake;
mod mine;
mod prowl;
mod senses;
mod trawl;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use rand::RngExt;

pub use dash::Dash;
pub use intake::Intake;
#[cfg(test)]
pub(super) use intake::Spill;
pub(super) use intake::swallow;
pub use mine::Mine;
pub use prowl::SwimAi;
pub use trawl::Towed;

use super::Dive;
use crate::content::{EnemyKindId, IntakeSpec, SeaIndex};
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, spawn_enemy};
use crate::sim::session::SimRng;
use crate::sim::{Session, physics};

/// Seconds that a machine takes to wake once the water is over it again.
const DRYING: f32 = 0.3;

pub(super) fn act() -> ScheduleConfigs<ScheduleSystem> {
    (strand, prowl::swim, dash::dash, trawl::drag, trawl::snare, mine::lay, mine::arm, boss::flee)
        .chain()
}

pub(super) fn resolve() -> ScheduleConfigs<ScheduleSystem> {
    (senses::perceive, trawl::mend, mine::detonate, boss::succeed, intake::burst, intake::pour)
        .chain()
}

pub(super) fn spawn(
    world: &mut World,
    id: EnemyKindId,
    placed: Option<SeaIndex>,
    from: Motion,
) -> EntityWorldMut<'_> {
    let catalog = world.resource::<Session>().catalog.clone();
    let (kind, arena) = (&catalog[id], world.resource::<Dive>().arena);
    let quirk = world.resource_mut::<SimRng>().random();
    // One that arrives during play comes empty, or fish would vanish before the player's eyes.
    let intake = kind.intake.map(|spec| {
        let stowed = if placed.is_some() { spec.stowed } else { 0 };
        Intake::new(IntakeSpec { stowed, ..spec }, from.position, &mut world.resource_mut())
    });
    let mut enemy = spawn_enemy(world, id, placed, from.position);
    match kind.swims {
        Some(spec) => enemy.insert((
            physics::ball(arena, from.velocity, kind.radius, spec.mass, physics::ENEMY),
            SwimAi::new(spec, from.position, quirk),
        )),
        None => enemy.insert((
            physics::fixed(arena, Collider::ball(kind.radius), physics::ENEMY),
            Velocity::zero(),
        )),
    };
    if kind.snare.is_some() {
        enemy.insert(Sensor);
    }
    if let Some(intake) = intake {
        enemy.insert(intake);
    }
    if let Some(spec) = kind.dash {
        enemy.insert(Dash::new(spec, quirk));
    }
    if let Some(spec) = kind.mine {
        enemy.insert(Mine::new(spec));
    }
    if kind.lays.is_some() {
        enemy.insert(mine::Layer::default());
    }
    if kind.flees.is_some() {
        enemy.insert(boss::Fleeing::default());
    }
    if kind.tows.is_some() {
        enemy.insert(trawl::Trawler::default());
    }
    enemy
}

/// A machine that the tide has left in the air is helpless.
fn strand(dive: Res<Dive>, mut enemies: Query<(&mut Enemy, &Transform)>) {
    for (mut enemy, transform) in &mut enemies {
        if transform.translation.y > dive.level {
            enemy.stun(DRYING);
        }
    }
}
