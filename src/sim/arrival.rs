//! The plunge and the breach: ending one leg of a mission and beginning the next, within a tick.

use bevy::prelude::*;

use super::physics::{ActiveWorld, Lifetime};
use super::session::SimRng;
use super::*;
use crate::content::Start;
use crate::math::rails::BodyId;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Space,
    Ocean(BodyId),
}

/// How a leg begins. As a resource, it ends the current leg at the end of the tick.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Start,
    Plunge(BodyId, Entry),
    Breach(BodyId),
}

pub(super) fn make_pending(world: &mut World) {
    if let Some(arrival) = world.remove_resource::<Arrival>()
        && world.resource::<Vitals>().hull > 0.0
    {
        let checkpoint = Checkpoint::here(world, arrival);
        world.insert_resource(checkpoint);
        arrive(world, arrival);
    }
}

pub(super) fn arrive(world: &mut World, arrival: Arrival) {
    clear(world, |lifetime| lifetime == Lifetime::Leg);
    let session = world.resource::<Session>().clone();
    let now = world.resource::<Clock>().now;
    world.insert_resource(Clock::at(now));
    world.insert_resource(SimRng::new(session.seed, now));
    world.insert_resource(Warp::default());
    world.insert_resource(combat::Cover::default());

    let place = match (arrival, &session.mission.start) {
        (Arrival::Start, Start::Orbit(orbit)) => space::begin_on_orbit(world, orbit),
        (Arrival::Start, Start::Sea { planet, at }) => ocean::begin_afloat(world, planet.id, *at),
        (Arrival::Plunge(planet, entry), _) => ocean::begin_falling(world, planet, entry),
        (Arrival::Breach(planet), _) => space::begin_parked(world, planet),
    };
    world.insert_resource(place);
    world.write_message(SimEventKind::Arrived(arrival).at_rest(Vec2::ZERO));
}

/// Ends the leg, and despawns the entities whose lifetime `is_over`.
pub(super) fn clear(world: &mut World, is_over: impl Fn(Lifetime) -> bool) {
    let mut scoped = world.query::<(Entity, &Lifetime)>();
    let scoped: Vec<_> = scoped.iter(world).map(|(entity, lifetime)| (entity, *lifetime)).collect();
    for (entity, lifetime) in scoped {
        if is_over(lifetime) {
            world.despawn(entity);
        } else {
            world.entity_mut(entity).remove::<ActiveWorld>();
        }
    }
    ocean::end(world);
}
