//! Playing a mission's scenes. All that a scene changes follows from how long ago its cue came,
//! which is part of the mission's progress. So a retry, a save and a second dive all find the sea
//! as it was left.

mod cues;
mod drain;
mod halt;
mod look;

use std::collections::BTreeMap;

use bevy::prelude::*;
pub use look::SceneCameraHold;
use tidewell_content::{Cue, Mission, Scene, SeaIndex, SeaList, Standing};
use tidewell_math::rails::BodyId;

use super::in_sea;
use crate::goals::JudgeSystems;
use crate::ship::SilenceWrecksSystems;
use crate::tick::{SimTick, TickPhase};
use crate::warp::WarpSystems;
use crate::{LastingState, SavedCheckpoint, StableIds};

/// Starts and advances scenes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SceneSystems;

pub(super) fn plugin(app: &mut App) {
    // The commands of a wrecked ship are dropped first, so that they cannot skip a look.
    let holding = (look::hold_ships, look::ignore_late_skips)
        .chain()
        // The commands that it clears must not change the warp.
        .before(WarpSystems)
        .in_set(TickPhase::Prepare)
        .after(SilenceWrecksSystems);
    // A goal that has just been judged done may be a scene's cue.
    let scenes = (
        cues::advance_scenes,
        halt::stop_machines.run_if(in_sea),
        look::follow_subject,
        look::slow_boss_fall,
    )
        .chain()
        .in_set(SceneSystems)
        .in_set(TickPhase::Judge)
        .after(JudgeSystems);
    app.add_plugins(drain::plugin)
        .init_resource::<SceneCameraHold>()
        .add_systems(SimTick, (holding, scenes));
}

/// For each scene whose cue has come, the seconds since then. They stop once the scene is over.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct SceneClocks {
    /// The seconds since each cue, by the index of its scene in the mission.
    pub(super) ages: BTreeMap<usize, f32>,
}

impl SceneClocks {
    /// The scenes that have begun, in the mission's order, each with the seconds since it began.
    fn played<'a>(&self, mission: &'a Mission) -> impl Iterator<Item = (&'a Scene, f32)> {
        let cued = self.ages.iter().map(|(index, age)| (&mission.scenes[*index], *age));
        cued.filter(|(scene, age)| *age >= scene.after)
            .map(|(scene, age)| (scene, age - scene.after))
    }

    /// Whether a scene has brought this thing yet. It is `None` if no scene brings it, so that it
    /// is there from the start.
    pub fn has_arrived(&self, mission: &Mission, list: SeaList, placed: SeaIndex) -> Option<bool> {
        let is_brought = mission.scenes.iter().any(|scene| scene.brings(list, placed));
        is_brought.then(|| self.played(mission).any(|(scene, _)| scene.brings(list, placed)))
    }

    /// The slabs in the sea of `planet` that no scene has collapsed.
    pub fn standing(&self, mission: &Mission, planet: BodyId) -> Standing {
        let has_fallen = |index| {
            let mut fallen = self.played(mission).flat_map(|(scene, _)| &scene.collapse);
            fallen.any(|it| it.id == SeaIndex { planet, index })
        };
        (0..mission.sea(planet).slabs.len()).filter(|index| !has_fallen(*index)).collect()
    }

    /// What scenes have made of a sea that would be at `level`.
    pub fn tide(&self, mission: &Mission, planet: BodyId, level: f32) -> f32 {
        self.played(mission).fold(level, |level, (scene, seconds)| match &scene.tide {
            Some(tide) if tide.planet.id == planet && seconds < tide.seconds => {
                level.lerp(tide.level, seconds / tide.seconds)
            }
            Some(tide) if tide.planet.id == planet => tide.level,
            _ => level,
        })
    }

    /// Seconds until a tide that a scene has set running has run its course.
    pub fn tide_left(&self, mission: &Mission, planet: BodyId) -> Option<f32> {
        let running = self.played(mission).filter_map(|(scene, seconds)| {
            Some(scene.tide.as_ref().filter(|it| it.planet.id == planet)?.seconds - seconds)
        });
        running.filter(|left| *left > 0.0).last()
    }

    /// Whether a scene sets the level of this sea, in place of its moons.
    pub fn holds_tide(&self, mission: &Mission, planet: BodyId) -> bool {
        self.played(mission)
            .any(|(it, _)| it.tide.as_ref().is_some_and(|it| it.planet.id == planet))
    }

    fn has_halted(&self, mission: &Mission, planet: BodyId) -> bool {
        self.played(mission).any(|(it, _)| it.halt.as_ref().is_some_and(|it| it.id == planet))
    }

    /// Marks the scenes of a skipped goal as over, without showing them.
    pub(super) fn skip(&mut self, mission: &Mission, goal: usize) {
        for (index, scene) in mission.scenes.iter().enumerate() {
            if matches!(&scene.when, Cue::Goal(it) | Cue::Done(it) if it.id == goal) {
                self.ages.insert(index, scene.length());
            }
        }
    }
}

impl LastingState for SceneClocks {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        let scenes = Scene::ids(&ids.mission.scenes);
        saved.scenes =
            self.ages.iter().map(|(scene, age)| (scenes[*scene].clone(), *age)).collect();
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        let scenes = Scene::ids(&ids.mission.scenes);
        let ages = saved.scenes.iter().map(|(id, age)| Some((id.place_in(&scenes)?, age.max(0.0))));
        Some(Self { ages: ids.collect(ages)? })
    }
}
