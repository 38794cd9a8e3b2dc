//! Where the current goal is, and the way to it round the rock. The HUD shows it, and the pilot
//! goes by it.

use bevy::prelude::*;

use super::raid::Raider;
use super::{Dive, Pod, Schools};
use crate::content::Task;
use crate::math::route::{Course, Destination};
use crate::sim::combat::Enemy;
use crate::sim::*;

// Distances, in sea units.
/// Room for the ship, and for a pod behind it.
const CLEARANCE: f32 = 34.0;
const FIGHTING_DISTANCE: f32 = 400.0;
const LATCHING_DISTANCE: f32 = 90.0;
const CALLING_DISTANCE: f32 = 170.0;
/// Deep enough for a run-up to a breach.
const RESTING_DEPTH: f32 = 170.0;
/// Fish this near the ship, if called, are following it.
const TRAIN: f32 = 520.0;
/// With this many following, or all that are still wanted, it is time to make for the sanctuary.
const WORTH_LEADING: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuideTarget {
    Enemy(Entity),
    Pod,
    Raid,
    School,
    Sanctuary,
    Surface,
}

#[derive(Resource, Default)]
pub struct Guide {
    pub goal: Option<(GuideTarget, Vec2)>,
    pub course: Course,
    /// The ship is where it needs to be.
    pub arrived: bool,
    /// The only way is dry for now. The course ends at the water's edge.
    pub awaits_tide: bool,
    /// Called fish that are near the ship.
    pub followers: u32,
    /// The goal is a mouth that must be fed.
    pub baiting: bool,
}

impl Guide {
    /// The next place to swim to in a straight line.
    pub fn next(&self, dive: &Dive, from: Vec2) -> Option<Vec2> {
        self.course.next(&dive.waters(CLEARANCE), from).filter(|_| !self.arrived)
    }
}

pub(super) fn advise(
    (session, clock, dive): (Res<Session>, Res<Clock>, Res<Dive>),
    (progress, controller): (Res<Progress>, Res<Controller>),
    schools: Res<Schools>,
    ship: Single<BodyMotion, With<Ship>>,
    enemies: Query<(Entity, &Enemy, BodyMotion, Option<&Raider>)>,
    pods: Query<(&Pod, BodyMotion)>,
    mut guide: ResMut<Guide>,
) {
    let (from, sea) = (ship.position(), dive.sea());
    let prey = || schools.iter().filter(|school| session.catalog[school.species].is_prey());
    let near_ship = prey().flat_map(|school| school.free.near(from, TRAIN));
    guide.followers = near_ship.filter(|fish| fish.called > 0.0).count() as u32;

    let nearest = |a: &(GuideTarget, Vec2), b: &(GuideTarget, Vec2)| {
        a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from))
    };
    let enemy = |wanted: &dyn Fn(&Enemy, Option<&Raider>) -> bool| {
        let found = enemies.iter().filter(|(_, enemy, _, raider)| wanted(enemy, *raider));
        found
            .map(|(entity, _, body, _)| (GuideTarget::Enemy(entity), body.position()))
            .min_by(nearest)
    };
    let surface = Some((GuideTarget::Surface, from.with_y(dive.level)));
    // A fish, not the school's middle, which may be inside a rock that it winds round.
    let school = |wanted: u32| {
        let worth_calling = prey().filter(|school| school.free.fish().len() as u32 >= wanted);
        let fish = worth_calling.flat_map(|school| school.free.fish().iter().step_by(32));
        fish.map(|fish| (GuideTarget::School, fish.position)).min_by(nearest)
    };
    let any_pod =
        || pods.iter().map(|(_, body)| (GuideTarget::Pod, body.position())).min_by(nearest);
    let chokes =
        |enemy: &Enemy| session.catalog[enemy.kind].intake.is_some_and(|it| it.chokes.is_some());
    guide.baiting = false;
    guide.goal = match progress.task(&session.mission) {
        _ if pods.iter().any(|(pod, _)| pod.towed) => surface,
        None => None,
        // The pilot goes for every medal.
        Some(task) if task.dive_site() != Some(dive.planet) => {
            any_pod().filter(|_| *controller == Controller::Pilot).or(surface)
        }
        Some(Task::Destroy(wanted)) => {
            let is_wanted = |enemy: &Enemy| enemy.placed == Some(wanted.id);
            guide.baiting = enemy(&|it, _| is_wanted(it) && it.is_awake() && chokes(it)).is_some();
            let bait =
                (guide.baiting && guide.followers < WORTH_LEADING).then(|| school(WORTH_LEADING));
            bait.flatten().or_else(|| enemy(&|enemy, _| is_wanted(enemy)))
        }
        Some(Task::Rescue(wanted)) => (pods.iter().find(|(pod, _)| pod.placed == wanted.id))
            .map(|(_, body)| (GuideTarget::Pod, body.position())),
        Some(Task::Repel(raid)) => enemy(&|_, raider| raider == Some(&Raider(raid.id.index)))
            .or(Some((GuideTarget::Raid, sea.raids[raid.id.index].at))),
        Some(Task::Shelter(_, count)) => {
            let wanted =
                count.saturating_sub(progress.sheltered_on(dive.planet)).min(WORTH_LEADING);
            let sanctuary = sea.sanctuary.filter(|_| guide.followers >= wanted);
            sanctuary
                .map(|reef| (GuideTarget::Sanctuary, reef.at))
                .or_else(|| school(wanted).or(school(1)))
        }
        Some(_) => None,
    };

    let Some((target, place)) = guide.goal else {
        *guide = Guide { followers: guide.followers, ..default() };
        return;
    };
    let near = |reach| Destination::Near { place, reach };
    let destination = match target {
        GuideTarget::Enemy(entity) => {
            let girth = enemies.get(entity).map_or(0.0, |it| session.catalog[it.1.kind].radius);
            near(FIGHTING_DISTANCE + (girth - 90.0).max(0.0))
        }
        GuideTarget::Pod | GuideTarget::Sanctuary | GuideTarget::Raid => near(LATCHING_DISTANCE),
        GuideTarget::School => near(CALLING_DISTANCE),
        GuideTarget::Surface => Destination::Surface { depth: RESTING_DEPTH },
    };
    let waters = dive.waters(CLEARANCE);
    guide.arrived = waters.has_arrived(from, destination);
    if !guide.arrived && guide.course.is_stale(clock.now, from, destination) {
        let now = waters.route(from, destination);
        let mut flooded = waters;
        flooded.area.max.y = sea.tide;
        let later = now.is_none().then(|| flooded.route(from, destination)).flatten();
        guide.awaits_tide = later.is_some();
        let wet = later.into_iter().flatten().take_while(|at| at.y < dive.level - CLEARANCE);
        guide.course.plot(clock.now, destination, now.unwrap_or_else(|| wet.collect()));
    }
    guide.awaits_tide &= !guide.arrived;
}
