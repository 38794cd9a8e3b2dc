//! Playing a replay's commands, and testing at each leg and checksum that the run is the recorded one.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use tidewell_sim::{
    self as sim, Checkpoint, Clock, CommandSystems, LegStart, PackedCommand, Paused, Players,
    Progress, RunCommand, RunStats, SavedCheckpoint, Session, SimEvent, WriteCommands,
};

use super::{mission, recorder};
use crate::flow::records::RunDifficulty;
use crate::flow::{AfterStep, Expedition, InfoNotice, MissionList, Playing, expedition};
use crate::storage::replay::{
    Leg, LegCause, MissionSetup, Play, ReplayEventKind, RunDetails, RunResult,
};

const DOES_NOT_FIT: &str = "a leg does not fit its mission";

pub(super) fn plugin(app: &mut App) {
    let is_playing_back = resource_exists::<Playback>;
    app.configure_sets(WriteCommands, CommandSystems::Write.run_if(not(is_playing_back)))
        .add_systems(
            WriteCommands,
            give_input
                .after(CommandSystems::Round)
                .before(CommandSystems::Record)
                .run_if(is_playing_back),
        )
        .add_systems(
            FixedPostUpdate,
            follow_step.in_set(AfterStep::Playback).run_if(is_playing_back),
        );
}

/// The replay that is being played back. While this resource exists, nothing is recorded or saved.
#[derive(Resource)]
pub struct Playback {
    /// What the replay says of its run.
    pub run: RunDetails,
    /// Its commands.
    pub play: Arc<Play>,
    /// How it has ended, once it has.
    pub verdict: Option<Verdict>,
    next_event: usize,
    next_input: InputCursor,
    /// Whether every command so far has been played, with no jump to a leg.
    is_unbroken: bool,
    /// The session of the latest leg, and its setup. Building a mission is slow.
    latest: Option<(MissionSetup, Session)>,
}

/// A place among a replay's inputs.
#[derive(Clone, Copy, Default)]
struct InputCursor {
    /// How many inputs come before it.
    number: u32,
    /// The place of its row of commands.
    row: usize,
    /// How many inputs of that row come before it.
    within_row: u32,
}

/// How playing a replay has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Every command has been played, and the run has ended as the replay claims.
    Proven,
    /// It has ended as the replay claims, but some of it was jumped over.
    Ended,
    /// It is not the run that the replay claims.
    Desync(Desync),
}

/// Where and how a run parted from its replay.
#[derive(Clone, Debug, PartialEq)]
pub struct Desync {
    /// The game time, in sixtieths of a second.
    pub tick: u32,
    /// What differs.
    pub cause: String,
}

impl Display for Desync {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "does not play as it claims: at tick {}, {}", self.tick, self.cause)
    }
}

impl InputCursor {
    fn at(number: u32, play: &Play) -> Self {
        let mut cursor = Self { number, row: 0, within_row: number };
        for held in &play.commands {
            let Some(rest) = cursor.within_row.checked_sub(held.count) else { break };
            cursor.within_row = rest;
            cursor.row += 1;
        }
        cursor
    }

    fn take(&mut self, play: &Play) -> Option<[PackedCommand; Players::MOST]> {
        let held = play.commands.get(self.row)?;
        self.number += 1;
        self.within_row = (self.within_row + 1) % held.count;
        self.row += usize::from(self.within_row == 0);
        Some(held.seats)
    }
}

impl Playback {
    /// The player's time that the replay covers, in steps.
    pub fn steps(&self) -> RangeInclusive<u32> {
        let first = self.play.events[0].step;
        first..=self.run.result.steps.max(first)
    }

    /// The place among the events of the leg that `step` is in.
    fn leg_at(&self, step: u32) -> usize {
        self.play.legs().rfind(|(_, event, _)| event.step <= step).map_or(0, |(place, ..)| place)
    }
}

/// Begins to play `run` back, in place of whatever is running.
pub(super) fn begin(world: &mut World, run: RunDetails, play: Play) {
    world.insert_resource(Playback {
        run,
        play: Arc::new(play),
        verdict: None,
        next_event: 0,
        next_input: default(),
        is_unbroken: true,
        latest: None,
    });
    jump_to_leg(world, 0);
}

/// Goes to the start of the leg that `step` is in, unless playing on from here is quicker.
pub(super) fn make_ready_to_reach(world: &mut World, step: u32) {
    let playback = world.resource::<Playback>();
    let (leg, now) = (playback.leg_at(step), world.resource::<RunStats>().steps);
    let is_desynced = matches!(playback.verdict, Some(Verdict::Desync(_)));
    if step < now || playback.next_event <= leg || is_desynced {
        jump_to_leg(world, if step <= *playback.steps().start() { 0 } else { leg });
    }
}

/// Plays on toward the player's time `step`, with no picture or sound, for about `most_inputs` inputs.
/// Returns whether it is there, or the replay has ended.
pub(super) fn hurry_toward(world: &mut World, step: u32, most_inputs: u32) -> bool {
    let last_input = world.resource::<Playback>().next_input.number.saturating_add(most_inputs);
    let is_there = |world: &World| {
        world.resource::<Playback>().verdict.is_some() || world.resource::<RunStats>().steps >= step
    };
    while !is_there(world) && world.resource::<Playback>().next_input.number < last_input {
        world.insert_resource(Paused(false));
        world.run_schedule(FixedUpdate);
        follow_step(world);
    }
    world.insert_resource(Paused(true));
    world.resource_mut::<Messages<SimEvent>>().clear();
    world.resource_mut::<Messages<InfoNotice>>().clear();
    is_there(world)
}

/// Plays the rest of the replay as fast as possible. It calls `report` now and then with the share
/// that is done, from 0 to 1.
pub fn play_through(world: &mut World, mut report: impl FnMut(f32)) -> Verdict {
    let (first, last) = world.resource::<Playback>().steps().into_inner();
    while !hurry_toward(world, u32::MAX, 1000) {
        report(
            world.resource::<RunStats>().steps.saturating_sub(first) as f32
                / (last - first + 1) as f32,
        );
    }
    world.resource::<Playback>().verdict.clone().expect("only a verdict ends it")
}

fn note_desync(world: &mut World, cause: impl Into<String>) {
    let desync = Desync { tick: world.resource::<Clock>().now.0, cause: cause.into() };
    world.resource_mut::<Playback>().verdict.get_or_insert(Verdict::Desync(desync));
}

fn jump_to_leg(world: &mut World, place: usize) {
    let playback = world.resource_mut::<Playback>().into_inner();
    let play = playback.play.clone();
    let event = &play.events[place];
    playback.verdict = None;
    playback.next_event = place + 1;
    playback.next_input = InputCursor::at(event.input, &play);
    playback.is_unbroken = place == 0;
    if let ReplayEventKind::Leg(leg) = &event.kind {
        let is_from_start = place == 0 && leg.cause == LegCause::Start;
        let cause = if is_from_start { LegCause::Start } else { LegCause::PartWay };
        if let Err(cause) = begin_leg(world, leg, cause) {
            note_desync(world, cause);
        }
    }
    follow_step(world);
}

/// Begins `leg` in the way that `cause` says. Only a leg that begins part of the way through a run is
/// taken on trust. Any other is worked out, and must then be as it was recorded.
fn begin_leg(world: &mut World, leg: &Leg, cause: LegCause) -> Result<(), String> {
    let start = leg.start().filter(|it| (1..=Players::MOST).contains(&it.players()));
    let start = start.ok_or(DOES_NOT_FIT)?;
    match cause {
        LegCause::Played => {}
        LegCause::PartWay => {
            let session = prepare(world, &leg.setup, &start)?;
            return Ok(start.take_up(world, session).ok_or(DOES_NOT_FIT)?);
        }
        LegCause::Start => {
            let session = prepare(world, &leg.setup, &start)?;
            let mut checkpoint = Checkpoint::start(&session.mission);
            if let Some(system) = world.resource::<Playing>().expedition_system() {
                checkpoint = expedition::loaded(checkpoint, &session, system, default());
            }
            sim::begin(world, session, checkpoint);
            world.resource_mut::<RunStats>().partial = start.stats.partial;
        }
        LegCause::NextSystem => {
            let next = world.resource::<Playing>().expedition_system().map(|it| it.next());
            let next = next.filter(|it| it.number == leg.setup.system);
            let (system, cargo) =
                next.zip(expedition::Cargo::after_win(world)).ok_or(DOES_NOT_FIT)?;
            let mut stats = *world.resource::<RunStats>();
            stats.losses = default();
            let session = prepare(world, &leg.setup, &start)?;
            let checkpoint =
                expedition::loaded(Checkpoint::start(&session.mission), &session, system, cargo);
            sim::begin(world, session, checkpoint);
            world.insert_resource(stats);
        }
        LegCause::Resumed if world.contains_resource::<Expedition>() => {
            let (saved, hulls) = expedition::state_if_left_now(world).ok_or(DOES_NOT_FIT)?;
            let session = prepare(world, &leg.setup, &start)?;
            let (checkpoint, stats) = saved.restore(&session).ok_or(DOES_NOT_FIT)?;
            sim::resume_voyage(
                world,
                session,
                checkpoint,
                stats,
                Some(hulls).filter(|it| it.soundest() > 0.0),
            );
        }
        LegCause::Resumed => {
            let saved = SavedCheckpoint::new(world.resource(), *world.resource(), world.resource());
            let session = prepare(world, &leg.setup, &start)?;
            let (checkpoint, stats) = saved.restore(&session).ok_or(DOES_NOT_FIT)?;
            sim::resume(world, session, checkpoint, stats);
        }
    }
    if LegStart::of(world) == start { Ok(()) } else { Err("a leg begins differently".to_owned()) }
}

/// Seats the players and sets the assists as `start` has them, and gives the session for `setup`.
fn prepare(world: &mut World, setup: &MissionSetup, start: &LegStart) -> Result<Session, String> {
    let (library, playback) =
        (&world.resource::<MissionList>().library, world.resource::<Playback>());
    let claimed = playback.run.result.class.difficulty.clone().unwrap_or_default();
    let mut easiest = RunDifficulty(claimed.clone());
    easiest.include(Some(&setup.difficulty), &library.catalog);
    if easiest.0 != claimed {
        return Err("it is played on an easier difficulty".to_owned());
    }
    let session = match &playback.latest {
        Some((latest, session)) if latest == setup => session.clone(),
        _ => mission::session_of(library, &playback.run, setup)?,
    };
    let source = mission::source_of(library, &playback.run, setup.system);
    world.resource_mut::<Playback>().latest = Some((setup.clone(), session.clone()));
    world.resource_mut::<Playing>().source = source;
    if world.resource::<Playing>().expedition_system().is_some() {
        world.init_resource::<Expedition>();
    }
    world.insert_resource(start.assists);
    set_players(world, start.players(), &session);
    Ok(session)
}

/// Adds or removes the second player. A leg must then be built, to give them their ship.
pub(super) fn set_players(world: &mut World, count: usize, session: &Session) {
    if count == 1 {
        sim::remove_second(world);
    } else if !world.resource::<Players>().is_pair() {
        sim::add_player(world).insert(sim::Modifiers::new(Vec::new(), &session.catalog));
    }
}

/// Whether a player could give `command` now.
fn is_allowed(command: &RunCommand, world: &World) -> bool {
    match command {
        RunCommand::Retry | RunCommand::GoBack => {
            world.resource::<Session>().allows_retry(world.resource())
        }
        RunCommand::GainUpgrade { .. } => false,
        _ => true,
    }
}

/// Shows which fitting is taken, since a replay does not stop at the offer.
fn announce_answer(world: &mut World, place: Option<usize>) {
    let (session, progress) = (world.resource::<Session>(), world.resource::<Progress>());
    let Some(offer) = progress.voyage.open_offer() else { return };
    let taken = place.and_then(|it| offer.fittings(session, &progress.fittings).get(it).copied());
    let words =
        taken.map(|id| &session.catalog[id]).map(|it| format!("Took {}. {}.", it.name, it.text));
    world.write_message(InfoNotice(words.unwrap_or("Took no fitting.".to_owned())));
}

fn apply_event(world: &mut World, kind: &ReplayEventKind) -> Result<(), String> {
    match kind {
        ReplayEventKind::Command(command) if is_allowed(command, world) => {
            if let RunCommand::Answer { fitting } = command {
                announce_answer(world, *fitting);
            }
            command.clone().apply(world);
            Ok(())
        }
        ReplayEventKind::Command(_) => Err("it has a command that no player could give".to_owned()),
        ReplayEventKind::Checksum(recorded) if *recorded == sim::checksum(world) => Ok(()),
        ReplayEventKind::Checksum(_) => Err("the checksum differs".to_owned()),
        // Only the first leg may be one that does not follow from what came before.
        ReplayEventKind::Leg(leg) if matches!(leg.cause, LegCause::Start | LegCause::PartWay) => {
            Err(DOES_NOT_FIT.to_owned())
        }
        ReplayEventKind::Leg(leg) => begin_leg(world, leg, leg.cause),
    }
}

fn apply_due_events(world: &mut World) {
    let play = world.resource::<Playback>().play.clone();
    for event in play.events.iter().skip(world.resource::<Playback>().next_event) {
        let (playback, now) = (world.resource::<Playback>(), world.resource::<RunStats>().steps);
        if playback.verdict.is_some() || event.input > playback.next_input.number {
            return;
        } else if event.input < playback.next_input.number {
            return note_desync(world, "the clock differs");
        } else if event.step > now {
            return;
        }
        world.resource_mut::<Playback>().next_event += 1;
        if let Err(cause) = apply_event(world, &event.kind) {
            note_desync(world, cause);
        }
    }
}

/// The pilot answers an offer while commands are being written, so events may be due here too.
fn give_input(world: &mut World) {
    apply_due_events(world);
    let Playback { play, next_input, .. } = world.resource_mut::<Playback>().into_inner();
    let seats = next_input.take(play);
    if seats.is_none() {
        note_desync(world, "its commands run out");
    }
    let players = world.resource::<Players>().to_vec();
    for (player, packed) in players.into_iter().zip(seats.unwrap_or_default()) {
        world.entity_mut(player).insert((packed, packed.command(), packed.controller()));
    }
}

/// Applies what was recorded after the step that has just run, and judges the run once nothing is left.
fn follow_step(world: &mut World) {
    apply_due_events(world);
    let playback = world.resource::<Playback>();
    let is_played_out = playback.next_input.row >= playback.play.commands.len()
        && playback.next_event >= playback.play.events.len()
        && world.resource::<RunStats>().steps >= playback.run.result.steps;
    if is_played_out && playback.verdict.is_none() {
        judge_result(world);
    }
    if world.resource::<Playback>().verdict.is_some() {
        world.insert_resource(Paused(true));
    }
}

fn judge_result(world: &mut World) {
    let playback = world.resource::<Playback>();
    let claimed = &playback.run.result;
    let is_whole =
        playback.play.legs().next().is_some_and(|(.., leg)| leg.cause == LegCause::Start);
    let mut real = RunResult { is_whole, ..claimed.clone() };
    recorder::update_result(
        &mut real,
        playback.latest.as_ref().map_or(1, |(it, _)| it.system),
        world,
    );
    if real.points != claimed.points {
        note_desync(world, format!("it ends with {} points, not {}", real.points, claimed.points));
    } else if real != *claimed {
        note_desync(world, "it ends with another result");
    } else {
        let verdict = if playback.is_unbroken { Verdict::Proven } else { Verdict::Ended };
        world.resource_mut::<Playback>().verdict = Some(verdict);
    }
}
