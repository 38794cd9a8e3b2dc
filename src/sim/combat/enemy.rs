//! What all enemies share: health, being stunned, and being wrecked.

use bevy::prelude::*;
use tidewell_content::{EnemyKindId, SeaIndex};
use tidewell_math::clock::DT;

use super::{Alert, CombatSystems, SpawnEnemy, Tactics, Threats};
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{BodyMotion, OrderedQuery, Progress, Session, Ships, SimEventKind};

/// A radius, in sea units.
const LARGEST_EXPLOSION: f32 = 240.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (clear_wrecks, forget_threats).chain().in_set(CombatSystems::ClearWrecks),
            find_wrecks.in_set(CombatSystems::FindWrecks),
        ),
    );
}

/// What brought an enemy into play. Its next phase has the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The mission lists it, so it stays destroyed.
    Placed(SeaIndex),
    /// With the raid's index in its sea.
    Raid(usize),
    /// With its index in the mission's list. It too stays destroyed.
    Patrol(usize),
    /// The current goal sent it.
    Goal,
    /// Another enemy's doing.
    Other,
}

#[derive(Component)]
#[require(super::Staggered)]
pub struct Enemy {
    pub kind: EnemyKindId,
    /// The kind of its first phase.
    pub first_kind: EnemyKindId,
    pub origin: Origin,
    /// Seconds for which it does nothing.
    stunned: f32,
}

impl Enemy {
    pub(super) fn new(kind: EnemyKindId, origin: Origin) -> Self {
        Self { kind, first_kind: kind, origin, stunned: 0.0 }
    }

    pub fn placed(&self) -> Option<SeaIndex> {
        if let Origin::Placed(index) = self.origin { Some(index) } else { None }
    }

    /// In seconds.
    pub fn stunned_for(&self) -> f32 {
        self.stunned
    }

    pub fn is_awake(&self) -> bool {
        self.stunned <= 0.0
    }

    pub(crate) fn stun(&mut self, seconds: f32) {
        self.stunned = self.stunned.max(seconds);
    }
}

#[derive(Component)]
pub struct Health {
    left: f32,
    full: f32,
    /// Seconds since it was last struck.
    pub since_hit: f32,
    /// Nothing takes from it.
    pub is_sealed: bool,
    /// What harm is divided by.
    pub(crate) toughness: f32,
}

impl Health {
    pub(crate) fn new(hull: f32) -> Self {
        Self { left: hull, full: hull, since_hit: f32::MAX, is_sealed: false, toughness: 1.0 }
    }

    pub fn share(&self) -> f32 {
        self.left / self.full
    }

    /// Loses a share of the whole, without being struck, and whatever seals it.
    pub(crate) fn wear(&mut self, share: f32) {
        self.left = (self.left - share * self.full).max(0.0);
    }

    /// Without being struck.
    pub(crate) fn lose(&mut self, damage: f32) {
        if !self.is_sealed {
            self.left = (self.left - damage / self.toughness).max(0.0);
        }
    }

    pub fn take(&mut self, damage: f32) {
        self.lose(damage);
        self.since_hit = 0.0;
    }
}

/// Marks an enemy for the one tick between its destruction and its removal.
#[derive(Component)]
pub struct Wrecked;

fn forget_threats(mut enemies: OrderedQuery<&mut Threats>) {
    for mut threats in &mut enemies {
        threats.coming.clear();
        threats.is_attacking = false;
    }
}

/// A boss is a chain of kinds: each phase's wreck gives way to the next.
fn find_wrecks(
    mut commands: Commands,
    session: Res<Session>,
    ships: Ships,
    mut enemies: OrderedQuery<(Entity, &mut Enemy, &mut Health, &Tactics, BodyMotion)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (entity, mut enemy, mut health, tactics, body) in &mut enemies {
        enemy.stunned = (enemy.stunned - DT).max(0.0);
        health.since_hit += DT;
        if health.left > 0.0 {
            continue;
        }
        commands.entity(entity).insert(Wrecked);
        let (kind, post) = (&session.catalog[enemy.kind], body.position());
        match &kind.next {
            Some(next) => {
                if let Some(placed) = enemy.placed() {
                    *progress.phases.entry(placed).or_default() += 1;
                }
                events.write_batch(
                    kind.boss.as_ref().map(|_| SimEventKind::BossTurned.at(body.motion())),
                );
                let alert =
                    ships.nearest(post).map(|ship| Alert { post, ship: ship.motion.position });
                let (phase, first_kind) = (
                    SpawnEnemy { alert, ..SpawnEnemy::new(next.id, enemy.origin, body.motion()) },
                    enemy.first_kind,
                );
                commands.queue(move |world: &mut World| {
                    phase
                        .spawn(world)
                        .entry::<Enemy>()
                        .and_modify(|mut it| it.first_kind = first_kind);
                });
            }
            None if let Origin::Patrol(index) = enemy.origin => {
                _ = progress.patrols_destroyed.insert(index)
            }
            None => progress.destroyed.extend(enemy.placed()),
        }
        if kind.boss.is_some() && kind.next.is_none() {
            events.write(SimEventKind::BossFell(enemy.kind).at(body.motion()));
        }
        if tactics.explodes {
            let radius = (kind.radius * 2.0).min(LARGEST_EXPLOSION);
            events.write(SimEventKind::Exploded { radius }.at(body.motion()));
        }
    }
}

fn clear_wrecks(mut commands: Commands, wrecks: OrderedQuery<Entity, With<Wrecked>>) {
    for wreck in &wrecks {
        commands.entity(wreck).despawn();
    }
}
