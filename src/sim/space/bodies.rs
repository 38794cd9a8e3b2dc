//! The star system in Rapier. It keeps turning during a dive.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::BodyKind;
use tidewell_math::rails::BodyId;

use super::Ephemeris;
use crate::physics::{self, EndsWithLeg};
use crate::tick::{SimTick, TickPhase};
use crate::warp::WarpSystems;
use crate::{BodyPositions, Clock, OrderedQuery, Session};

/// Rapier's unit of length, in space units. It caps speed at 400 of these a second, which nothing
/// in a mission comes near.
const LENGTH_UNIT: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    // It does not depend on the warp. That order only gives it a fixed place, at the end of the phase.
    app.add_systems(SimTick, move_bodies.in_set(TickPhase::Prepare).after(WarpSystems));
}

/// The physics world of space.
#[derive(Resource, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct SpaceWorld(pub Entity);

/// Marks the collider of a body, which follows that body's fixed orbit.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct OnRails(BodyId);

/// Makes the physics world of space, the ephemeris, and a collider for each body but the carrier.
pub(crate) fn build(world: &mut World) {
    let session = world.resource::<Session>().clone();
    let sky = world.resource::<BodyPositions>().clone();
    let space = world.spawn((physics::world(LENGTH_UNIT), EndsWithLeg)).id();
    world.insert_resource(SpaceWorld(space));
    world.insert_resource(Ephemeris::new(&session, world.resource::<Clock>().now));
    for (id, body) in session.system().iter().filter(|(_, body)| body.kind != BodyKind::Carrier) {
        world.spawn((
            (OnRails(id), Name::new(body.name.clone())),
            EndsWithLeg,
            RapierContextEntityLink(space),
            RigidBody::KinematicPositionBased,
            Collider::ball(body.radius),
            CollisionGroups::new(physics::ROCK, Group::ALL),
            Transform::from_translation(sky[id].position.extend(0.0)),
        ));
    }
}

/// Tells Rapier where each body must be at the end of this tick.
fn move_bodies(
    clock: Res<Clock>,
    mut ephemeris: ResMut<Ephemeris>,
    mut bodies: OrderedQuery<(&OnRails, &mut Transform)>,
) {
    ephemeris.forget_before(clock.now);
    ephemeris.reach(clock.now + 1);
    for (body, mut transform) in &mut bodies {
        transform.translation = ephemeris.position(body.0, clock.now + 1).extend(0.0);
    }
}
