//! What all enemies share: health, being stunned, and being wrecked.

use bevy::prelude::*;
use tidewell_content::{EnemyKindId, SeaIndex};
use tidewell_math::clock::DT;

use super::{Alert, CombatSystems, SpawnEnemy, Tactics, Threats};
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{BodyMotion, OrderedQuery, Progress, Session, Ships, SimEventKind};

/// The greatest radius of a wreck's explosion, in sea units.
const MAX_EXPLOSION_RADIUS: f32 = 240.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (clear_wrecks, clear_threats).chain().in_set(CombatSystems::ClearWrecks),
            find_wrecks.in_set(CombatSystems::FindWrecks),
        ),
    );
}

/// What brought an enemy into play. Its next phase has the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Origin {
    /// The mission lists it, so it stays destroyed.
    Placed(SeaIndex),
    /// It came with the raid that has this index in its sea.
    Raid(usize),
    /// It is the patrol with this index in the mission's list. It too stays destroyed.
    Patrol(usize),
    /// The current goal sent it.
    Goal,
    /// Another enemy put it there, as with a mine or a net.
    Other,
}

/// A hostile machine, in space or in a sea. Its behaviours are separate components.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(super::Staggered)]
pub struct Enemy {
    /// Its kind in the catalog. For a boss, this is the kind of the current phase.
    pub kind: EnemyKindId,
    /// The kind of its first phase.
    pub first_kind: EnemyKindId,
    /// What brought it into play.
    pub origin: Origin,
    /// Seconds for which it does nothing.
    stunned: f32,
}

impl Enemy {
    pub(super) fn new(kind: EnemyKindId, origin: Origin) -> Self {
        Self { kind, first_kind: kind, origin, stunned: 0.0 }
    }

    /// Its entry in its sea's list of enemies, if the mission placed it there.
    pub fn placed(&self) -> Option<SeaIndex> {
        if let Origin::Placed(index) = self.origin { Some(index) } else { None }
    }

    /// The seconds for which it will stay stunned.
    pub fn stunned_for(&self) -> f32 {
        self.stunned
    }

    /// Whether it can act, which it can unless it is stunned.
    pub fn is_awake(&self) -> bool {
        self.stunned <= 0.0
    }

    /// Stuns the enemy for `seconds`, unless it is already stunned for longer.
    pub(crate) fn stun(&mut self, seconds: f32) {
        self.stunned = self.stunned.max(seconds);
    }

    /// Ends any stun at once.
    pub(super) fn wake(&mut self) {
        self.stunned = 0.0;
    }
}

/// The hull of something other than a ship that can be destroyed, such as an enemy or a pod.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Health {
    left: f32,
    full: f32,
    /// Seconds since [`Self::take_hit`] was last called, even if a seal made that hit harmless.
    /// Burning and drying out take hull without a hit, so they do not start it again.
    pub since_hit: f32,
    /// Whether a seal protects it, so that damage takes no hull.
    pub is_sealed: bool,
    /// The number that all damage to it is divided by.
    pub(crate) toughness: f32,
}

impl Health {
    pub(crate) fn new(hull: f32) -> Self {
        Self { left: hull, full: hull, since_hit: f32::MAX, is_sealed: false, toughness: 1.0 }
    }

    /// The share of its hull that is left, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.left / self.full
    }

    /// Loses a share of the whole, without being struck, and whatever seals it.
    pub(crate) fn lose_share_ignoring_seal(&mut self, share: f32) {
        self.left = (self.left - share * self.full).max(0.0);
    }

    /// Loses hull to `damage`, unless it is sealed. This does not count as being struck.
    pub(crate) fn lose_hull(&mut self, damage: f32) {
        if !self.is_sealed {
            self.left = (self.left - damage / self.toughness).max(0.0);
        }
    }

    /// Takes a hit: it loses hull to `damage` unless it is sealed, and `since_hit` starts again.
    pub fn take_hit(&mut self, damage: f32) {
        self.lose_hull(damage);
        self.since_hit = 0.0;
    }
}

/// Marks an enemy for the one tick between its destruction and its removal.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Wrecked;

fn clear_threats(mut enemies: OrderedQuery<&mut Threats>) {
    for mut threats in &mut enemies {
        threats.coming.clear();
        threats.is_attacking = false;
        threats.is_committed = false;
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
                    *progress.wrecks.phases.entry(placed).or_default() += 1;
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
                _ = progress.wrecks.patrols.insert(index)
            }
            None => progress.wrecks.destroyed.extend(enemy.placed()),
        }
        if kind.boss.is_some() && kind.next.is_none() {
            events.write(SimEventKind::BossFell(enemy.kind).at(body.motion()));
        }
        if tactics.explodes {
            let radius = (kind.radius * 2.0).min(MAX_EXPLOSION_RADIUS);
            events.write(SimEventKind::Exploded { radius }.at(body.motion()));
        }
    }
}

fn clear_wrecks(mut commands: Commands, wrecks: OrderedQuery<Entity, With<Wrecked>>) {
    for wreck in &wrecks {
        commands.entity(wreck).despawn();
    }
}
