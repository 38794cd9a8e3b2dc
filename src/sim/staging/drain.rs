//! A scene that drains a sea starts a race against the tide, and a checkpoint never holds a race
//! that has begun. Otherwise the clock would run on while the ship was away, or while it began
//! again.

use bevy::prelude::*;
use tidewell_content::{Cue, Mission, Scene, Task};

use crate::{Checkpoint, CheckpointRule, CheckpointRules, Progress, Session};

pub(super) fn plugin(app: &mut App) {
    CheckpointRules::register(app, NoRaceIsRunning);
}

/// The rule that takes back the scenes of a race against the tide that has not been won.
struct NoRaceIsRunning;

impl CheckpointRule for NoRaceIsRunning {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        starting_cues(&checkpoint.progress, &session.mission).is_empty()
    }

    /// The scenes that share a cue go together: the plug is back, as well as the water.
    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session) {
        let scenes = &session.mission.scenes;
        let cues = starting_cues(&checkpoint.progress, &session.mission);
        checkpoint.progress.staged.ages.retain(|index, _| !cues.contains(&&scenes[*index].when));
    }
}

/// The cues of the races that have begun, and are not yet won.
fn starting_cues<'a>(progress: &Progress, mission: &'a Mission) -> Vec<&'a Cue> {
    let starts_race = |scene: &&Scene| {
        let Some(tide) = scene.tide.as_ref().filter(|tide| tide.level < 0.0) else { return false };
        // A pod that has not been rescued goes back to where it was found, with nothing latched on.
        let is_pod_back =
            matches!(&scene.when, Cue::Latched(pod) if !progress.pods.rescued.contains(&pod.id));
        let has_goal = progress.tasks_left(mission).any(|task| {
            matches!(task, Task::Outrun(_)) && task.dive_site() == Some(tide.planet.id)
        });
        is_pod_back || has_goal
    };
    let cued = progress.staged.ages.keys().map(|index| &mission.scenes[*index]);
    cued.filter(starts_race).map(|scene| &scene.when).collect()
}
