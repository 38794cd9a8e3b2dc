//! Beginning a run. Each mode has a system that shapes the run first, so this knows no mode.

use std::sync::Arc;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use tidewell_content::StableId;
use tidewell_sim::{self as sim, Checkpoint, PlayerAccess, RunStats, Session};

use super::records::RunDifficulty;
use super::saving::ActiveSave;
use super::{Playing, replay};
use crate::pilot::Style;
use crate::storage::replay::LegCause;

/// Runs just before a run begins, for each mode to change the [`NextRun`] if that is its own, and
/// to remove its resources if not.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PrepareRun;

/// The run that is about to begin. It exists only during [`PrepareRun`].
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct NextRun {
    pub session: Session,
    pub checkpoint: Checkpoint,
    /// The time and the counts that it carries on from.
    pub stats: RunStats,
    /// How it begins, for its replay.
    pub cause: LegCause,
    /// How the pilot plays in it.
    pub style: Style,
    /// Whether the chosen difficulty applies. If not, the game's numbers are as the files give them.
    pub uses_difficulty: bool,
    /// The easiest difficulty that an earlier part of the same run was played on.
    pub earlier_difficulty: Option<StableId>,
}

/// Begins `session` from `checkpoint`, as the mode of what is [`Playing`] shapes it.
pub(super) fn begin(world: &mut World, session: Session, checkpoint: Checkpoint) {
    let playing = world.resource::<Playing>().clone();
    world.insert_resource(NextRun {
        cause: if checkpoint.is_start() { LegCause::Start } else { LegCause::PartWay },
        session,
        checkpoint,
        stats: default(),
        style: playing.style,
        uses_difficulty: true,
        earlier_difficulty: None,
    });
    world.run_schedule(PrepareRun);
    let NextRun {
        mut session,
        checkpoint,
        mut stats,
        cause,
        style,
        uses_difficulty,
        earlier_difficulty,
    } = world.remove_resource().expect("it was just inserted");

    let catalog = session.catalog.clone();
    let chosen = playing.difficulty(world.resource(), &catalog);
    if uses_difficulty {
        session.catalog = Arc::new(catalog.on_difficulty(chosen, &session.upgrades));
    }
    replay::begin_recording(world, &session, cause, chosen.id());
    let mut difficulty = RunDifficulty(chosen.id());
    difficulty.include(earlier_difficulty.as_ref(), &catalog);
    world.insert_resource(difficulty);

    world.change_players(|_, own| *own = playing.flier());
    world.change_players(|_, own| *own = style);
    stats.partial |= !checkpoint.is_start();
    stats.losses = default();
    world.insert_resource(ActiveSave::default());
    sim::begin(world, session, checkpoint);
    world.insert_resource(stats);
    replay::load_ghost(world);
}
