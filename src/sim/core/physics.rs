//! Rapier's set-up, and the components that everything solid shares.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::transform::systems::StaticTransformOptimizations;
use bevy_rapier2d::plugin::RapierContextInitialization;
use bevy_rapier2d::plugin::systems::sync_removals;
use bevy_rapier2d::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{OrderedQuery, SimTick, TickPhase, events};

/// The collision group of terrain, planets and asteroids.
pub const ROCK: Group = Group::GROUP_1;
/// The collision group of the players' ships.
pub const SHIP: Group = Group::GROUP_2;
/// The collision group of enemies.
pub const ENEMY: Group = Group::GROUP_3;
/// The collision group of loose things, such as a wreck's shards.
pub const CARGO: Group = Group::GROUP_4;
/// The collision group of cargo that enemy shots can hit.
pub const POD: Group = Group::GROUP_5;

/// A filter for a ray that sees only these collision groups.
pub fn only<'a>(groups: Group) -> QueryFilter<'a> {
    QueryFilter::new().groups(CollisionGroups::new(Group::ALL, groups))
}

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<TransformPlugin>() {
        app.add_plugins(TransformPlugin);
    }
    app.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
        // Rapier propagates transforms without the dirty flags that this optimisation needs.
        .insert_resource(StaticTransformOptimizations::Disabled)
        .add_plugins(
            RapierPhysicsPlugin::<NoUserData>::default()
                .with_custom_initialization(RapierContextInitialization::NoAutomaticRapierContext)
                .in_schedule(SimTick),
        )
        .configure_sets(
            SimTick,
            (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback)
                .in_set(TickPhase::Move),
        )
        // Rapier would do this at the end of the frame, which would let the frame rate decide how
        // its slots are reused.
        .add_systems(
            SimTick,
            sync_removals.in_set(TickPhase::Finish).after(events::PublishSystems),
        );
}

/// Marks the physics world that the ships are in. Space has one, and each dive another.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ActiveWorld;

/// The entity of the physics world that the ships are in.
///
/// # Panics
/// If it is called between legs.
pub fn active_world(world: &mut World) -> Entity {
    world
        .query_filtered::<Entity, With<ActiveWorld>>()
        .single(world)
        .expect("a leg has one physics world")
}

/// Casts rays and reads contacts in the physics world that the ships are in.
pub type PhysicsQueries<'w, 's> = ReadRapierContext<'w, 's, With<ActiveWorld>>;

/// A weightless physics world. Rapier scales its tolerances and its speed limit by `length_unit`.
pub fn world(length_unit: f32) -> impl Bundle {
    let mut simulation = RapierContextSimulation::default();
    simulation.integration_parameters.length_unit = length_unit;
    let weightless =
        RapierConfiguration { gravity: Vec2::ZERO, ..RapierConfiguration::new(length_unit) };
    (simulation, weightless, Name::new("Physics world"))
}

/// Links a pod or a net to the ship or the trawler that has it on a rope.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship(relationship_target = Towing)]
pub struct TowedBy(pub Entity);

/// Links a ship or a trawler to the pod or the net that is on its rope.
#[derive(Component, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship_target(relationship = TowedBy)]
pub struct Towing(Entity);

/// Marks an entity of the simulation that is despawned when the next leg begins.
#[derive(Component, Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(super::SpawnOrder)]
pub struct EndsWithLeg;

/// The unit vector that something faces. Bodies never rotate in Rapier, being balls.
#[derive(Component, Clone, Copy, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Heading(pub(crate) Vec2);

/// Where something was when the latest step began, for drawing between ticks.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct PreviousPose {
    /// Its position, in the units of the place that it is in.
    pub position: Vec2,
    /// The unit vector that it faced.
    pub heading: Vec2,
}

/// The components of something that starts at `position`, facing `heading`.
pub fn placed(position: Vec2, heading: Vec2) -> impl Bundle {
    (
        Transform::from_translation(position.extend(0.0)),
        Heading(heading),
        PreviousPose { position, heading },
    )
}

/// Something solid that no force moves.
pub fn fixed(world: Entity, collider: Collider, group: Group) -> impl Bundle {
    (collider, CollisionGroups::new(group, Group::ALL), RapierContextEntityLink(world))
}

/// A ball that forces move.
pub fn ball(world: Entity, velocity: Vec2, radius: f32, mass: f32, group: Group) -> impl Bundle {
    (
        RigidBody::Dynamic,
        RapierContextEntityLink(world),
        Collider::ball(radius),
        ColliderMassProperties::Density(0.0),
        AdditionalMassProperties::Mass(mass),
        CollisionGroups::new(group, Group::ALL),
        Restitution::coefficient(0.4),
        Friction::coefficient(0.05),
        Velocity::linear(velocity),
        ExternalForce::default(),
        LockedAxes::ROTATION_LOCKED,
        Sleeping::disabled(),
        Ccd::enabled(),
    )
}

/// Reads where a body is and how it is moving.
#[derive(QueryData)]
pub struct BodyMotion {
    transform: &'static Transform,
    velocity: &'static Velocity,
}

impl BodyMotionItem<'_, '_> {
    /// Returns the body's position, in sea units or space units according to where it is.
    pub fn position(&self) -> Vec2 {
        self.transform.translation.xy()
    }

    /// Returns the body's position and linear velocity.
    pub fn motion(&self) -> Motion {
        Motion { position: self.position(), velocity: self.velocity.linear }
    }
}

/// Gives a body an acceleration for this tick.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Drive {
    force: &'static mut ExternalForce,
    mass: &'static mut AdditionalMassProperties,
}

impl DriveItem<'_, '_> {
    /// Returns the mass that the body's `AdditionalMassProperties` give it.
    pub fn mass(&self) -> f32 {
        mass_of(&self.mass)
    }

    /// Sets the body's mass, without marking it as changed if it is the same.
    pub fn set_mass(&mut self, mass: f32) {
        self.mass.set_if_neq(AdditionalMassProperties::Mass(mass));
    }

    /// Sets the force that gives the body `acceleration`, in units a second squared. It replaces
    /// any force already set.
    pub fn accelerate(&mut self, acceleration: Vec2) {
        self.force.force = acceleration * self.mass();
    }
}

/// The mass that `properties` gives a body.
pub fn mass_of(properties: &AdditionalMassProperties) -> f32 {
    match properties {
        AdditionalMassProperties::Mass(mass) => *mass,
        AdditionalMassProperties::MassProperties(properties) => properties.mass,
    }
}

/// Copies each pose to its [`PreviousPose`], before a step moves it.
pub(crate) fn remember_poses(mut movers: OrderedQuery<(&Transform, &Heading, &mut PreviousPose)>) {
    for (transform, heading, mut previous) in &mut movers {
        *previous = PreviousPose { position: transform.translation.xy(), heading: heading.0 };
    }
}
