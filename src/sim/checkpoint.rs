//! Beginning, retrying and ending a mission. A checkpoint is the little that a leg is built from.

use bevy::prelude::*;

use super::ocean::Muster;
use super::*;
use crate::content::{Mission, Site, Start, Task};
use crate::math::clock::Tick;

/// As a resource, the one that a retry returns to.
#[derive(Resource, Clone, Debug)]
pub struct Checkpoint {
    pub(super) tick: Tick,
    pub(super) arrival: Arrival,
    /// By seat. Never empty; a player who has joined since has the first's.
    pub(super) vitals: Vec<Vitals>,
    /// By seat, and only in a dive.
    pub(super) escorts: Vec<Muster>,
    pub(super) progress: Progress,
}

impl Checkpoint {
    pub(super) fn here(world: &World, arrival: Arrival) -> Self {
        Self {
            tick: world.resource::<Clock>().now,
            arrival,
            // What a pickup gives for a time is not kept.
            vitals: world.each_player().map(Vitals::lasting).collect(),
            escorts: Vec::new(),
            progress: world.resource::<Progress>().clone(),
        }
    }

    /// Goals that are reached in a dive stay reached after a retry. Pods that were lost come back, and so
    /// do pickups, since what they gave is taken back too.
    pub(super) fn bank(&mut self, progress: &Progress, escorts: Vec<Muster>) {
        self.escorts = escorts;
        let Progress { lost, taken, .. } = std::mem::take(&mut self.progress);
        self.progress = Progress { lost, taken, ..progress.clone() };
    }

    /// All the escorts as one, for a player who goes on alone.
    pub(super) fn whole_escort(&self) -> Muster {
        let mut whole = Muster::new();
        for (school, fish) in self.escorts.iter().flatten() {
            *whole.entry(*school).or_default() += fish;
        }
        whole
    }

    /// The place that its goal gives for a retry, if it is in that goal's sea.
    fn restart(&self, mission: &Mission) -> Option<Arrival> {
        let planet = match (self.arrival, &mission.start) {
            (Arrival::Plunge(planet, _), _) => planet,
            (Arrival::Start, Start::Sea { planet, .. }) => planet.id,
            _ => return None,
        };
        let goal = self.progress.goal(mission).filter(|it| it.task.dive_site() == Some(planet))?;
        Some(Arrival::Afloat(planet, goal.restart?))
    }

    /// After a breach, all that the ship could have had. Brine fills no tank, so there it is at
    /// least what the climbs and crossings up to the next fresh sea take.
    fn fuel_for_retry(&self, fuel: f32, session: &Session) -> f32 {
        let (mission, reserve) = (&session.mission, session.tuning().breach.brine_reserve);
        let climb = |planet| ocean::climb_fuel(&self.progress, session, planet);
        let (planet, spent) = match self.arrival {
            Arrival::Start => match &mission.start {
                Start::Orbit(_) if fuel == 0.0 => return mission.fuel,
                Start::Orbit(_) => return fuel,
                Start::Sea { planet, .. } => (Some(planet.id), 0.0),
            },
            Arrival::Aloft(_) => (None, -session.catalog.space.retry_fuel),
            Arrival::Plunge(planet, _) | Arrival::Afloat(planet, _) => (Some(planet), 0.0),
            Arrival::Breach(planet) if !mission.sea(planet).brine => return 1.0 - climb(planet),
            Arrival::Breach(planet) => (Some(planet), climb(planet)),
        };
        let ahead = self.progress.tasks_left(mission).filter_map(Task::dive_site);
        let mut seas: Vec<_> = planet.into_iter().chain(ahead).collect();
        seas.dedup();
        let briny = seas.into_iter().take_while(|planet| mission.sea(*planet).brine);
        let needed: f32 = briny.map(|planet| climb(planet) + reserve).sum();
        fuel.max(needed - spent).min(1.0)
    }

    #[cfg(test)]
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_start(&self) -> bool {
        self.arrival == Arrival::Start && self.progress.goals_done == 0
    }

    /// With the hull and fuel that an earlier mission left.
    pub fn carrying(self, vitals: &[Vitals]) -> Self {
        Self { vitals: vitals.iter().map(Vitals::lasting).collect(), ..self }
    }

    pub fn start(mission: &Mission) -> Self {
        let vitals = vec![Vitals::new(mission.fuel)];
        Self {
            tick: Tick(0),
            arrival: Arrival::Start,
            vitals,
            escorts: Vec::new(),
            progress: Progress::default(),
        }
    }

    /// The start, then each plunge and breach of an unharmed ship that takes the goals in order.
    pub fn all(session: &Session) -> Vec<Self> {
        let mission = &session.mission;
        let mut state = Self::start(mission);
        let mut all = vec![state.clone()];
        let mut site = match &mission.start {
            Start::Orbit(_) => None,
            Start::Sea { planet, .. } => Some(planet.id),
        };
        for (index, goal) in mission.goals.iter().enumerate() {
            let wanted =
                if goal.task.site() == Site::AnySea { site } else { goal.task.dive_site() };
            if wanted != site {
                if let Some(planet) = site {
                    let drunk = if mission.sea(planet).brine { state.vitals[0].fuel } else { 1.0 };
                    state.vitals[0].fuel =
                        drunk - ocean::climb_fuel(&state.progress, session, planet);
                    all.push(Self { arrival: Arrival::Breach(planet), ..state.clone() });
                }
                if let Some(planet) = wanted {
                    all.push(Self {
                        arrival: Arrival::Plunge(planet, Entry::GENTLE),
                        ..state.clone()
                    });
                }
                site = wanted;
            }
            state.progress.goals_done += 1;
            state.progress.skip(index, session);
        }
        all
    }
}

/// Starts a mission, in place of any other.
pub fn begin(world: &mut World, session: Session, from: Checkpoint) {
    // Only the seas that come first, since each takes megabytes.
    let mut seas: Vec<_> =
        from.progress.tasks_left(&session.mission).filter_map(Task::dive_site).collect();
    seas.dedup();
    seas.iter().take(3).for_each(|planet| session.mission.sea(*planet).prepare());
    world.insert_resource(session);
    world.insert_resource(RunStats::default());
    world.change_players(|_, advising: &mut space::Advising| *advising = default());
    world.change_players(|_, weapons: &mut combat::Weapons| *weapons = default());
    let arrival = from.arrival;
    restore(world, from, arrival);
}

/// Takes up a mission again as a retry would, and at the same cost in points.
pub fn resume(world: &mut World, session: Session, from: Checkpoint, mut stats: RunStats) {
    stats.losses.setbacks = stats
        .losses
        .setbacks
        .saturating_add(u32::from(!from.is_start() || stats.losses.hull > 0.0));
    begin(world, session, from);
    retry(world);
    world.insert_resource(stats);
}

/// A retry has some hull, and never too little fuel to go on with.
pub fn retry(world: &mut World) {
    let (mut checkpoint, session) =
        (world.resource::<Checkpoint>().clone(), world.resource::<Session>().clone());
    for seat in 0..checkpoint.vitals.len() {
        checkpoint.vitals[seat].fuel =
            checkpoint.fuel_for_retry(checkpoint.vitals[seat].fuel, &session);
    }
    let mut stats = world.resource_mut::<RunStats>();
    stats.retries = stats.retries.saturating_add(1);
    stats.losses.setbacks = stats.losses.setbacks.saturating_add(1);
    let arrival = checkpoint.restart(&session.mission).unwrap_or(checkpoint.arrival);
    restore(world, checkpoint, arrival);
    // After the arrival, which may have burned the hull again.
    let least = session.tuning().ship.retry_hull;
    world.change_players(|_, vitals: &mut Vitals| vitals.hull = vitals.hull.max(least));
}

fn restore(world: &mut World, checkpoint: Checkpoint, arrival: Arrival) {
    arrival::clear(world, |_| true);
    world.change_players(|_, weapons: &mut combat::Weapons| {
        *weapons = combat::Weapons { weapon: weapons.weapon, ..default() }
    });
    let sky = Sky::at(world.resource::<Session>().system(), checkpoint.tick.seconds());
    world.insert_resource(sky);
    world.insert_resource(Clock::at(checkpoint.tick));
    world.change_players(|seat, vitals| {
        *vitals = *checkpoint.vitals.get(seat).unwrap_or(&checkpoint.vitals[0])
    });
    world.insert_resource(checkpoint.progress.clone());
    space::build(world);
    arrival::arrive(world, arrival);
    match world.resource::<Players>().is_pair() {
        true => ocean::rejoin(world, &checkpoint.escorts),
        false => ocean::rejoin(world, &[checkpoint.whole_escort()]),
    }
    world.insert_resource(checkpoint);
    events::publish(world);
}
