//! Putting an enemy into space or into the sea.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy_rapier2d::prelude::{Collider, Velocity};
use rand::RngExt;
use tidewell_content::{Behaviour, BehaviourKind, Catalog, EnemyKind, EnemyKindId, Stat};
use tidewell_math::kepler::Motion;

use super::{Enemy, Health, Origin, Tactics, Threats, Tip, TipControl};
use crate::session::SimRng;
use crate::{Progress, Session, physics};

/// For each kind of behaviour, the function that gives it to an enemy.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct BehaviourAttachers(HashMap<BehaviourKind, fn(&Behaviour, &mut EnemyBuilder)>);

/// Each kind of behaviour that any enemy has been given.
#[derive(Resource, Default, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(crate) struct BehavioursInUse(HashSet<BehaviourKind>);

/// What a new enemy is told about a ship, so that it goes after that ship at once.
#[derive(Clone, Copy)]
pub struct Alert {
    /// Where it patrols if it loses the ship, in sea units.
    pub post: Vec2,
    /// Where the ship is as the enemy appears, in sea units.
    pub ship: Vec2,
}

/// A command that brings an enemy into play.
#[derive(Clone, Copy)]
pub struct SpawnEnemy {
    /// Its kind in the catalog.
    pub kind: EnemyKindId,
    /// What is bringing it into play.
    pub origin: Origin,
    /// Its starting position and velocity.
    pub motion: Motion,
    /// The ship that it goes after at once, if any.
    pub alert: Option<Alert>,
}

/// An enemy that is being given its behaviours.
pub(crate) struct EnemyBuilder<'a> {
    pub entity: EntityWorldMut<'a>,
    pub kind: &'a EnemyKind,
    pub spawn: SpawnEnemy,
    pub tactics: Tactics,
    /// A random number from 0 to 1, which keeps a swarm from moving as one.
    pub random_phase: f32,
    catalog: &'a Catalog,
    /// The mass of its body in Rapier. Without one, it stays where it is put.
    pub mass: Option<f32>,
}

impl EnemyBuilder<'_> {
    /// Scales, for the difficulty, the seconds for which an attack is shown before it comes.
    pub fn scaled_warning(&self, seconds: f32) -> f32 {
        self.catalog.enemy_stat(Stat::EnemyWarning, seconds)
    }

    /// Scales, for the difficulty, the seconds from one attack to the next.
    pub fn scaled_reload(&self, seconds: f32) -> f32 {
        self.catalog.enemy_stat(Stat::EnemyReload, seconds)
    }

    /// Returns whether the kind being built has the `Plated` behaviour.
    pub fn is_plated(&self) -> bool {
        self.kind.has(BehaviourKind::Plated)
    }

    /// Sets the tip shown to a player with an escort, unless one is already set.
    pub fn offer_surge_tip(&mut self, text: &'static str) {
        self.tactics.surge_tip.get_or_insert(text);
    }

    /// Sets the tip that a player is shown, unless an earlier behaviour has set one.
    pub fn offer_tip(&mut self, counter: impl Into<Option<TipControl>>, text: &'static str) {
        self.tactics.tip.get_or_insert(Tip { counter: counter.into(), text });
    }
}

impl SpawnEnemy {
    /// Makes the command for an enemy that has not been alerted to any ship.
    pub fn new(kind: EnemyKindId, origin: Origin, motion: Motion) -> Self {
        Self { kind, origin, motion, alert: None }
    }

    /// Spawns the enemy at once, with its body and all its behaviours, and returns its entity.
    pub fn spawn(self, world: &mut World) -> EntityWorldMut<'_> {
        let catalog = &*world.resource::<Session>().catalog.clone();
        let (kind, arena) = (&catalog[self.kind], physics::active_world(world));
        let random_phase = world.resource_mut::<SimRng>().random();
        let entity = world.spawn((
            (Enemy::new(self.kind, self.origin), Name::new(kind.title.clone())),
            (Health::new(catalog.enemy_stat(Stat::EnemyHull, kind.hull)), Threats::default()),
            physics::EndsWithLeg,
            physics::placed(self.motion.position, Vec2::NEG_X),
        ));
        let mut enemy = EnemyBuilder {
            entity,
            kind,
            spawn: self,
            tactics: default(),
            random_phase,
            catalog,
            mass: None,
        };
        for behaviour in &kind.behaviours {
            let kind = BehaviourKind::from(behaviour);
            enemy.entity.resource_mut::<BehavioursInUse>().0.insert(kind);
            let attach = enemy.entity.resource::<BehaviourAttachers>()[&kind];
            attach(behaviour, &mut enemy);
        }

        let EnemyBuilder { mut entity, mut tactics, mass, .. } = enemy;
        if let Origin::Placed(placed) = self.origin {
            let plan =
                &entity.resource::<Session>().mission.sea(placed.planet).enemies[placed.index];
            plan.seal(entity.resource::<Progress>().phase(placed))
                .into_iter()
                .for_each(|it| tactics.seal_with(it));
        }
        // A seal has one key, which always works.
        if kind.braces && tactics.seal.is_none() {
            entity.insert(super::Guard::default());
        }
        entity.entry::<Health>().and_modify(|mut it| it.is_sealed = tactics.seal.is_some());
        match mass {
            Some(mass) => entity.insert(physics::ball(
                arena,
                self.motion.velocity,
                kind.radius,
                mass,
                physics::ENEMY,
            )),
            None => entity.insert((
                physics::fixed(arena, Collider::ball(kind.radius), physics::ENEMY),
                Velocity::zero(),
            )),
        };
        let entity = entity.insert(tactics).id();
        world.entity_mut(entity)
    }
}

impl Command for SpawnEnemy {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.spawn(world);
    }
}
