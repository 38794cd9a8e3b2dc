//! Sheltered fish never leave their sanctuary, so a checkpoint keeps enough wild ones for the goals
//! to come.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_math::rails::BodyId;

use crate::goals::TaskRules;
use crate::{Checkpoint, CheckpointRule, CheckpointRules, Progress, Session};

/// A goal gets this many times the fish that it needs, since some are always eaten or scattered.
const MARGIN: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    CheckpointRules::register(app, EnoughWildFish);
}

/// The checkpoint rule that each sea still has the wild fish that its remaining goals need.
struct EnoughWildFish;

impl CheckpointRule for EnoughWildFish {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        let progress = &checkpoint.progress;
        progress
            .fish
            .sheltered
            .keys()
            .all(|school| fish_short(progress, session, school.planet) == 0)
    }

    /// Returns sheltered fish to the wild. The points for them are kept, and are not paid a second
    /// time.
    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session) {
        let progress = &mut checkpoint.progress;
        for (school, sheltered) in progress.fish.sheltered.clone() {
            let short = fish_short(progress, session, school.planet);
            let species = session.mission.sea(school.planet).schools[school.index].species.id;
            let heads = (short as f32 / session.catalog[species].room.min(1.0)) as u32;
            progress.fish.sheltered.insert(school, sheltered.saturating_sub(heads));
        }
    }
}

/// How many of the fish that are sheltered on `planet` are still needed in its open sea.
fn fish_short(progress: &Progress, session: &Session, planet: BodyId) -> u32 {
    let mission = &session.mission;
    // A voyage's sanctuary takes none of the common fish.
    if mission.is_voyage() {
        return 0;
    }
    let here = progress.tasks_left(mission).filter(|task| task.dive_site() == Some(planet));
    let short = here.map(|task| {
        let needed = task.rules().fish_needed(session) as f32 * MARGIN;
        (needed - wild_fish_for(task, progress, session, planet)) as u32
    });
    short.max().unwrap_or(0).min(progress.sheltered_on(planet))
}

/// How many fish are outside the sanctuary of `planet`, as `task` counts them: by heads if it is to
/// gather them, and otherwise by the room that they take.
pub(in crate::ocean) fn wild_fish_for(
    task: &Task,
    progress: &Progress,
    session: &Session,
    planet: BodyId,
) -> f32 {
    let (sea, catalog) = (session.mission.sea(planet), &*session.catalog);
    if matches!(task, Task::Gather(_)) {
        return sea.prey(catalog) as f32 - progress.sheltered_on(planet) as f32;
    }
    let sheltered = progress.fish.sheltered.iter().filter(|(school, _)| school.planet == planet);
    let room = |index: usize| catalog[sea.schools[index].species.id].room;
    let sheltered: f32 = sheltered.map(|(school, heads)| *heads as f32 * room(school.index)).sum();
    sea.prey_room(catalog) as f32 - sheltered
}
