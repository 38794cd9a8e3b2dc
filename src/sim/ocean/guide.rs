//! Where the current goal is, and the way to it round the rock. The HUD shows it, and the pilot
//! goes by it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Catalog, Mission, SeaIndex, Seal};
use tidewell_math::flock::Flock;
use tidewell_math::route::{Destination, Route};

use super::{Dive, Escort, Herd, Pod, Schools, THROWING_DEPTH};
use crate::combat::{Enemy, Origin, Tactics};
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{
    Clock, Controller, FlownBy, OrderedQuery, Progress, Session, TaskRules, TowedBy, Towing,
};

// Distances, in sea units.
/// Room for the ship, and for a pod behind it.
const CLEARANCE: f32 = 34.0;
const FIGHTING_DISTANCE: f32 = 400.0;
const LATCHING_DISTANCE: f32 = 90.0;
const CALLING_DISTANCE: f32 = 280.0;
/// Deep enough for a run-up to a breach.
const RESTING_DEPTH: f32 = 170.0;

/// With this many following, or all that are still wanted, it is time to make for the sanctuary.
pub const WORTH_LEADING: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, advise.in_set(OceanSystems::UpdateGuide));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuideTarget {
    Enemy(Entity),
    Pod,
    Raid,
    School,
    Sanctuary,
    Surface,
    /// With its index in its sea.
    Spot(usize),
    /// A spot that is shown only for a moment after a ping.
    Echo,
    Herd,
    /// The pod that the other ship is towing.
    Load,
    /// Where to throw the pod that is on the rope.
    Hatch,
}

/// Where a goal sends a ship.
#[derive(Clone, Copy)]
pub struct Bearing {
    pub target: GuideTarget,
    pub at: Vec2,
    /// The goal is a mouth that must be fed.
    pub baiting: bool,
}

impl Bearing {
    pub fn to(target: GuideTarget, at: Vec2) -> Self {
        Self { target, at, baiting: false }
    }
}

#[derive(Component, Default)]
pub struct Guide {
    pub goal: Option<(GuideTarget, Vec2)>,
    pub route: Route,
    /// The ship is where it needs to be.
    pub arrived: bool,
    /// The only way is dry for now. The course ends at the water's edge.
    pub awaits_tide: bool,
    /// The tide is not coming back.
    pub is_racing: bool,
    /// The goal is a mouth that must be fed.
    pub baiting: bool,
}

impl Guide {
    /// The next place to swim to in a straight line.
    pub fn next(&self, dive: &Dive, from: Vec2) -> Option<Vec2> {
        self.route.next(&dive.waters(CLEARANCE), from).filter(|_| !self.arrived)
    }
}

#[derive(SystemParam)]
struct SeaContents<'w, 's> {
    session: Res<'w, Session>,
    progress: Res<'w, Progress>,
    schools: Res<'w, Schools>,
    enemies: OrderedQuery<'w, 's, (Entity, &'static Enemy, &'static Tactics, &'static Transform)>,
    pods: OrderedQuery<'w, 's, (&'static Pod, &'static Transform), Without<TowedBy>>,
    herds: OrderedQuery<'w, 's, (&'static Herd, &'static Transform)>,
}

/// The sea as one ship finds it, for a goal to take a bearing in.
pub struct BearingFinder<'a, 'w, 's> {
    sea: &'a SeaContents<'w, 's>,
    from: Vec2,
    /// The size of the ship's escort.
    pub followers: u32,
    /// The tide.
    pub level: f32,
}

impl SeaContents<'_, '_> {
    fn prey(&self) -> impl Iterator<Item = &Flock> {
        let prey = self.schools.iter().filter(|it| self.session.catalog[it.species].is_prey());
        prey.map(|school| &school.free)
    }
}

impl BearingFinder<'_, '_, '_> {
    pub fn mission(&self) -> &Mission {
        &self.sea.session.mission
    }

    pub fn progress(&self) -> &Progress {
        &self.sea.progress
    }

    fn nearest(&self, places: impl Iterator<Item = (GuideTarget, Vec2)>) -> Option<Bearing> {
        let distance = |place: &(GuideTarget, Vec2)| place.1.distance_squared(self.from);
        places
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|(target, at)| Bearing::to(target, at))
    }

    pub fn nearest_enemy(&self, origin: Origin) -> Option<Bearing> {
        self.nearest_enemy_where(|_, enemy| enemy.origin == origin)
    }

    pub fn nearest_enemy_where(&self, wanted: impl Fn(Entity, &Enemy) -> bool) -> Option<Bearing> {
        let found = self.sea.enemies.iter().filter(|(entity, enemy, ..)| wanted(*entity, enemy));
        self.nearest(
            found.map(|(entity, .., at)| (GuideTarget::Enemy(entity), at.translation.xy())),
        )
    }

    pub fn catalog(&self) -> &Catalog {
        &self.sea.session.catalog
    }

    pub fn spot(&self, spot: SeaIndex) -> Bearing {
        Bearing::to(GuideTarget::Spot(spot.index), self.mission().spot(spot).at)
    }

    /// To whatever has a line in its calf, or else to the calf.
    pub fn herd(&self, placed: SeaIndex) -> Option<Bearing> {
        let (herd, at) = self.sea.herds.iter().find(|(it, _)| it.placed == placed)?;
        let hunter = self.nearest_enemy_where(|entity, _| herd.hunters.contains(&entity));
        hunter.or(Some(Bearing::to(GuideTarget::Herd, at.translation.xy())))
    }

    /// To an enemy, by way of a school if it has a mouth that must be fed or a seal that takes more fish.
    pub fn quarry(&self, placed: SeaIndex) -> Option<Bearing> {
        let origin = Origin::Placed(placed);
        let baiting = self.needs_bait(origin);
        let mut shut =
            self.sea.enemies.iter().filter(|(_, it, ..)| it.origin == origin && it.is_awake());
        let wanted = match shut.next().and_then(|(_, _, tactics, _)| tactics.seal) {
            Some(Seal::Surge(fish)) => fish,
            _ => WORTH_LEADING * u32::from(baiting),
        };
        let school = (self.followers < wanted).then(|| self.nearest_school(WORTH_LEADING));
        let bearing = school.flatten().or_else(|| self.nearest_enemy(origin))?;
        Some(Bearing { baiting, ..bearing })
    }

    fn needs_bait(&self, origin: Origin) -> bool {
        let mut enemies = self.sea.enemies.iter();
        enemies
            .any(|(_, it, tactics, _)| it.origin == origin && it.is_awake() && tactics.takes_bait)
    }

    /// Among those that nobody is towing.
    pub fn nearest_pod(&self, wanted: impl Fn(SeaIndex) -> bool) -> Option<Bearing> {
        let found = self.sea.pods.iter().filter(|(pod, _)| wanted(pod.placed));
        self.nearest(found.map(|(_, at)| (GuideTarget::Pod, at.translation.xy())))
    }

    /// To a fish, not to the school's middle, which may be inside a rock that it winds round.
    pub fn nearest_school(&self, least_fish: u32) -> Option<Bearing> {
        let worth_calling = self.sea.prey().filter(|it| it.fish().len() as u32 >= least_fish);
        let fish = worth_calling
            .flat_map(|flock| flock.fish().iter().step_by(32))
            .filter(|it| it.deaf <= 0.0);
        self.nearest(fish.map(|fish| (GuideTarget::School, fish.position)))
    }
}

fn advise(
    (clock, dive): (Res<Clock>, Res<Dive>),
    contents: SeaContents,
    ships: OrderedQuery<(&FlownBy, &Transform, Option<&Towing>)>,
    loads: OrderedQuery<(&Pod, &Transform), With<TowedBy>>,
    mut players: OrderedQuery<(&Controller, &Escort, &mut Guide)>,
) -> Result {
    for (flown_by, at, towing) in &ships {
        let (controller, escort, mut guide) = players.get_mut(flown_by.0)?;
        let sea = BearingFinder {
            sea: &contents,
            from: at.translation.xy(),
            followers: escort.count(),
            level: dive.level,
        };
        let surface = Some(Bearing::to(GuideTarget::Surface, sea.from.with_y(dive.level)));
        let load = towing.and_then(|it| loads.get(**it).ok()).map(|(pod, _)| pod.placed);
        let others_load = || {
            loads.iter().next().map(|(_, at)| Bearing::to(GuideTarget::Load, at.translation.xy()))
        };
        let bearing = match contents.progress.task(&contents.session.mission) {
            Some(task) if load.is_some() && task.rules().cargo() == load => {
                task.rules().laden_bearing(&sea)
            }
            _ if towing.is_some() => surface,
            None => None,
            Some(task) if task.dive_site() == Some(dive.planet) => {
                task.rules().bearing(&sea).or_else(others_load)
            }
            // The pilot goes for every medal, on its last visit. Before that, a pod may be out of reach.
            Some(_) => {
                let mut to_come = contents.progress.tasks_left(&contents.session.mission);
                let is_last_visit = to_come.all(|task| task.dive_site() != Some(dive.planet));
                sea.nearest_pod(|_| *controller == Controller::Pilot && is_last_visit).or(surface)
            }
        };
        match bearing {
            Some(bearing) => plot(&mut guide, bearing, &sea, &dive, &clock),
            None => *guide = default(),
        }
    }
    Ok(())
}

fn plot(guide: &mut Guide, bearing: Bearing, sea: &BearingFinder, dive: &Dive, clock: &Clock) {
    let (Bearing { target, at: place, baiting }, from) = (bearing, sea.from);
    let SeaContents { session, enemies, .. } = sea.sea;
    (guide.goal, guide.baiting) = (Some((target, place)), baiting);
    guide.is_racing =
        sea.progress().task(sea.mission()).is_some_and(|it| it.rules().is_race_with_tide());
    let near = |reach| Destination::Near { place, reach };
    let destination = match target {
        GuideTarget::Enemy(entity) => {
            let girth = enemies.get(entity).map_or(0.0, |it| session.catalog[it.1.kind].radius);
            near(FIGHTING_DISTANCE + (girth - 90.0).max(0.0))
        }
        GuideTarget::Pod | GuideTarget::Load | GuideTarget::Sanctuary | GuideTarget::Raid => {
            near(LATCHING_DISTANCE)
        }
        GuideTarget::School | GuideTarget::Herd => near(CALLING_DISTANCE),
        GuideTarget::Spot(_) | GuideTarget::Echo => near(CLEARANCE),
        GuideTarget::Hatch => Destination::Near {
            place: place.with_y(dive.level - THROWING_DEPTH),
            reach: LATCHING_DISTANCE,
        },
        GuideTarget::Surface => Destination::Surface { depth: RESTING_DEPTH },
    };
    let waters = dive.waters(CLEARANCE);
    guide.arrived = waters.has_arrived(from, destination);
    if !guide.arrived && guide.route.is_stale(clock.now, from, destination) {
        let now = waters.route(from, destination);
        let mut flooded = waters;
        flooded.area.max.y = dive.sea().tide;
        let later = now.is_none().then(|| flooded.route(from, destination)).flatten();
        guide.awaits_tide = later.is_some();
        let wet = later.into_iter().flatten().take_while(|at| at.y < dive.level - CLEARANCE);
        guide.route.plot(clock.now, destination, now.unwrap_or_else(|| wet.collect()));
    }
    guide.awaits_tide &= !guide.arrived;
}
