//! The part of a replay that can be played. It is read only under the rules that wrote it, so its
//! layout may change along with those.

use serde::{Deserialize, Serialize};
use tidewell_content::StableId;
use tidewell_sim::{LegStart, PackedCommand, Players, RunCommand};

use super::packing::{self, Row};

/// Everything that the players did in a run.
///
/// An *input* is the ships' commands for one tick, or for one step of planning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Play {
    /// All the inputs, in order.
    #[serde(skip)]
    pub commands: Vec<HeldCommands>,
    /// What happened between inputs, in order. The first begins a leg.
    pub events: Vec<ReplayEvent>,
    /// The moments that a timeline shows.
    pub marks: Vec<TimelineMark>,
}

/// A [`Play`] as its file holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedPlay {
    events: String,
    commands: String,
}

/// Inputs in a row that are all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeldCommands {
    /// How many they are.
    pub count: u32,
    /// Each player's command. That of an empty seat is blank.
    pub seats: [PackedCommand; Players::MOST],
}

/// Something that happened between two inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayEvent {
    /// The player's time, in sixtieths of a second.
    pub step: u32,
    /// How many inputs came before it.
    pub input: u32,
    /// What happened.
    pub kind: ReplayEventKind,
}

/// The kinds of [`ReplayEvent`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReplayEventKind {
    /// A menu or a setting changed the run.
    Command(RunCommand),
    /// The run had this checksum.
    Checksum(u64),
    /// A leg began.
    Leg(Box<Leg>),
}

/// The beginning of a leg. A seek plays on from one of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// Why it began.
    pub cause: LegCause,
    /// What was chosen for its mission.
    pub setup: MissionSetup,
    /// Whether it is in a sea.
    pub is_in_sea: bool,
    /// The run's state, as JSON. It is parsed only when it is needed, since it then takes far more
    /// memory.
    start: String,
}

/// Why a leg began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum LegCause {
    /// The run began, at the start of its mission.
    Start,
    /// The run began somewhere else, or its earlier part was not recorded.
    PartWay,
    /// The commands led to it: it is a plunge, a breach or a retry.
    Played,
    /// A voyage went on from a system that it had won.
    NextSystem,
    /// The player left the run, and came back to it.
    Resumed,
}

/// What is chosen before a mission, or a system of a voyage, begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissionSetup {
    /// The id of its difficulty.
    pub difficulty: StableId,
    /// The ids of the upgrades that each player begins with.
    pub upgrades: Vec<StableId>,
    /// In a voyage, the number of the system, from 1.
    pub system: u32,
}

/// A moment that is worth going back to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineMark {
    /// The player's time, in sixtieths of a second.
    pub step: u32,
    /// What happened.
    pub kind: TimelineMarkKind,
}

/// The kinds of [`TimelineMark`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TimelineMarkKind {
    /// A goal was reached.
    Goal,
    /// A surge was a counter.
    Counter,
    /// A ship was hit.
    Hit,
    /// An offer of fittings was answered.
    Pick,
}

impl Leg {
    /// The most bytes in the state of one leg.
    const LONGEST_START: usize = 300_000;

    /// A leg that begins with the run in the state `start`.
    pub fn new(cause: LegCause, setup: MissionSetup, is_in_sea: bool, start: &LegStart) -> Self {
        Self { cause, setup, is_in_sea, start: serde_json::to_string(start).unwrap_or_default() }
    }

    /// The run's state, unless that is damaged.
    pub fn start(&self) -> Option<LegStart> {
        serde_json::from_str(Some(&self.start).filter(|it| it.len() <= Self::LONGEST_START)?).ok()
    }

    /// About how many bytes it takes among the events.
    pub fn size(&self) -> usize {
        self.start.len() * 5 / 4
    }
}

impl Play {
    /// The most inputs, and the most steps. That is nine hours of play.
    pub const MOST_INPUTS: u32 = 2_000_000;
    /// The most changes of the commands, and the most poses.
    pub const MOST_ROWS: usize = 400_000;
    /// The most bytes that the events and the marks unpack to.
    pub const MOST_EVENT_BYTES: usize = 8_000_000;

    /// How many inputs it has.
    pub fn inputs(&self) -> u32 {
        self.commands.iter().fold(0, |sum, held| sum.saturating_add(held.count))
    }

    /// Each leg, with the place of its event among all the events.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (usize, &ReplayEvent, &Leg)> {
        self.events.iter().enumerate().filter_map(|(place, event)| match &event.kind {
            ReplayEventKind::Leg(leg) => Some((place, event, &**leg)),
            _ => None,
        })
    }

    /// Packs it for its file.
    pub fn pack(&self) -> PackedPlay {
        PackedPlay {
            events: packing::pack(&serde_json::to_vec(self).unwrap_or_default()),
            commands: packing::pack_rows(&self.commands),
        }
    }
}

impl PackedPlay {
    /// Gives `None` if it is damaged, or past a limit.
    pub fn unpack(&self) -> Option<Play> {
        let events = packing::unpack(&self.events, Play::MOST_EVENT_BYTES)?;
        let play = Play {
            commands: packing::unpack_rows(&self.commands)?,
            ..serde_json::from_slice(&events).ok()?
        };
        let is_sound = play.inputs() <= Play::MOST_INPUTS
            && play.commands.iter().all(|held| held.count > 0)
            && play.legs().next().is_some_and(|(place, first, _)| place == 0 && first.input == 0)
            && play.events.is_sorted_by_key(|event| event.input)
            && play.events.is_sorted_by_key(|event| event.step);
        is_sound.then_some(play)
    }
}

impl Row for HeldCommands {
    const COLUMNS: usize = 1 + Players::MOST * PackedCommand::LENGTH;
    const MOST: usize = Play::MOST_ROWS;

    fn get(&self, column: usize) -> i32 {
        match column.checked_sub(1) {
            None => self.count.cast_signed(),
            Some(it) => self.seats[it / PackedCommand::LENGTH].0[it % PackedCommand::LENGTH].into(),
        }
    }

    fn set(&mut self, column: usize, number: i32) {
        match column.checked_sub(1) {
            None => self.count = number.cast_unsigned(),
            Some(it) => {
                self.seats[it / PackedCommand::LENGTH].0[it % PackedCommand::LENGTH] = number as i16
            }
        }
    }
}
