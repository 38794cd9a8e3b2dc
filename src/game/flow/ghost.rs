//! Recording a run, and playing back the best one beside the next.

use bevy::prelude::*;
use tidewell_content::MissionRevision;
use tidewell_math::rails::BodyId;
use tidewell_sim::{
    BodyMotion, BodyPositions, Controller, Heading, Place, PlayerAccess, PrimaryShip, RunStats,
    Session,
};

use super::records::class_of_new_run;
use super::{AfterStep, MissionList, Playing, Saving};
use crate::storage::{Career, Ghost, RecordClass, SavedFrame, Settings, Store};

/// Steps between two recorded poses.
const STEPS_PER_POSE: u32 = 6;
/// The most poses in a ghost. That is 40 minutes, which is well under the limit on a file's size.
const MAX_POSES: usize = 24_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, record_pose.in_set(AfterStep::Ghost))
        .add_systems(Last, save_ghost.in_set(Saving::Ghost));
}

/// The ghost of the best run of this mission, and the recording of the current run.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Ghosts {
    best: Ghost,
    /// Whether the mission has changed since the best run.
    pub is_of_earlier_revision: bool,
    /// This run, unless part of it was missed.
    current: Option<Ghost>,
    /// A new best run and its file, until the end of the frame.
    unsaved: Option<(String, Ghost)>,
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
    /// Has this run saved in `file`, if all of it was recorded.
    pub(super) fn keep_current(&mut self, file: String) {
        self.unsaved = self.current.take().map(|ghost| (file, ghost));
    }

    /// The best run's frame, position and heading after this many steps. `None` once it has ended.
    pub fn pose(&self, steps: f32, session: &Session) -> Option<(GhostFrame, Vec2, Vec2)> {
        let along = steps / self.best.interval.max(1) as f32;
        let [from, to] = *self.best.poses.get(along as usize..)?.first_chunk()?;
        let [from_frame, to_frame] = [from, to].map(|(frame, ..)| frame);
        let SavedFrame { body, sea } = self.best.frames.get(from_frame)?;
        let (body, _) = session.system().iter().find(|(_, it)| it.id() == *body)?;
        let share = if to_frame == from_frame { along.fract() } else { 0.0 };
        let [(from_at, from_heading), (to_at, to_heading)] =
            [from, to].map(|(_, x, y, degrees)| {
                (IVec2::new(x, y).as_vec2(), Vec2::from_angle((degrees as f32).to_radians()))
            });
        let frame = if *sea { GhostFrame::Sea(body) } else { GhostFrame::Orbit(body) };
        Some((frame, from_at.lerp(to_at, share), from_heading.lerp(to_heading, share)))
    }
}

/// Loads the ghost for the mission that is beginning: the best run on its course, or else one on an
/// earlier course.
pub(super) fn load(world: &mut World) {
    let (mut ghosts, mut notices) = (Ghosts::default(), Vec::new());
    if let Some(id) = world.resource::<MissionList>().id(&world.resource::<Playing>().source) {
        let (course, released) =
            (&world.resource::<Session>().mission.course, MissionRevision::released(id));
        let records =
            world.resource::<Career>().record(id).into_iter().flat_map(|it| it.bests.values());
        let mut courses: Vec<_> = records.flat_map(|bests| bests.seconds.keys()).collect();
        courses.retain(|other| ![course, &released].contains(other));
        let classes = classes_to_race(world);
        let mut files: Vec<_> = ([course].into_iter().chain(courses).chain([&released]))
            .flat_map(|course| classes.iter().map(move |class| Ghost::file(id, course, class)))
            .collect();
        files.retain(|file| world.resource::<Store>().holds(file));
        for file in files {
            let (best, problems) = world.resource::<Store>().load::<Ghost>(&file);
            notices.extend(problems);
            if !best.poses.is_empty() {
                ghosts.is_of_earlier_revision =
                    !best.course.as_ref().unwrap_or(&released).holds_on(course);
                ghosts.best = best;
                break;
            }
        }
        let from_the_start = !world.resource::<RunStats>().partial;
        ghosts.current = from_the_start.then(|| Ghost {
            course: Some(course.clone()),
            interval: STEPS_PER_POSE,
            ..default()
        });
    }
    world.insert_resource(ghosts);
    notices.iter().for_each(|notice| world.resource_mut::<super::Notices>().show(notice));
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

fn save_ghost(store: Res<Store>, mut ghosts: ResMut<Ghosts>) {
    if let Some((file, ghost)) = ghosts.bypass_change_detection().unsaved.take() {
        store.update(&file, move |it: &mut Ghost| it.keep_better(&ghost));
    }
}

fn record_pose(
    (session, stats, place, sky): (Res<Session>, Res<RunStats>, Res<Place>, Res<BodyPositions>),
    ship: Single<(BodyMotion, &Heading), With<PrimaryShip>>,
    mut ghosts: ResMut<Ghosts>,
) {
    let due = (stats.steps / STEPS_PER_POSE) as usize;
    // A run that was resumed, has had two players or has gone on too long makes no ghost.
    ghosts.current.take_if(|ghost| due > ghost.poses.len() || due > MAX_POSES || stats.is_pair);
    let Some(ghost) = ghosts.current.as_mut().filter(|ghost| ghost.poses.len() == due) else {
        return;
    };

    let (motion, heading) = &*ship;
    let at = motion.position();
    let (body, at) = match *place {
        Place::Ocean(planet) => (planet, at),
        Place::Space => {
            let nearest = sky.dominant(session.system(), at);
            (nearest, at - sky[nearest].position)
        }
    };
    let frame = SavedFrame { body: session.system()[body].id(), sea: *place != Place::Space };
    let index = ghost.frames.iter().position(|it| *it == frame).unwrap_or_else(|| {
        ghost.frames.push(frame);
        ghost.frames.len() - 1
    });
    let at = at.round().as_ivec2();
    ghost.poses.push((index, at.x, at.y, heading.to_angle().to_degrees() as i32));
}
