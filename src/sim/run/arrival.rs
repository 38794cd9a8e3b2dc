//! The plunge and the breach: ending one leg of a mission and beginning the next, within a tick.

use crate::voyage::motion_after_breach;
use bevy::prelude::*;
use tidewell_content::Start;

use super::{checkpoints, seating};
use crate::events::TickEvents;
use crate::physics::{ActiveWorld, Lifetime};
use crate::session::SimRng;
use crate::tick::{SimTick, TickPhase};
use crate::{
    Checkpoint, CheckpointKind, Clock, LegBegan, PlayerAccess, Progress, SceneCameraHold, Session,
    SimEventKind, Vitals, Warp, combat, ocean, space,
};

/// Begins the next leg, if one is due.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArrivalSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, begin_pending_leg.in_set(ArrivalSystems).in_set(TickPhase::Arrive));
}

/// Takes a checkpoint and begins the next leg, if one has been asked for and a ship is left.
fn begin_pending_leg(world: &mut World) {
    if let Some(arrival) = world.remove_resource::<CheckpointKind>()
        && world.each_player().any(|vitals: &Vitals| vitals.hull > 0.0)
    {
        if world.resource::<Session>().mission.is_voyage() {
            return super::voyage::begin_leg(world, arrival);
        }
        checkpoints::take(world, arrival);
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
    world
        .change_players(|_, it: &mut crate::Modifiers| it.set_traits(Vec::new(), &session.catalog));

    // A load that is still on the rope takes the strain again in the first tick.
    world.resource_mut::<Progress>().adrift.load = 0.0;

    let place = match (arrival, &session.mission.start) {
        (CheckpointKind::Start, Start::Orbit(orbit)) => space::begin_on_orbit(world, orbit),
        (CheckpointKind::Start, Start::Sea { planet, at }) => {
            ocean::begin_in_sea(world, planet.id, *at)
        }
        (CheckpointKind::Plunge(planet, entry), _) => ocean::begin_falling(world, planet, entry),
        (CheckpointKind::InSea(planet, at), _) => ocean::begin_in_sea(world, planet, at),
        (CheckpointKind::Breach(planet), _) if session.mission.is_voyage() => {
            let motion = motion_after_breach(world, planet);
            space::begin_in_orbit(world, motion)
        }
        (CheckpointKind::Breach(planet), _) => space::begin_parked(world, planet),
        (CheckpointKind::InOrbit(motion), _) => space::begin_in_orbit(world, motion),
    };
    world.insert_resource(place);
    world.insert_resource(LegBegan);
    world.resource_mut::<TickEvents>().write(SimEventKind::Arrived(arrival).at_rest(Vec2::ZERO));
}

/// Ends the leg, and despawns the entities whose lifetime `is_over`.
pub(crate) fn clear(world: &mut World, is_over: impl Fn(Lifetime) -> bool) {
    let mut scoped = world.query::<(&crate::SpawnOrder, Entity, &Lifetime)>();
    let mut scoped: Vec<_> =
        scoped.iter(world).map(|(order, entity, lifetime)| (*order, entity, *lifetime)).collect();
    scoped.sort_by_key(|(order, ..)| *order);
    for (_, entity, lifetime) in scoped {
        if is_over(lifetime) {
            world.despawn(entity);
        } else {
            world.entity_mut(entity).remove::<ActiveWorld>();
        }
    }
    ocean::end(world);
}
