//! A replay while it is being made, and the handle through which it is saved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use tidewell_content::MissionRevision;
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::{PackedCommand, Players};

use crate::storage::Store;
use crate::storage::replay::{
    HeldCommands, LegCause, MissionSetup, Play, Replay, ReplayEvent, ReplayEventKind, RunDetails,
    TimelineMark, TimelineMarkKind, Track,
};

/// A run with fewer inputs than this is not among the latest, so that restarts push out no real one.
const LEAST_INPUTS: u32 = 3 * TICKS_PER_SECOND;
/// Marks of one kind that are within this many steps of each other are one.
const MARK_SPACING: u32 = TICKS_PER_SECOND;
/// No event but a leg, and no mark, takes more bytes than this.
const BYTES_PER_EVENT: usize = 160;
/// A recording stops this many bytes short of a replay's limit, which leaves room for one more leg.
const SPARE_BYTES: usize = 1_000_000;

/// A run as far as it has been recorded.
#[derive(Clone)]
pub(super) struct Recording {
    pub course: MissionRevision,
    pub run: RunDetails,
    pub track: Track,
    pub play: Play,
    /// What was chosen for the mission that is being played.
    pub setup: MissionSetup,
    /// Why a leg has begun, until its state has been noted.
    pub pending_leg: Option<LegCause>,
    /// When the recording that it goes on from was played.
    pub continues: Option<i64>,
    /// Whether it has reached a limit. The run goes on, but no more of it is recorded.
    pub is_full: bool,
    /// Whether it is a try in the workshop. Those are many, and would push the player's runs out.
    pub is_of_draft: bool,
    /// Whether the latest input did nothing.
    was_unheeded: bool,
    /// Whether it is among the latest runs just as it is now.
    is_kept: bool,
    inputs: u32,
    event_bytes: usize,
}

impl Recording {
    /// A recording that goes on from the end of `play`, which is empty for a new run.
    pub fn new(
        course: MissionRevision,
        run: RunDetails,
        track: Track,
        play: Play,
        setup: MissionSetup,
    ) -> Self {
        let legs: usize = play.legs().map(|(.., leg)| leg.size()).sum();
        Self {
            inputs: play.inputs(),
            event_bytes: legs + (play.events.len() + play.marks.len()) * BYTES_PER_EVENT,
            course,
            run,
            track,
            play,
            setup,
            pending_leg: None,
            continues: None,
            is_full: false,
            is_of_draft: false,
            was_unheeded: false,
            is_kept: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.inputs == 0
    }

    /// Adds one input. Of several in a row that are not heeded, the first is enough.
    pub fn add_input(&mut self, seats: [PackedCommand; Players::MOST], is_heeded: bool) {
        if std::mem::replace(&mut self.was_unheeded, !is_heeded) && !is_heeded {
            return;
        }
        match self.play.commands.last_mut() {
            Some(held) if held.seats == seats => held.count += 1,
            _ => self.play.commands.push(HeldCommands { count: 1, seats }),
        }
        self.inputs += 1;
        self.is_kept = false;
    }

    pub fn add_event(&mut self, step: u32, kind: ReplayEventKind) {
        self.event_bytes +=
            BYTES_PER_EVENT + if let ReplayEventKind::Leg(leg) = &kind { leg.size() } else { 0 };
        self.play.events.push(ReplayEvent { step, input: self.inputs, kind });
        self.is_kept = false;
    }

    /// Whether a checksum has been added since the latest input or other event.
    pub fn ends_in_checksum(&self) -> bool {
        let is_checksum = |it: &ReplayEvent| matches!(it.kind, ReplayEventKind::Checksum(_));
        self.play.events.last().is_some_and(|it| is_checksum(it) && it.input == self.inputs)
    }

    pub fn add_mark(&mut self, step: u32, kind: TimelineMarkKind) {
        let mut recent =
            self.play.marks.iter().rev().take_while(|it| it.step + MARK_SPACING > step);
        if !recent.any(|it| it.kind == kind) {
            self.event_bytes += BYTES_PER_EVENT;
            self.play.marks.push(TimelineMark { step, kind });
        }
    }

    /// Whether one more step might take it past a replay's limits.
    pub fn is_near_limit(&self) -> bool {
        let margin = TICKS_PER_SECOND;
        self.inputs.max(self.run.result.steps).saturating_add(margin) > Play::MOST_INPUTS
            || self.play.commands.len() + margin as usize > Play::MOST_ROWS
            || self.event_bytes + SPARE_BYTES > Play::MOST_EVENT_BYTES
    }

    /// Packs it. That takes some milliseconds, so it is done where files are written.
    pub fn into_replay(self) -> Replay {
        let Self { course, run, track, play, .. } = self;
        Replay { course: Some(course), track, run: Some(run), play: Some(play.pack()) }
    }
}

#[derive(Default)]
pub(super) struct Recordings {
    /// That of the run in play.
    pub current: Option<Recording>,
    /// That of the run before.
    pub previous: Option<Recording>,
    /// New best runs and their files, until the end of the frame.
    unsaved_bests: Vec<(String, Recording)>,
}

/// Holds the recording of the run in play. It is shared, so that the run can be saved after a crash,
/// or as a page is closed.
#[derive(Resource, Clone, Default)]
pub struct Recorder(Arc<Mutex<Recordings>>);

impl Recorder {
    pub(super) fn lock(&self) -> MutexGuard<'_, Recordings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `add` with the recording of the run in play, if one is being made.
    pub(super) fn record(&self, add: impl FnOnce(&mut Recording)) {
        if let Some(recording) = self.lock().current.as_mut().filter(|it| !it.is_full) {
            add(recording);
        }
    }

    /// The replay of the run in play, or else of the one before.
    pub fn replay(&self) -> Option<Replay> {
        let Recordings { current, previous, .. } = &*self.lock();
        let latest = current.iter().chain(previous).find(|it| !it.is_empty());
        latest.cloned().map(Recording::into_replay)
    }

    /// The replay of the run in play. It does not wait, since the thread that holds the recording may
    /// be the one that has panicked.
    pub fn replay_after_crash(&self) -> Option<Replay> {
        let current = self.0.try_lock().ok()?.current.clone();
        current.filter(|it| !it.is_empty()).map(Recording::into_replay)
    }

    /// Keeps the run in play among the latest runs, as far as it has come.
    pub fn keep(&self, store: &Store) {
        if store.is_persistent()
            && let Some(recording) = &mut self.lock().current
            && recording.inputs >= LEAST_INPUTS
            && !recording.is_of_draft
            && !std::mem::replace(&mut recording.is_kept, true)
        {
            let recording = recording.clone();
            store.keep_latest(recording.continues, || recording.into_replay());
        }
    }

    /// Has the run in play kept as a best one in `file`, if all of it has been recorded.
    pub(in crate::flow) fn mark_as_best(&self, file: String) {
        let Recordings { current, unsaved_bests, .. } = &mut *self.lock();
        let whole = current.as_ref().filter(|it| it.run.result.is_whole && !it.is_full);
        unsaved_bests.extend(whole.map(|recording| (file, recording.clone())));
    }

    pub(super) fn keep_bests(&self, store: &Store) {
        let bests = std::mem::take(&mut self.lock().unsaved_bests);
        for (file, recording) in bests {
            store.keep_best(&file, || recording.into_replay());
        }
    }
}
