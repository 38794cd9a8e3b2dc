//! The plunge and the breach: ending one leg of a mission and beginning the next, within a tick.

use bevy::prelude::*;
use tidewell_content::Start;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::physics::{ActiveWorld, Lifetime};
use super::session::SimRng;
use super::{
    Checkpoint, Clock, Entry, PlayerAccess, Progress, SceneCameraHold, Session, SimEventKind,
    Vitals, Warp, checkpoint, combat, ocean, seating, space,
};
use crate::events::TickEvents;
use crate::tick::{SimTick, TickPhase};

/// Begins the next leg, if one is due.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArrivalSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, make_pending.in_set(ArrivalSystems).in_set(TickPhase::Arrive));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Space,
    Ocean(BodyId),
}

pub fn in_space(place: Option<Res<Place>>) -> bool {
    place.is_some_and(|place| *place == Place::Space)
}

pub fn in_sea(place: Option<Res<Place>>) -> bool {
    place.is_some_and(|place| *place != Place::Space)
}

/// Marked as changed whenever a leg begins, a retry's too.
#[derive(Resource)]
pub struct LegBegan;

/// How a leg begins. As a resource, it ends the current leg at the end of the tick.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum CheckpointKind {
    Start,
    Plunge(BodyId, Entry),
    Breach(BodyId),
    /// At a checkpoint in mid-crossing, with the motion of the ship and its load.
    InOrbit(Motion),
    /// At the place that a goal gives for a retry.
    InSea(BodyId, Vec2),
}

fn make_pending(world: &mut World) {
    if let Some(arrival) = world.remove_resource::<CheckpointKind>()
        && world.each_player().any(|vitals: &Vitals| vitals.hull > 0.0)
    {
        checkpoint::take(world, arrival);
        // The new leg begins with whatever was wound back, just as a retry of it would.
        world.insert_resource(world.resource::<Checkpoint>().progress.clone());
        arrive(world, arrival);
    }
}

/// Ends the current leg, and begins the one that `arrival` describes.
pub fn arrive(world: &mut World, arrival: CheckpointKind) {
    clear(world, |lifetime| lifetime == Lifetime::Leg);
    let session = world.resource::<Session>().clone();
    let now = world.resource::<Clock>().now;
    world.insert_resource(Clock::at(now));
    world.insert_resource(SimRng::new(session.seed, now));
    world.insert_resource(Warp::default());
    world.insert_resource(SceneCameraHold::default());
    world.remove_resource::<seating::AbsentHull>();
    world.change_players(|_, cover: &mut combat::Cover| *cover = default());

    // A load that is still on the rope takes the strain again in the first tick.
    world.resource_mut::<Progress>().adrift.load = 0.0;

    let place = match (arrival, &session.mission.start) {
        (CheckpointKind::Start, Start::Orbit(orbit)) => space::begin_on_orbit(world, orbit),
        (CheckpointKind::Start, Start::Sea { planet, at }) => {
            ocean::begin_in_sea(world, planet.id, *at)
        }
        (CheckpointKind::Plunge(planet, entry), _) => ocean::begin_falling(world, planet, entry),
        (CheckpointKind::InSea(planet, at), _) => ocean::begin_in_sea(world, planet, at),
        (CheckpointKind::Breach(planet), _) => space::begin_parked(world, planet),
        (CheckpointKind::InOrbit(motion), _) => space::begin_in_orbit(world, motion),
    };
    world.insert_resource(place);
    world.insert_resource(LegBegan);
    world.resource_mut::<TickEvents>().write(SimEventKind::Arrived(arrival).at_rest(Vec2::ZERO));
}

/// Ends the leg, and despawns the entities whose lifetime `is_over`.
pub(super) fn clear(world: &mut World, is_over: impl Fn(Lifetime) -> bool) {
    let mut scoped = world.query::<(&super::SpawnOrder, Entity, &Lifetime)>();
    let mut scoped: Vec<_> =
        scoped.iter(world).map(|(serial, entity, lifetime)| (*serial, entity, *lifetime)).collect();
    scoped.sort_by_key(|(serial, ..)| *serial);
    for (_, entity, lifetime) in scoped {
        if is_over(lifetime) {
            world.despawn(entity);
        } else {
            world.entity_mut(entity).remove::<ActiveWorld>();
        }
    }
    ocean::end(world);
}
