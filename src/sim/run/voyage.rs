//! How a voyage is run: what a dive costs, the tug, and checkpoints that are so close together that
//! leaving the game undoes no mistake.

use crate::core::player::PlayerAccess;
use crate::events::TickEvents;
use crate::ocean::{SwimState, Swimmer};
use crate::space::Planner;
use crate::tick::{SimTick, TickPhase};
use crate::voyage::{end_of_dive, in_voyage, take_offer};
use crate::{
    BodyMotion, BodyPositions, Checkpoint, CheckpointKind, Clock, Controller, Entry, Hulls,
    LegBegan, Place, Primary, Progress, RunStats, Session, Ship, SimEvent, SimEventKind, Vitals,
    in_space,
};
use bevy::prelude::*;
use tidewell_content::Start;
use tidewell_math::clock::{TICKS_PER_SECOND, Tick, ticks};

use super::checkpoints::{self, KeepProgressSystems};
use super::waypoint::WaypointSystems;

/// A person's plan opens this many ticks into a crossing, by when the path has been predicted.
const TICKS_UNTIL_PLAN: u32 = 75;

pub(super) fn plugin(app: &mut App) {
    let systems = (open_plan.run_if(in_space), keep_up_checkpoint).chain().run_if(in_voyage);
    app.init_resource::<LegTimes>().add_systems(
        SimTick,
        systems.in_set(TickPhase::Judge).after(WaypointSystems).after(KeepProgressSystems),
    );
}

/// When things last happened in this leg.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct LegTimes {
    /// The tick at which it began.
    began: Tick,
    /// The value of [`RunStats::steps`] at its latest checkpoint.
    checkpoint_steps: u32,
}

/// Time stands still while a plan is open, so choosing a world costs a person none.
fn open_plan(
    (clock, leg, stats): (Res<Clock>, Res<LegBegan>, Res<RunStats>),
    player: Primary<(&Controller, &mut Planner)>,
    mut times: ResMut<LegTimes>,
) {
    if leg.is_changed() {
        *times = LegTimes { began: clock.now, checkpoint_steps: stats.steps };
    }
    let (controller, mut planner) = player.into_inner();
    if clock.now == times.began + TICKS_UNTIL_PLAN
        && *controller == Controller::Human
        && planner.plan().is_none()
    {
        planner.ask();
    }
}

/// Takes a checkpoint each second of a crossing, and at each goal and each offer of a dive.
fn keep_up_checkpoint(
    mut commands: Commands,
    (place, stats, events): (Res<Place>, Res<RunStats>, Res<TickEvents>),
    (progress, checkpoint): (Res<Progress>, Res<Checkpoint>),
    mut times: ResMut<LegTimes>,
) {
    let is_progress =
        |it: &SimEvent| matches!(it.kind, SimEventKind::GoalReached | SimEventKind::BossTurned);
    let is_due = match *place {
        Place::Space => stats.steps.abs_diff(times.checkpoint_steps) >= TICKS_PER_SECOND,
        Place::Ocean(_) => {
            events.iter().any(is_progress)
                || progress.voyage.offers.len() != checkpoint.progress.voyage.offers.len()
        }
    };
    if is_due && progress.outcome.is_none() {
        times.checkpoint_steps = stats.steps;
        commands.queue(take_checkpoint);
    }
}

fn take_checkpoint(world: &mut World) {
    let mut ships = world.query_filtered::<(BodyMotion, Option<&Swimmer>), With<Ship>>();
    // The school is in the tank already, and the breach is about to take a checkpoint of its own.
    let is_climbing = |swimmer: &Swimmer| matches!(swimmer.state, SwimState::Climbing(_));
    if ships.iter(world).any(|(_, swimmer)| swimmer.is_some_and(is_climbing)) {
        return;
    }
    let latest = world.resource::<Checkpoint>();
    let checkpoint = match (latest.arrival, ships.iter(world).next()) {
        (CheckpointKind::Plunge(planet, entry), _) => {
            // The entry has done its harm already.
            let arrival =
                CheckpointKind::Plunge(planet, Entry { across: entry.across, ..Entry::GENTLE });
            Checkpoint {
                tick: latest.tick,
                escorts: checkpoints::muster_escorts(world),
                ..checkpoints::of_present(world, arrival)
            }
        }
        (_, Some((ship, _))) => {
            checkpoints::of_present(world, CheckpointKind::InOrbit(ship.motion()))
        }
        (_, None) => return,
    };
    checkpoints::replace(world, checkpoint);
}

/// Begins a plunge or a breach. The sky's clock goes on from the plunge by the fixed time of a
/// dive, however long the dive took.
pub(super) fn begin_leg(world: &mut World, arrival: CheckpointKind) {
    let mission = world.resource::<Session>().mission.clone();
    let mut checkpoint = checkpoints::of_present(world, arrival);
    let voyage = &mut checkpoint.progress.voyage;
    match arrival {
        CheckpointKind::Plunge(planet, _) => {
            voyage.note_plunge(&mission, planet, world.resource::<BodyPositions>()[planet].position)
        }
        CheckpointKind::Breach(planet) => {
            voyage.left.insert(planet);
            voyage.fish_owed = 0;
            checkpoint.progress.detour = None;
            checkpoint.tick = end_of_dive(world.resource(), world.primary());
        }
        _ => {}
    }
    checkpoint.release_tank(&mission);
    checkpoints::replace(world, checkpoint);
    checkpoints::restore(world, world.resource::<Checkpoint>().clone(), arrival);
}

/// Whether the tug can fetch the ship now.
pub fn can_call_tug(world: &World) -> bool {
    world.resource::<Session>().mission.is_voyage()
        && *world.resource::<Place>() == Place::Space
        && world.resource::<Progress>().outcome.is_none()
}

/// Has the tug fetch the ship, if it can.
pub(super) fn call_tug(world: &mut World) {
    if can_call_tug(world) {
        let checkpoint =
            fetched(checkpoints::of_present(world, CheckpointKind::Start), world.resource());
        let arrival = checkpoint.arrival;
        checkpoints::restore(world, checkpoint, arrival);
        world.write_message(SimEventKind::Fetched.at_rest(Vec2::ZERO));
    }
}

/// The same `checkpoint` once the tug has come: later, with fuel, and on the system's first orbit.
pub(super) fn fetched(mut checkpoint: Checkpoint, session: &Session) -> Checkpoint {
    let tuning = &session.catalog.voyage;
    checkpoint.tick = checkpoint.tick + ticks(tuning.tug_seconds);
    if let Start::Orbit(orbit) = &session.mission.start {
        checkpoint.arrival =
            CheckpointKind::InOrbit(session.system().on_orbit(orbit, checkpoint.tick.seconds()));
    }
    checkpoint.vitals.iter_mut().for_each(|vitals| vitals.fuel = vitals.fuel.max(tuning.tug_fuel));
    checkpoint
}

/// Answers the open offer, and keeps the answer.
pub(super) fn answer(world: &mut World, fitting: Option<usize>) {
    if take_offer(world, fitting) {
        take_checkpoint(world);
    }
}

/// Takes up a voyage again. No ship has more hull than it had at the checkpoint, or than it was
/// `left_with`. With no hulls, it was left as a wreck, and this is the retry.
pub fn resume_voyage(
    world: &mut World,
    session: Session,
    from: Checkpoint,
    stats: RunStats,
    left_with: Option<Hulls>,
) {
    checkpoints::begin(world, session, from);
    let most = world.primary::<Vitals>().hull;
    match left_with {
        Some(Hulls { first, second }) => {
            Hulls { first: first.min(most), second: second.map(|it| it.min(most)) }.apply(world)
        }
        None => checkpoints::retry(world),
    }
    world.insert_resource(stats);
}
