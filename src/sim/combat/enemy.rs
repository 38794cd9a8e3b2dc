//! What all enemies share: health, being stunned, and being wrecked.

use bevy::prelude::*;

use super::{Gun, Shield};
use crate::content::{EnemyKindId, SeaIndex};
use crate::math::clock::DT;
use crate::sim::physics;
use crate::sim::{BodyMotion, Progress, Session, SimEvent, SimEventKind};

#[derive(Component)]
pub struct Enemy {
    pub kind: EnemyKindId,
    /// Its place in the mission, by which it stays destroyed.
    pub placed: Option<SeaIndex>,
    /// Seconds for which it does nothing.
    stunned: f32,
}

impl Enemy {
    pub fn is_awake(&self) -> bool {
        self.stunned <= 0.0
    }

    pub(in crate::sim) fn stun(&mut self, seconds: f32) {
        self.stunned = self.stunned.max(seconds);
    }
}

#[derive(Component)]
pub struct Health {
    left: f32,
    full: f32,
    /// Seconds since it was last struck.
    pub since_hit: f32,
    /// Most of a hit glances off while its owner is awake.
    pub plated: bool,
}

impl Health {
    pub(in crate::sim) fn new(hull: f32, plated: bool) -> Self {
        Self { left: hull, full: hull, since_hit: f32::MAX, plated }
    }

    pub fn share(&self) -> f32 {
        self.left / self.full
    }

    /// Loses a share of the whole, without being struck.
    pub(in crate::sim) fn wear(&mut self, share: f32) {
        self.left = (self.left - share * self.full).max(0.0);
    }

    pub(in crate::sim) fn take(&mut self, damage: f32) {
        self.left = (self.left - damage).max(0.0);
        self.since_hit = 0.0;
    }
}

/// Marks an enemy for the one tick between its destruction and its removal.
#[derive(Component)]
pub struct Wrecked;

/// Spawns an enemy, for the caller to give a body.
pub(in crate::sim) fn spawn_enemy(
    world: &mut World,
    kind: EnemyKindId,
    placed: Option<SeaIndex>,
    position: Vec2,
) -> EntityWorldMut<'_> {
    let spec = &world.resource::<Session>().catalog[kind];
    let (health, gun, shield) = (Health::new(spec.hull, spec.plated), spec.gun, spec.shield);
    let mut enemy = world.spawn((
        Enemy { kind, placed, stunned: 0.0 },
        health,
        physics::Lifetime::Leg,
        physics::placed(position, Vec2::NEG_X),
    ));
    if let Some(gun) = gun {
        enemy.insert(Gun::new(gun));
    }
    if let Some(spec) = shield {
        enemy.insert(Shield { spec, facing: Vec2::Y });
    }
    enemy
}

pub(super) fn take_stock(
    mut commands: Commands,
    session: Res<Session>,
    mut enemies: Query<(Entity, &mut Enemy, &mut Health, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    for (entity, mut enemy, mut health, body) in &mut enemies {
        enemy.stunned = (enemy.stunned - DT).max(0.0);
        health.since_hit += DT;
        if health.left <= 0.0 {
            commands.entity(entity).insert(Wrecked);
            let kind = &session.catalog[enemy.kind];
            progress.destroyed.extend(enemy.placed.filter(|_| kind.next.is_none()));
            let radius = (kind.radius * 2.0).min(240.0);
            let end = match kind.snare {
                Some(_) => Some(SimEventKind::RopeParted),
                // A mine's end is its blast.
                None => kind.mine.is_none().then_some(SimEventKind::Exploded { radius }),
            };
            events.write_batch(end.map(|end| end.at(body.motion())));
        }
    }
}

pub(super) fn clear_wrecks(mut commands: Commands, wrecks: Query<Entity, With<Wrecked>>) {
    for wreck in &wrecks {
        commands.entity(wreck).despawn();
    }
}
