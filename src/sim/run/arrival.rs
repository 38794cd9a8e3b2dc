//! Ending one leg of a mission and building the next. That happens between ticks, and from a
//! checkpoint alone, so a replay can be taken up at the start of any leg.

use bevy::prelude::*;
use tidewell_content::Start;

use super::{checkpoints, seating};
use crate::events::{self, TickEvents};
use crate::physics::EndsWithLeg;
use crate::session::SimRng;
use crate::voyage::motion_after_breach;
use crate::{
    BodyPositions, Checkpoint, CheckpointKind, Clock, LegBegan, Modifiers, Place, PlayerAccess,
    Players, Progress, SceneCameraHold, Session, SimEventKind, SpawnOrder, Vitals, Warp, combat,
    ocean, space,
};

/// Triggered as soon as a leg has been built.
#[derive(Event)]
pub struct LegBuilt;

/// What the current leg was built from.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct LegOrigin {
    /// It is the latest checkpoint, unless that had to be given fuel so that a retry could be won.
    pub checkpoint: Checkpoint,
    pub arrival: CheckpointKind,
}

/// Takes a checkpoint and begins the next leg, if a tick has asked for one and the mission is still on.
pub(super) fn begin_pending_leg(world: &mut World) {
    if let Some(arrival) = world.remove_resource::<CheckpointKind>()
        && world.resource::<Progress>().outcome.is_none()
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

/// Ends the current leg, and begins the one that `arrival` describes. It takes no checkpoint.
pub fn arrive(world: &mut World, arrival: CheckpointKind) {
    build_leg(world, &checkpoints::of_present(world, arrival), arrival);
}

/// Rebuilds the world from `checkpoint`, and begins the leg that `arrival` describes.
pub(super) fn build_leg(world: &mut World, checkpoint: &Checkpoint, arrival: CheckpointKind) {
    rebuild_world(world, checkpoint, arrival);
    world.resource_mut::<TickEvents>().write(SimEventKind::Arrived(arrival).at_rest(Vec2::ZERO));
    events::publish(world);
    world.trigger(LegBuilt);
}

/// Does what [`build_leg`] does, but tells nobody of an arrival.
pub(super) fn rebuild_world(world: &mut World, checkpoint: &Checkpoint, arrival: CheckpointKind) {
    let session = world.resource::<Session>().clone();
    let checkpoint =
        Checkpoint { earlier: Vec::new(), ..checkpoint.clone() }.through_save(&session);
    end_leg(world);
    world.insert_resource(BodyPositions::at(session.system(), checkpoint.tick.seconds()));
    world.insert_resource(Clock::at(checkpoint.tick));
    world.insert_resource(SimRng::new(session.seed, checkpoint.tick));
    world.insert_resource(checkpoint.progress.clone());
    world.change_players(|seat, vitals| {
        *vitals = *checkpoint.vitals.get(seat).unwrap_or(&checkpoint.vitals[0])
    });
    world.change_players(|_, modifiers: &mut Modifiers| {
        modifiers.set_fittings(checkpoint.progress.fittings.clone(), &session.catalog);
        modifiers.set_traits(Vec::new(), &session.catalog);
    });
    space::build(world);
    let place = launch_ships(world, &session, arrival);
    world.insert_resource(place);
    let escorts = checkpoint.escorts_for(world.resource::<Players>().len(), &session.mission);
    ocean::restore_escorts(world, &escorts);
    world.insert_resource(LegBegan);
    world.insert_resource(LegOrigin { checkpoint, arrival });
}

fn launch_ships(world: &mut World, session: &Session, arrival: CheckpointKind) -> Place {
    match (arrival, &session.mission.start) {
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
    }
}

/// Despawns the leg's entities, and forgets whatever else lasts for only a leg.
fn end_leg(world: &mut World) {
    let mut scoped = world.query_filtered::<(&SpawnOrder, Entity), With<EndsWithLeg>>();
    let mut scoped: Vec<_> = scoped.iter(world).map(|(order, entity)| (*order, entity)).collect();
    scoped.sort_by_key(|(order, _)| *order);
    for (_, entity) in scoped {
        world.despawn(entity);
    }
    ocean::end(world);
    world.insert_resource(Warp::default());
    world.insert_resource(SceneCameraHold::default());
    world.remove_resource::<seating::AbsentHull>();
    world.change_players(|_, cover: &mut combat::Cover| *cover = default());
    world.change_players(|_, weapons: &mut combat::Weapons| {
        *weapons = combat::Weapons { weapon: weapons.weapon, ..default() }
    });
}
