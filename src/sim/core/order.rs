//! The order in which a tick visits things: the order in which they were spawned.
//!
//! Bevy's own order follows the hashes of archetypes' ids, and those shift with whatever else the
//! app has spawned. So a run with a picture would part from the same run without one.

use std::{iter, vec};

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::{IterQueryData, QueryData, QueryEntityError, QueryFilter, ROQueryItem};
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy_rapier2d::plugin::RapierTransformPropagateSet;
use bevy_rapier2d::plugin::systems::{
    init_colliders, init_joints, init_rigid_bodies, on_add_entity_with_parent,
};
use bevy_rapier2d::prelude::{Collider, PhysicsSet, RapierColliderHandle};

use super::SimTick;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextSpawnOrder>().add_systems(
        SimTick,
        hand_to_rapier
            .in_set(PhysicsSet::SyncBackend)
            .after(RapierTransformPropagateSet)
            .before(on_add_entity_with_parent),
    );
}

/// How many of the simulation's entities were spawned before this one.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[component(on_add = assign_spawn_order)]
pub struct SpawnOrder(u64);

/// The number that the next [`SpawnOrder`] is given.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct NextSpawnOrder(u64);

fn assign_spawn_order(mut world: DeferredWorld, added: HookContext) {
    let mut next = world.resource_mut::<NextSpawnOrder>();
    let order = SpawnOrder(next.0);
    next.0 += 1;
    *world.get_mut(added.entity).expect("it was just added") = order;
}

/// A `Query` that goes through the oldest first.
#[derive(SystemParam)]
pub struct OrderedQuery<'w, 's, D: QueryData + 'static, F: QueryFilter + 'static = ()>(
    Query<'w, 's, (&'static SpawnOrder, D), F>,
);

type OldestFirst<'a, T> =
    iter::Map<vec::IntoIter<(&'a SpawnOrder, T)>, fn((&'a SpawnOrder, T)) -> T>;

fn oldest_first<'a, T>(items: impl Iterator<Item = (&'a SpawnOrder, T)>) -> OldestFirst<'a, T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(|(order, _)| **order);
    items.into_iter().map(|(_, item)| item)
}

impl<'s, D: IterQueryData, F: QueryFilter> OrderedQuery<'_, 's, D, F> {
    /// Reads every match, oldest first.
    pub fn iter(&self) -> OldestFirst<'_, ROQueryItem<'_, 's, D>> {
        oldest_first(self.0.iter())
    }

    /// Gives mutable access to every match, oldest first.
    pub fn iter_mut(&mut self) -> OldestFirst<'_, D::Item<'_, 's>> {
        oldest_first(self.0.iter_mut())
    }

    /// Reads the data of `entity`, or fails if it does not match the query.
    pub fn get(&self, entity: Entity) -> Result<ROQueryItem<'_, 's, D>, QueryEntityError> {
        self.0.get(entity).map(|(_, item)| item)
    }

    /// Gives mutable access to the data of `entity`, or fails if it does not match the query.
    pub fn get_mut(&mut self, entity: Entity) -> Result<D::Item<'_, 's>, QueryEntityError> {
        self.0.get_mut(entity).map(|(_, item)| item)
    }

    /// Whether `entity` matches the query.
    pub fn contains(&self, entity: Entity) -> bool {
        self.0.contains(entity)
    }
}

impl<'a, 's, D: IterQueryData, F: QueryFilter> IntoIterator for &'a OrderedQuery<'_, 's, D, F> {
    type Item = ROQueryItem<'a, 's, D>;
    type IntoIter = OldestFirst<'a, Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, 's, D: IterQueryData, F: QueryFilter> IntoIterator for &'a mut OrderedQuery<'_, 's, D, F> {
    type Item = D::Item<'a, 's>;
    type IntoIter = OldestFirst<'a, Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

type NewlySolid<'w, 's> =
    OrderedQuery<'w, 's, Entity, (With<Collider>, Without<RapierColliderHandle>)>;

/// Rapier solves contacts in the order of its handles, so it meets new bodies one at a time.
fn hand_to_rapier(mut commands: Commands, new: NewlySolid) {
    for entity in &new {
        commands.entity(entity).insert(Disabled);
    }
    for entity in &new {
        commands.entity(entity).remove::<Disabled>();
        commands.run_system_cached(init_rigid_bodies);
        commands.run_system_cached(init_colliders);
        commands.run_system_cached(init_joints);
    }
}
