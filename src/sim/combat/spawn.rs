//! Putting an enemy into space or into the sea.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy_rapier2d::prelude::{Collider, Velocity};
use rand::RngExt;
use tidewell_content::{Behaviour, BehaviourKind, Catalog, EnemyKind, EnemyKindId, Stat};
use tidewell_math::kepler::Motion;

use super::{Counter, Enemy, Health, Origin, Tactics, Threats, Tip};
use crate::session::SimRng;
use crate::{Progress, Session, physics};

/// For each kind of behaviour, the function that gives it to an enemy.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Attachers(HashMap<BehaviourKind, fn(&Behaviour, &mut EnemyBuilder)>);

/// Each kind of behaviour that any enemy has been given.
#[derive(Resource, Default, Deref)]
pub(crate) struct Attached(HashSet<BehaviourKind>);

/// Sends an enemy that swims after a ship.
#[derive(Clone, Copy)]
pub struct Alert {
    /// Where it patrols if it loses the ship.
    pub post: Vec2,
    pub ship: Vec2,
}

/// A command that brings an enemy into play.
#[derive(Clone, Copy)]
pub struct SpawnEnemy {
    pub kind: EnemyKindId,
    pub origin: Origin,
    pub motion: Motion,
    pub alert: Option<Alert>,
}

/// An enemy that is being given its behaviours.
pub(crate) struct EnemyBuilder<'a> {
    pub entity: EntityWorldMut<'a>,
    pub kind: &'a EnemyKind,
    pub spawn: SpawnEnemy,
    pub tactics: Tactics,
    /// From 0 to 1. It keeps a swarm from moving as one.
    pub quirk: f32,
    catalog: &'a Catalog,
    /// Without one, it stays where it is put.
    pub mass: Option<f32>,
}

impl EnemyBuilder<'_> {
    /// Seconds of warning, as the difficulty leaves them.
    pub fn warning(&self, seconds: f32) -> f32 {
        self.catalog.enemy_stat(Stat::EnemyWarning, seconds)
    }

    /// Seconds between attacks, as the difficulty leaves them.
    pub fn reload(&self, seconds: f32) -> f32 {
        self.catalog.enemy_stat(Stat::EnemyReload, seconds)
    }

    pub fn is_plated(&self) -> bool {
        self.kind.has(BehaviourKind::Plated)
    }

    pub fn offer_surge_tip(&mut self, text: &'static str) {
        self.tactics.surge_tip.get_or_insert(text);
    }

    /// The first behaviour to offer a tip is heard.
    pub fn offer_tip(&mut self, counter: impl Into<Option<Counter>>, text: &'static str) {
        self.tactics.tip.get_or_insert(Tip { counter: counter.into(), text });
    }
}

impl SpawnEnemy {
    pub fn new(kind: EnemyKindId, origin: Origin, motion: Motion) -> Self {
        Self { kind, origin, motion, alert: None }
    }

    pub fn spawn(self, world: &mut World) -> EntityWorldMut<'_> {
        let catalog = &*world.resource::<Session>().catalog.clone();
        let (kind, arena) = (&catalog[self.kind], physics::active_world(world));
        let quirk = world.resource_mut::<SimRng>().random();
        let entity = world.spawn((
            (Enemy::new(self.kind, self.origin), Name::new(kind.title.clone())),
            (Health::new(catalog.enemy_stat(Stat::EnemyHull, kind.hull)), Threats::default()),
            physics::Lifetime::Leg,
            physics::placed(self.motion.position, Vec2::NEG_X),
        ));
        let mut enemy = EnemyBuilder {
            entity,
            kind,
            spawn: self,
            tactics: default(),
            quirk,
            catalog,
            mass: None,
        };
        for behaviour in &kind.behaviours {
            let kind = BehaviourKind::from(behaviour);
            enemy.entity.resource_mut::<Attached>().0.insert(kind);
            let attach = enemy.entity.resource::<Attachers>()[&kind];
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
