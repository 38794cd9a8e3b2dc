//! Recording the run in play.

use bevy::prelude::*;
use tidewell_content::{ExpeditionSystem, StableId};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_platform as platform;
use tidewell_sim::points::Tally;
use tidewell_sim::{
    BeforeRunCommand, CommandSystems, LegBuilt, LegStart, Outcome, PackedCommand, Place,
    PlayerAccess, Players, Progress, RunCommand, RunStats, Session, SimEvent, SimEventKind,
    SurgeOutcome, WriteCommands, are_commands_heeded, checksum,
};

use super::recording::{Recorder, Recording, Recordings};
use super::{ghost, mission, viewer};
use crate::flow::records::RunDifficulty;
use crate::flow::{AfterStep, MissionList, Playing, Saving, Screen};
use crate::storage::Store;
use crate::storage::replay::{
    Ending, Leg, LegCause, MissionSetup, ReplayEventKind, RunDetails, RunResult, SavePoint,
    TimelineMarkKind,
};

/// Steps from one checksum to the next.
const STEPS_PER_CHECKSUM: u32 = 10 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(record_run_command)
        .add_observer(await_leg)
        .add_systems(WriteCommands, record_input.in_set(CommandSystems::Record))
        .add_systems(
            FixedPostUpdate,
            (record_marks, record_step).chain().in_set(AfterStep::Recorder),
        )
        .add_systems(Last, save_replays.in_set(Saving::Replays));
}

/// Ends the recording of the run that is being replaced, and begins one of `session`, which is what
/// is now [`Playing`]. A voyage's next system goes into the same recording.
pub(in crate::flow) fn begin_recording(
    world: &mut World,
    session: &Session,
    cause: LegCause,
    difficulty: StableId,
) {
    viewer::end(world);
    let (playing, library) =
        (world.resource::<Playing>(), &world.resource::<MissionList>().library);
    let recorder = world.resource::<Recorder>();
    let setup = MissionSetup {
        difficulty,
        upgrades: session.upgrades.iter().map(|id| session.catalog[*id].id()).collect(),
        system: playing.expedition_system().map_or(1, |it: ExpeditionSystem| it.number),
    };
    if cause == LegCause::NextSystem {
        return recorder.record(|recording| {
            note_ending(recording, world);
            recording.setup = setup;
            recording.pending_leg = Some(cause);
        });
    }
    finish_recording(world);
    let mission = mission::recorded(library, &playing.source).filter(|_| !playing.demo);
    let next = mission.map(|mission| {
        let run = RunDetails {
            rules: mission::rules_of(library, &playing.source),
            title: if session.mission.is_voyage() { "Expedition" } else { &session.mission.title }
                .to_owned(),
            played_at: platform::unix_time().as_micros() as i64,
            seed: session.seed.cast_signed(),
            left_at: None,
            mission,
            result: default(),
        };
        let mut recording =
            Recording::new(session.mission.course.clone(), run, default(), default(), setup);
        recording.pending_leg = Some(cause);
        recording.is_of_draft = playing.is_draft();
        recording
    });
    let Recordings { current, previous, .. } = &mut *recorder.lock();
    if let Some(ended) = std::mem::replace(current, next).filter(|it| !it.is_empty()) {
        *previous = Some(ended);
    }
}

/// Makes the recording that has just begun go on from the one that was left at `save`, if that is
/// still to be had. `seed` is the saved run's.
pub(in crate::flow) fn note_resumed(world: &World, seed: u64, save: SavePoint) {
    let (recorder, library) =
        (world.resource::<Recorder>(), &world.resource::<MissionList>().library);
    let Recordings { current: Some(current), previous, .. } = &mut *recorder.lock() else { return };
    current.run.seed = seed.cast_signed();
    current.pending_leg = Some(LegCause::PartWay);
    let was_left_here = |run: &RunDetails| {
        let RunDetails { rules, seed, mission, .. } = &current.run;
        (&run.rules, &run.seed, &run.mission, run.left_at) == (rules, seed, mission, Some(save))
    };
    let in_memory = previous.take_if(|it| was_left_here(&it.run) && !it.is_full);
    let earlier = in_memory.map(|it| (it.course, it.run, it.track, it.play)).or_else(|| {
        let mut kept = world.resource::<Store>().latest_replays();
        let replay = kept.find(|it| it.run.as_ref().is_some_and(was_left_here))?;
        let (run, play) = mission::playable(&replay, library).ok()?;
        Some((replay.course.clone()?, run.clone(), replay.track.clone(), play))
    });
    if let Some((course, run, track, play)) = earlier {
        let continues = Some(run.played_at);
        let run = RunDetails { played_at: current.run.played_at, ..run };
        *current = Recording::new(course, run, track, play, current.setup.clone());
        current.continues = continues;
        current.pending_leg = Some(LegCause::Resumed);
    }
}

/// Brings the recording of the run in play up to this moment, and keeps it among the latest runs.
pub fn finish_recording(world: &World) {
    let recorder = world.resource::<Recorder>();
    recorder.record(|recording| note_ending(recording, world));
    recorder.keep(world.resource());
}

fn note_ending(recording: &mut Recording, world: &World) {
    note_state(recording, world);
    add_checksum(recording, world);
}

fn add_checksum(recording: &mut Recording, world: &World) {
    if !recording.ends_in_checksum() {
        recording.add_event(
            world.resource::<RunStats>().steps,
            ReplayEventKind::Checksum(checksum(world)),
        );
    }
}

/// Sets all of `result` that can be read from the run in `world`, which is in the `system` of that
/// number.
pub(super) fn update_result(result: &mut RunResult, system: u32, world: &World) {
    let (session, progress) = (world.resource::<Session>(), world.resource::<Progress>());
    let stats = world.resource::<RunStats>();
    let has_more = session.spares.is_some() && system < session.catalog.voyage.systems;
    result.ending = match progress.outcome {
        Some(Outcome::Won) if !has_more => Ending::Won,
        Some(Outcome::Lost) => Ending::Lost,
        Some(Outcome::Won) | None => Ending::Left,
    };
    result.points = Tally::of(session, progress, stats).points;
    result.steps = stats.steps;
    result.retries = stats.retries;
    result.class.is_pair = stats.is_pair;
    result.class.is_assisted = stats.is_assisted;
}

fn note_state(recording: &mut Recording, world: &World) {
    note_pending_leg(recording, world);
    update_result(&mut recording.run.result, recording.setup.system, world);
    recording.run.left_at = Some(SavePoint::new(world.resource(), world.resource()));
}

/// A leg's state is noted just before the next thing that is recorded, since whatever began the leg
/// may go on to change the hull or the figures.
fn note_pending_leg(recording: &mut Recording, world: &World) {
    let Some(cause) = recording.pending_leg.take() else { return };
    let (start, result) = (LegStart::of(world), &mut recording.run.result);
    let mut difficulty = world.resource::<RunDifficulty>().clone();
    difficulty.include(result.class.difficulty.as_ref(), &world.resource::<Session>().catalog);
    result.class.difficulty = Some(difficulty.0);
    if recording.play.events.is_empty() {
        result.is_whole = cause == LegCause::Start;
        recording.track.first_step = start.stats.steps;
    }
    let is_in_sea = *world.resource::<Place>() != Place::Space;
    let leg = Leg::new(cause, recording.setup.clone(), is_in_sea, &start);
    recording.add_event(start.stats.steps, ReplayEventKind::Leg(Box::new(leg)));
}

fn await_leg(_: On<LegBuilt>, recorder: Res<Recorder>) {
    recorder.record(|recording| _ = recording.pending_leg.get_or_insert(LegCause::Played));
}

fn record_run_command(before: On<BeforeRunCommand>, world: &World) {
    world.resource::<Recorder>().record(|recording| {
        note_pending_leg(recording, world);
        let step = world.resource::<RunStats>().steps;
        if matches!(before.0, RunCommand::Answer { .. }) {
            recording.add_mark(step, TimelineMarkKind::Pick);
        }
        recording.add_event(step, ReplayEventKind::Command(before.0.clone()));
    });
}

fn record_input(world: &World) {
    world.resource::<Recorder>().record(|recording| {
        note_pending_leg(recording, world);
        let mut seats = [PackedCommand::default(); Players::MOST];
        seats.iter_mut().zip(world.each_player()).for_each(|(seat, command)| *seat = *command);
        recording.add_input(seats, are_commands_heeded(world));
    });
}

fn record_marks(
    recorder: Res<Recorder>,
    stats: Res<RunStats>,
    mut events: MessageReader<SimEvent>,
) {
    for event in events.read() {
        let kind = match event.kind {
            SimEventKind::GoalReached => TimelineMarkKind::Goal,
            SimEventKind::SurgeLanded { outcome: SurgeOutcome::Countered, .. } => {
                TimelineMarkKind::Counter
            }
            SimEventKind::Hurt { .. } => TimelineMarkKind::Hit,
            _ => continue,
        };
        recorder.record(|recording| recording.add_mark(stats.steps, kind));
    }
}

fn record_step(world: &World) {
    world.resource::<Recorder>().record(|recording| {
        let RunResult { steps, ending, .. } = recording.run.result;
        note_state(recording, world);
        let now = &recording.run.result;
        if now.ending != ending || now.steps / STEPS_PER_CHECKSUM != steps / STEPS_PER_CHECKSUM {
            add_checksum(recording, world);
        }
        ghost::extend_track(&mut recording.track, world);
        recording.is_full = recording.is_near_limit();
    });
}

/// A run is kept whenever the player might not come back to it.
fn save_replays(world: &World, screen: Res<State<Screen>>, mut exits: MessageReader<AppExit>) {
    world.resource::<Recorder>().keep_bests(world.resource());
    let has_stopped = screen.is_changed() && matches!(**screen, Screen::Paused | Screen::Debrief);
    if exits.read().count() > 0 || has_stopped {
        finish_recording(world);
    }
}
