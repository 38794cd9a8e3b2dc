//! Recording a run, and playing back the best one beside the next.

use bevy::prelude::*;

use super::AfterStep;
use super::{MissionList, Playing};
use crate::content::Course;
use crate::math::rails::BodyId;
use crate::sim::*;
use crate::storage::{Career, Ghost, SavedFrame, Store};

/// Steps between poses, and the most poses: 40 minutes, which is well under the limit on a file.
const INTERVAL: u32 = 6;
const LONGEST: usize = 24_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, record.in_set(AfterStep::Ghost));
}

#[derive(Resource, Default)]
pub struct Ghosts {
    best: Ghost,
    /// The mission has changed since the best run.
    pub is_of_earlier_course: bool,
    /// This run, unless part of it was missed.
    pub(super) current: Option<Ghost>,
}

/// What a ghost's place is measured from.
#[derive(Clone, Copy, PartialEq)]
pub enum GhostFrame {
    Orbit(BodyId),
    Sea(BodyId),
}

impl Ghosts {
    /// The best run's place and heading after this many steps.
    pub fn pose(&self, steps: f32, session: &Session) -> Option<(GhostFrame, Vec2, Vec2)> {
        let along = steps / self.best.interval.max(1) as f32;
        let [from, to] = *self.best.poses.get(along as usize..)?.first_chunk()?;
        let SavedFrame { body, sea } = self.best.frames.get(from.0)?;
        let (body, _) = session.system().iter().find(|(_, it)| it.id() == *body)?;
        let share = if to.0 == from.0 { along.fract() } else { 0.0 };
        let [from, to] = [from, to].map(|(_, x, y, degrees)| {
            (IVec2::new(x, y).as_vec2(), Vec2::from_angle((degrees as f32).to_radians()))
        });
        let frame = if *sea { GhostFrame::Sea(body) } else { GhostFrame::Orbit(body) };
        Some((frame, from.0.lerp(to.0, share), from.1.lerp(to.1, share)))
    }
}

/// For the mission that is beginning: the best run on its course, or else one on an earlier course.
pub(super) fn load(world: &mut World) {
    let (mut ghosts, mut notices) = (Ghosts::default(), Vec::new());
    if let Some(id) = world.resource::<MissionList>().id(&world.resource::<Playing>().source) {
        let (course, released) =
            (&world.resource::<Session>().mission.course, Course::released(id));
        let timed =
            world.resource::<Career>().record(id).into_iter().flat_map(|it| it.best_seconds.keys());
        let mut files: Vec<_> = [course]
            .into_iter()
            .chain(timed)
            .chain([&released])
            .map(|it| Ghost::file(id, it))
            .collect();
        files.dedup();
        for file in files {
            let (best, problems) = world.resource::<Store>().load::<Ghost>(&file);
            notices.extend(problems);
            if !best.poses.is_empty() {
                ghosts.is_of_earlier_course =
                    !best.course.as_ref().unwrap_or(&released).holds_on(course);
                ghosts.best = best;
                break;
            }
        }
        let from_the_start = !world.resource::<RunStats>().partial;
        ghosts.current = from_the_start.then(|| Ghost {
            course: Some(course.clone()),
            interval: INTERVAL,
            ..default()
        });
    }
    world.insert_resource(ghosts);
    notices.iter().for_each(|notice| world.resource_mut::<super::Notices>().show(notice));
}

fn record(
    (session, stats, place, sky): (Res<Session>, Res<RunStats>, Res<Place>, Res<Sky>),
    ship: Single<(BodyMotion, &Heading), With<PrimaryShip>>,
    mut ghosts: ResMut<Ghosts>,
) {
    let due = (stats.steps / INTERVAL) as usize;
    // A run that was resumed, has had two players or has gone on too long makes no ghost.
    ghosts.current.take_if(|ghost| due > ghost.poses.len() || due > LONGEST || stats.is_pair);
    let Some(ghost) = ghosts.current.as_mut().filter(|ghost| ghost.poses.len() == due) else {
        return;
    };

    let at = ship.0.position();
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
    ghost.poses.push((index, at.x, at.y, ship.1.to_angle().to_degrees() as i32));
}
