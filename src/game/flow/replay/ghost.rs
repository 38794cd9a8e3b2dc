//! A replay's track: noting it down, and flying it as a ghost beside another run.

use bevy::prelude::*;
use tidewell_content::{ExpeditionSystem, MissionRevision, MissionSource};
use tidewell_math::rails::BodyId;
use tidewell_sim::{
    BodyPositions, Controller, Flies, Heading, Place, PlayerAccess, RunStats, Session,
};

use super::mission;
use crate::flow::records::class_of_new_run;
use crate::flow::{MissionList, Notices, Playing, launch};
use crate::storage::replay::{BestBy, Pose, Replay, SavedFrame, Track};
use crate::storage::{Career, RecordClass, Settings, Store};

/// Steps between two recorded poses.
const STEPS_PER_POSE: u32 = 6;

/// The ghost that flies beside the run in play.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Ghosts {
    track: Track,
    /// Whether the mission has changed since the ghost's run.
    pub is_of_earlier_revision: bool,
    /// Whether the rules have changed since then.
    pub is_of_earlier_rules: bool,
    /// What was being played when the player chose this ghost to race. It then stays through restarts.
    chosen_for: Option<MissionSource>,
}

/// The origin that a ghost's position is measured from.
#[derive(Clone, Copy, PartialEq)]
pub enum GhostFrame {
    /// The ghost is in space, and is measured from this body's centre.
    Orbit(BodyId),
    /// The ghost is in this body's sea, and is measured in that sea's coordinates.
    Sea(BodyId),
}

impl Ghosts {
    fn of(replay: Replay, course_if_none: &MissionRevision, world: &World) -> Self {
        let course = &world.resource::<Session>().mission.course;
        Self {
            is_of_earlier_revision: !replay
                .course
                .as_ref()
                .unwrap_or(course_if_none)
                .holds_on(course),
            is_of_earlier_rules: !replay.has_rules_of(&world.resource::<MissionList>().library),
            track: replay.track,
            chosen_for: None,
        }
    }

    /// The ghost's frame, position and heading after this many steps. `None` once it has ended.
    pub fn pose(&self, steps: f32, session: &Session) -> Option<(GhostFrame, Vec2, Vec2)> {
        let along = (steps - self.track.first_step as f32) / self.track.interval.max(1) as f32;
        let [from, to] =
            *self.track.poses.get(along as usize..).filter(|_| along >= 0.0)?.first_chunk()?;
        let SavedFrame { body, sea } = self.track.frames.get(usize::try_from(from.frame).ok()?)?;
        let (body, _) = session.system().iter().find(|(_, it)| it.id() == *body)?;
        let share = if to.frame == from.frame { along.fract() } else { 0.0 };
        let position = |pose: Pose| IVec2::new(pose.x, pose.y).as_vec2();
        let heading = |pose: Pose| Vec2::from_angle((pose.degrees as f32).to_radians());
        let frame = if *sea { GhostFrame::Sea(body) } else { GhostFrame::Orbit(body) };
        Some((
            frame,
            position(from).lerp(position(to), share),
            heading(from).lerp(heading(to), share),
        ))
    }
}

/// The first system of a voyage stands for all of it.
fn whole_run(source: &MissionSource) -> MissionSource {
    match source {
        MissionSource::Expedition(system) => {
            MissionSource::Expedition(ExpeditionSystem { number: 1, ..*system })
        }
        other => other.clone(),
    }
}

/// Begins the mission of `replay`, with its ghost to race.
pub(in crate::flow) fn race(world: &mut World, replay: Replay) {
    let library = &world.resource::<MissionList>().library;
    let Some(source) = replay.run.as_ref().map(|run| mission::source_of(library, run, 1)) else {
        let notice = "That ghost does not say which mission it is of. It can only be raced from the ghosts folder.";
        return world.resource_mut::<Notices>().show(notice);
    };
    launch::start(world, source.clone());
    if world.resource::<Playing>().source == source {
        let ghost = Ghosts::of(replay, &world.resource::<Session>().mission.course, world);
        world.insert_resource(Ghosts { chosen_for: Some(source), ..ghost });
    }
}

/// Loads the ghost for the mission that is beginning: the one that the player has chosen, or the
/// fastest run on its course, or else one on an earlier course.
pub(in crate::flow) fn load_ghost(world: &mut World) {
    let source = &world.resource::<Playing>().source;
    if world.get_resource::<Ghosts>().is_some_and(|it| it.chosen_for == Some(whole_run(source))) {
        return;
    }
    let (mut ghosts, mut notices) = (Ghosts::default(), Vec::new());
    if let Some(id) = world.resource::<MissionList>().id(source) {
        let (course, released) =
            (&world.resource::<Session>().mission.course, MissionRevision::released(id));
        let records =
            world.resource::<Career>().record(id).into_iter().flat_map(|it| it.bests.values());
        let mut courses: Vec<_> = records.flat_map(|bests| bests.seconds.keys()).collect();
        courses.retain(|other| ![course, &released].contains(other));
        let classes = classes_to_race(world);
        let mut files: Vec<_> = ([course].into_iter().chain(courses).chain([&released]))
            .flat_map(|course| {
                classes.iter().map(move |class| BestBy::Time.file(id, Some(course), class))
            })
            .collect();
        files.retain(|file| world.resource::<Store>().holds(file));
        for file in files {
            let (best, problems) = world.resource::<Store>().load::<Replay>(&file);
            notices.extend(problems);
            if !best.track.poses.is_empty() {
                ghosts = Ghosts::of(best, &released, world);
                break;
            }
        }
    }
    world.insert_resource(ghosts);
    notices.iter().for_each(|notice| world.resource_mut::<Notices>().show(notice));
}

/// Whose ghost the run that is beginning would race, the most fitting first. A helped run's is
/// never shown to a player who has no help.
fn classes_to_race(world: &World) -> Vec<RecordClass> {
    let unassisted = RecordClass { is_pair: false, ..class_of_new_run(world) };
    let is_assisted = world.resource::<Settings>().assists.is_any_easier()
        || *world.primary::<Controller>() == Controller::Pilot;
    let assisted = is_assisted.then(|| RecordClass { is_assisted, ..unassisted.clone() });
    assisted.into_iter().chain([unassisted, RecordClass::default()]).collect()
}

/// Adds the first player's pose to `track`, if one is due.
pub(super) fn extend_track(track: &mut Track, world: &World) {
    let steps = world.resource::<RunStats>().steps.saturating_sub(track.first_step);
    if ((steps / STEPS_PER_POSE) as usize) < track.poses.len() {
        return;
    }
    let ship = world.entity(**world.primary::<Flies>());
    let (transform, heading) = ship.components::<(&Transform, &Heading)>();
    let (system, place) = (world.resource::<Session>().system(), *world.resource::<Place>());
    let (sky, at) = (world.resource::<BodyPositions>(), transform.translation.xy());
    let (body, at) = match place {
        Place::Ocean(planet) => (planet, at),
        Place::Space => {
            let nearest = sky.dominant(system, at);
            (nearest, at - sky[nearest].position)
        }
    };
    let frame = SavedFrame { body: system[body].id(), sea: place != Place::Space };
    let frame = track.frames.iter().position(|it| *it == frame).unwrap_or_else(|| {
        track.frames.push(frame);
        track.frames.len() - 1
    });
    let (IVec2 { x, y }, degrees) = (at.round().as_ivec2(), heading.to_angle().to_degrees() as i32);
    track.interval = STEPS_PER_POSE;
    track.poses.push(Pose { frame: frame as i32, x, y, degrees });
}
