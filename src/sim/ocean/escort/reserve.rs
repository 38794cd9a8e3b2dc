//! Sheltered fish never leave their sanctuary, so a checkpoint keeps enough wild ones for the goals
//! to come.

use bevy::prelude::*;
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
            progress.fish.sheltered.insert(school, sheltered.saturating_sub(short));
        }
    }
}

/// How many of the fish that are sheltered on `planet` are still needed in its open sea.
fn fish_short(progress: &Progress, session: &Session, planet: BodyId) -> u32 {
    let mission = &session.mission;
    let here = progress.tasks_left(mission).filter(|task| task.dive_site() == Some(planet));
    let needed = here.map(|task| task.rules().fish_needed(session)).max().unwrap_or(0);
    let spare = mission.sea(planet).prey(&session.catalog) as f32 - needed as f32 * MARGIN;
    progress.sheltered_on(planet).saturating_sub(spare as u32)
}
