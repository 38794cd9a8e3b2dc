//! Playing a mission's goals. Each kind has a file here, with its rules and any systems of its own.

mod breach;
mod capsize;
mod catch;
mod chase;
mod collect;
mod deliver;
mod destroy;
mod dock;
mod explore;
mod find;
mod gather;
mod intercept;
mod judge;
mod outrun;
mod plunge;
mod reach;
mod refuel;
mod repel;
mod rescue;
mod shelter;
mod shepherd;
mod silence;
mod skim;
mod sneak;
mod throw;
mod tow;
mod unseal;

use bevy::prelude::*;
pub use dock::DockingState;
pub(crate) use judge::{JudgeSystems, UsualJudge};
use strum::IntoEnumIterator;
use tidewell_content::goals::{TaskKind, match_task};
use tidewell_content::{Mission, SeaIndex, StrayId, Task};

use super::ocean::{DestinationFinder, GuideDestination, Raids};
use super::space::SpaceObjective;
use super::{Place, Progress, Session, tick};
use crate::points::PayPointsSystems;
use crate::tick::{SimTick, TickPhase};

/// Holds the [`GoalSystems`] of every kind of goal.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EveryGoalSystems;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(SimTick, EveryGoalSystems.in_set(TickPhase::Score).after(PayPointsSystems));
    tick::split_set(app, EveryGoalSystems, TaskKind::iter().map(GoalSystems));
    app.add_plugins((
        judge::plugin,
        dock::plugin,
        intercept::plugin,
        deliver::plugin,
        find::plugin,
    ))
    .add_plugins((gather::plugin, outrun::plugin, reach::plugin, sneak::plugin, tow::plugin));
}

/// Where the systems of one kind of goal go.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct GoalSystems(TaskKind);

/// What a goal is judged by.
pub struct GoalState<'a> {
    /// The mission that is being played.
    pub session: &'a Session,
    /// What has been done so far.
    pub progress: &'a Progress,
    /// Where the ships are.
    pub place: Place,
    /// The fuel in the emptiest tank, from 0 to 1.
    pub fuel: f32,
}

/// How one kind of goal is played.
pub trait GoalRules {
    /// Whether the goal is done. A kind with systems of its own can call
    /// `Progress::complete_current_goal` instead.
    fn is_done(&self, _: &GoalState) -> bool {
        false
    }

    /// Whether it can no longer be done, which loses the mission.
    fn has_failed(&self, _: &Progress, _: &Mission) -> bool {
        false
    }

    /// What the debrief says if the goal has failed.
    fn failure(&self) -> &'static str {
        "The pod was lost"
    }

    /// Leaves `progress` as doing it would, for starting at a later checkpoint.
    fn skip(&self, _: &mut Progress, _: &Session) {}

    /// How far along it is, for the HUD.
    fn count(&self, _: &Progress, _: &Session, _: Option<&Raids>) -> Option<String> {
        None
    }

    /// Where to swim, once the ship is in its sea.
    fn guide_destination(&self, _: &DestinationFinder) -> Option<GuideDestination> {
        None
    }

    /// A pod that it wants taken somewhere other than the surface.
    fn cargo(&self) -> Option<SeaIndex> {
        None
    }

    /// Where to swim while the goal's cargo is on the rope.
    fn guide_destination_with_cargo(&self, _: &DestinationFinder) -> Option<GuideDestination> {
        None
    }

    /// Whether it cannot do without this stray, or may come to need it.
    fn needs_stray(&self, _: StrayId, _: &Mission) -> bool {
        false
    }

    /// How many fish the escort needs to have for this goal.
    fn fish_needed(&self, _: &Session) -> u32 {
        0
    }

    /// What to fly to next, if that is something other than a body.
    fn objective(&self, _: &Progress, _: &Mission) -> Option<SpaceObjective> {
        None
    }
}

/// Gives a mission's [`Task`] the rules of its kind.
pub trait TaskRules {
    /// How this task is played.
    fn rules(&self) -> &dyn GoalRules;
}

impl TaskRules for Task {
    fn rules(&self) -> &dyn GoalRules {
        match_task!(self, task => task)
    }
}
