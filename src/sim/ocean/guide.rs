//! Where the current goal is, and the way to it round the rock. The HUD shows it, and the pilot
//! goes by it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Catalog, Mission, SeaIndex, Seal, Task};
use tidewell_math::flock::Flock;
use tidewell_math::route::{Destination, Route};

use super::{Dive, Escort, Herd, Pod, Schools, THROWING_DEPTH};
use crate::combat::{Enemy, Origin, Tactics};
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{
    Clock, Controller, FlownBy, OrderedQuery, Progress, Session, TaskRules, TowedBy, Towing,
};

/// The room that a route leaves for the ship, and for a pod behind it, in sea units.
const CLEARANCE: f32 = 34.0;
/// A ship has arrived at an enemy within this many sea units, or more for a large one.
const FIGHTING_DISTANCE: f32 = 400.0;
/// A ship has arrived at a pod, a hatch, a sanctuary or a raid within this many sea units.
const LATCHING_DISTANCE: f32 = 90.0;
/// A ship has arrived at a school or a herd within this many sea units.
const CALLING_DISTANCE: f32 = 280.0;
/// A route to the surface ends this many sea units down, which leaves a run-up for a breach.
const RESTING_DEPTH: f32 = 170.0;

/// With this many following, or all that are still wanted, it is time to make for the sanctuary.
pub const FISH_WORTH_SHELTERING: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, update_guides.in_set(OceanSystems::UpdateGuide));
}

/// The kind of thing that the guide is leading a ship to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum GuideTarget {
    /// This enemy.
    Enemy(Entity),
    /// A pod that nobody is towing.
    Pod,
    /// The place where a raid is fought.
    Raid,
    /// A wild school, from which to gather fish.
    School,
    /// The sanctuary, where an escort's fish are sheltered.
    Sanctuary,
    /// The surface, to bring up a pod or to leave the sea.
    Surface,
    /// The mission's spot that has this index in its sea.
    Spot(usize),
    /// A spot that is shown only for a moment after a ping.
    Echo,
    /// The calf of a herd.
    Herd,
    /// The pod that the other ship is towing.
    Load,
    /// Where to throw the pod that is on the rope.
    Hatch,
}

/// Where a goal sends a ship.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct GuideDestination {
    /// The kind of thing that is there.
    pub target: GuideTarget,
    /// Where it is, in sea units.
    pub at: Vec2,
    /// Whether the goal is a mouth that must be fed with fish.
    pub baiting: bool,
}

impl GuideDestination {
    /// Leads to `target`, which is at `at`, for a goal that needs no bait.
    pub fn to(target: GuideTarget, at: Vec2) -> Self {
        Self { target, at, baiting: false }
    }
}

/// A player's way to the current goal in a sea. The HUD shows it, and the pilot follows it.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Guide {
    /// What the ship should go to, and where that is in sea units.
    pub goal: Option<(GuideTarget, Vec2)>,
    /// The way there, round the rock.
    pub route: Route,
    /// The ship is where it needs to be.
    pub arrived: bool,
    /// The only way is dry for now. The course ends at the water's edge.
    pub awaits_tide: bool,
    /// Whether the goal is a race with a tide that is not coming back.
    pub is_racing: bool,
    /// Whether the goal is a mouth that must be fed with fish.
    pub baiting: bool,
    /// Somewhere to lead to in place of the goal, while nothing is on the rope. The pilot sets it.
    pub errand: Option<GuideDestination>,
}

impl Guide {
    /// The next place to swim to in a straight line.
    pub fn next(&self, dive: &Dive, from: Vec2) -> Option<Vec2> {
        self.route.next(&dive.waters(CLEARANCE), from).filter(|_| !self.arrived)
    }
}

/// The system parameter that reads everything in a sea which a goal may point to.
#[derive(SystemParam)]
struct SeaContents<'w, 's> {
    session: Res<'w, Session>,
    progress: Res<'w, Progress>,
    schools: Res<'w, Schools>,
    enemies: OrderedQuery<'w, 's, (Entity, &'static Enemy, &'static Tactics, &'static Transform)>,
    pods: OrderedQuery<'w, 's, (&'static Pod, &'static Transform), Without<TowedBy>>,
    herds: OrderedQuery<'w, 's, (&'static Herd, &'static Transform)>,
}

/// The sea as one ship finds it, in which a goal looks for its destination.
pub struct DestinationFinder<'a, 'w, 's> {
    sea: &'a SeaContents<'w, 's>,
    from: Vec2,
    /// How many heads the ship's escort has.
    pub followers: u32,
    /// The room that they take.
    escort_room: u32,
    /// The tide: the height of the sea without its waves, in sea units.
    pub level: f32,
}

impl SeaContents<'_, '_> {
    fn prey(&self) -> impl Iterator<Item = &Flock> {
        let prey = self.schools.iter().filter(|it| self.session.catalog[it.species].is_prey());
        prey.map(|school| &school.free)
    }
}

impl DestinationFinder<'_, '_, '_> {
    /// The mission that is being played.
    pub fn mission(&self) -> &Mission {
        &self.sea.session.mission
    }

    /// How far the players have come in the mission.
    pub fn progress(&self) -> &Progress {
        &self.sea.progress
    }

    fn nearest(
        &self,
        places: impl Iterator<Item = (GuideTarget, Vec2)>,
    ) -> Option<GuideDestination> {
        let distance = |place: &(GuideTarget, Vec2)| place.1.distance_squared(self.from);
        places
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|(target, at)| GuideDestination::to(target, at))
    }

    /// Leads to the nearest enemy that has this `origin`.
    pub fn nearest_enemy(&self, origin: Origin) -> Option<GuideDestination> {
        self.nearest_enemy_where(|_, enemy| enemy.origin == origin)
    }

    /// Leads to the nearest enemy that `wanted` accepts.
    pub fn nearest_enemy_where(
        &self,
        wanted: impl Fn(Entity, &Enemy) -> bool,
    ) -> Option<GuideDestination> {
        let found = self.sea.enemies.iter().filter(|(entity, enemy, ..)| wanted(*entity, enemy));
        self.nearest(
            found.map(|(entity, .., at)| (GuideTarget::Enemy(entity), at.translation.xy())),
        )
    }

    /// The catalog of species, enemies and tuning that the mission is played with.
    pub fn catalog(&self) -> &Catalog {
        &self.sea.session.catalog
    }

    /// Leads to one of the mission's spots.
    pub fn spot(&self, spot: SeaIndex) -> GuideDestination {
        GuideDestination::to(GuideTarget::Spot(spot.index), self.mission().spot(spot).at)
    }

    /// Leads to the nearest machine that has a line in the herd's calf, or else to the calf.
    pub fn herd(&self, placed: SeaIndex) -> Option<GuideDestination> {
        let (herd, at) = self.sea.herds.iter().find(|(it, _)| it.placed == placed)?;
        let hunter = self.nearest_enemy_where(|entity, _| herd.hunters.contains(&entity));
        hunter.or(Some(GuideDestination::to(GuideTarget::Herd, at.translation.xy())))
    }

    /// Leads to an enemy. It leads to a school first if the escort is too small to feed the
    /// enemy's mouth or to open its seal.
    pub fn quarry(&self, placed: SeaIndex) -> Option<GuideDestination> {
        let origin = Origin::Placed(placed);
        let baiting = self.needs_bait(origin);
        let mut shut =
            self.sea.enemies.iter().filter(|(_, it, ..)| it.origin == origin && it.is_awake());
        let wanted = match shut.next().and_then(|(_, _, tactics, _)| tactics.seal) {
            Some(Seal::Surge(fish)) => fish,
            _ => FISH_WORTH_SHELTERING * u32::from(baiting),
        };
        let school =
            (self.escort_room < wanted).then(|| self.nearest_school(FISH_WORTH_SHELTERING));
        let destination = school.flatten().or_else(|| self.nearest_enemy(origin))?;
        Some(GuideDestination { baiting, ..destination })
    }

    fn needs_bait(&self, origin: Origin) -> bool {
        let mut enemies = self.sea.enemies.iter();
        enemies
            .any(|(_, it, tactics, _)| it.origin == origin && it.is_awake() && tactics.takes_bait)
    }

    /// Leads to the nearest pod that `wanted` accepts, among those that nobody is towing.
    pub fn nearest_pod(&self, wanted: impl Fn(SeaIndex) -> bool) -> Option<GuideDestination> {
        let found = self.sea.pods.iter().filter(|(pod, _)| wanted(pod.placed));
        self.nearest(found.map(|(_, at)| (GuideTarget::Pod, at.translation.xy())))
    }

    /// Leads to the nearest school of prey with at least `least_fish`. It leads to a fish, not
    /// to the school's middle, which may be inside a rock that the school winds round.
    pub fn nearest_school(&self, least_fish: u32) -> Option<GuideDestination> {
        let worth_calling = self.sea.prey().filter(|it| it.fish().len() as u32 >= least_fish);
        let fish = worth_calling
            .flat_map(|flock| flock.fish().iter().step_by(32))
            .filter(|it| it.deaf <= 0.0);
        self.nearest(fish.map(|fish| (GuideTarget::School, fish.position)))
    }
}

fn update_guides(
    (clock, dive): (Res<Clock>, Res<Dive>),
    contents: SeaContents,
    ships: OrderedQuery<(&FlownBy, &Transform, Option<&Towing>)>,
    loads: OrderedQuery<(&Pod, &Transform), With<TowedBy>>,
    mut players: OrderedQuery<(&Controller, &Escort, &mut Guide)>,
) -> Result {
    for (flown_by, at, towing) in &ships {
        let (controller, escort, mut guide) = players.get_mut(flown_by.0)?;
        let finder = DestinationFinder {
            sea: &contents,
            from: at.translation.xy(),
            followers: escort.count(),
            escort_room: escort.room(),
            level: dive.level,
        };
        let surface =
            Some(GuideDestination::to(GuideTarget::Surface, finder.from.with_y(dive.level)));
        let load = towing.and_then(|it| loads.get(**it).ok()).map(|(pod, _)| pod.placed);
        let others_load = || {
            loads
                .iter()
                .next()
                .map(|(_, at)| GuideDestination::to(GuideTarget::Load, at.translation.xy()))
        };
        let destination = match contents.progress.task(&contents.session.mission) {
            Some(task) if load.is_some() && task.rules().cargo() == load => {
                task.rules().guide_destination_with_cargo(&finder)
            }
            _ if towing.is_some() => surface,
            _ if guide.errand.is_some() => guide.errand,
            None => None,
            Some(task) if task.dive_site() == Some(dive.planet) => {
                task.rules().guide_destination(&finder).or_else(others_load)
            }
            // The pilot goes for every medal, on its last visit. Before that, a pod may be out of
            // reach.
            Some(_) => {
                let mut to_come = contents.progress.tasks_left(&contents.session.mission);
                let is_last_visit = to_come.all(|task| task.dive_site() != Some(dive.planet));
                finder
                    .nearest_pod(|_| *controller == Controller::Pilot && is_last_visit)
                    .or(surface)
            }
        };
        match destination {
            Some(destination) => plot_route(&mut guide, destination, &finder, &dive, &clock),
            None => *guide = default(),
        }
    }
    Ok(())
}

/// Points `guide` at a destination, and finds a new route there if the old one is stale.
fn plot_route(
    guide: &mut Guide,
    destination: GuideDestination,
    finder: &DestinationFinder,
    dive: &Dive,
    clock: &Clock,
) {
    let (GuideDestination { target, at: place, baiting }, from) = (destination, finder.from);
    let SeaContents { session, enemies, .. } = finder.sea;
    guide.goal = Some((target, place));
    guide.baiting = baiting;
    guide.is_racing = matches!(finder.progress().task(finder.mission()), Some(Task::Outrun(_)));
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
