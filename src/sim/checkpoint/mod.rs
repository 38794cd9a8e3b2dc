//! Beginning, retrying and ending a mission. A checkpoint is the little that a leg is built from.

mod fuel;
mod history;
mod rules;

use bevy::prelude::*;
pub use history::{QuickSetbacks, go_back};
pub(super) use rules::{CheckpointRule, CheckpointRules};
use tidewell_content::{GoalSite, Mission, Start, Task};
use tidewell_math::clock::Tick;

use super::ocean::{self, SchoolCounts};
use super::{
    BodyPositions, CheckpointKind, Clock, Entry, Outcome, PlayerAccess, Players, Progress,
    RunStats, Session, Vitals, arrival, combat, events, space,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QuickSetbacks>().add_plugins(fuel::plugin);
}

/// All that is needed to build a leg again. As a resource, it is the one that a retry returns to.
#[derive(Resource, Clone, Debug)]
pub struct Checkpoint {
    /// The tick at which the leg begins.
    pub(super) tick: Tick,
    /// How the leg begins.
    pub(super) arrival: CheckpointKind,
    /// Each player's hull and fuel, by seat. It is never empty. A player who has joined since is
    /// given the first player's.
    pub(super) vitals: Vec<Vitals>,
    /// The fish that follow each player, by seat. Only a checkpoint in a dive has any.
    pub(super) escorts: Vec<SchoolCounts>,
    /// What had been done in the mission.
    pub(super) progress: Progress,
    /// The checkpoints that a player can go back to, oldest first. They hold no earlier ones.
    pub(super) earlier: Vec<Checkpoint>,
}

/// Makes the present moment the checkpoint, with anything that could not be won from wound back.
pub(super) fn take(world: &mut World, arrival: CheckpointKind) {
    let checkpoint = Checkpoint {
        tick: world.resource::<Clock>().now,
        arrival,
        // What a pickup gives for a time is not kept.
        vitals: world.each_player().map(Vitals::lasting).collect(),
        escorts: Vec::new(),
        progress: world.resource::<Progress>().clone(),
        earlier: Vec::new(),
    };
    replace(world, checkpoint);
}

/// Keeps the goals that have been reached in a dive, so that they stay reached after a retry.
///
/// Pods that were lost come back, and so do pickups, since what they gave is taken back too.
pub(super) fn keep_progress(world: &mut World, escorts: Vec<SchoolCounts>) {
    let current = world.resource::<Checkpoint>();
    let progress = Progress {
        lost: current.progress.lost.clone(),
        taken: current.progress.taken.clone(),
        ..world.resource::<Progress>().clone()
    };
    let checkpoint = Checkpoint { escorts, progress, ..current.clone() };
    replace(world, checkpoint);
}

fn replace(world: &mut World, mut checkpoint: Checkpoint) {
    world.resource::<CheckpointRules>().make_winnable(&mut checkpoint, world.resource());
    history::supersede(world, checkpoint);
}

impl Checkpoint {
    /// All the escorts as one, for a player who goes on alone.
    pub(super) fn whole_escort(&self) -> SchoolCounts {
        let mut whole = SchoolCounts::new();
        for (school, fish) in self.escorts.iter().flatten() {
            *whole.entry(*school).or_default() += fish;
        }
        whole
    }

    /// A start at the place that the current goal gives for a retry, if this is in that goal's sea.
    fn restart(&self, mission: &Mission) -> Option<CheckpointKind> {
        let planet = match (self.arrival, &mission.start) {
            (CheckpointKind::Plunge(planet, _), _) => planet,
            (CheckpointKind::Start, Start::Sea { planet, .. }) => planet.id,
            _ => return None,
        };
        let goal = self.progress.goal(mission).filter(|it| it.task.dive_site() == Some(planet))?;
        Some(CheckpointKind::InSea(planet, goal.restart?))
    }

    /// What had been done in the mission when this was taken.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Whether this is the start of the mission, with no goal done.
    pub fn is_start(&self) -> bool {
        self.arrival == CheckpointKind::Start && self.progress.goals_done == 0
    }

    /// This checkpoint, with the hull and fuel that an earlier mission left.
    pub fn carrying(self, vitals: &[Vitals]) -> Self {
        Self { vitals: vitals.iter().map(Vitals::lasting).collect(), ..self }
    }

    /// The state in which a mission was won, for showing its debrief again.
    pub fn at_win(&self, progress: &Progress, vitals: &[Vitals]) -> Self {
        Self { progress: progress.clone(), earlier: Vec::new(), ..self.clone() }.carrying(vitals)
    }

    /// The checkpoint at the start of `mission`, with a whole hull and the mission's own fuel.
    pub fn start(mission: &Mission) -> Self {
        let vitals = vec![Vitals::new(mission.fuel)];
        Self {
            tick: Tick(0),
            arrival: CheckpointKind::Start,
            vitals,
            escorts: Vec::new(),
            progress: Progress::default(),
            earlier: Vec::new(),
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
                if goal.task.site() == GoalSite::AnySea { site } else { goal.task.dive_site() };
            if wanted != site {
                if let Some(planet) = site {
                    let refuelled =
                        if mission.sea(planet).brine { state.vitals[0].fuel } else { 1.0 };
                    state.vitals[0].fuel =
                        refuelled - ocean::climb_fuel(&state.progress, session, planet);
                    all.push(Self { arrival: CheckpointKind::Breach(planet), ..state.clone() });
                }
                if let Some(planet) = wanted {
                    all.push(Self {
                        arrival: CheckpointKind::Plunge(planet, Entry::GENTLE),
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
    world.change_players(|_, advice: &mut space::AdviceState| *advice = default());
    world.change_players(|_, weapons: &mut combat::Weapons| *weapons = default());
    let arrival = from.arrival;
    restore(world, from, arrival);
    world.insert_resource(QuickSetbacks::default());
}

/// Takes up a mission again as a retry would, and at the same cost in points. One that was saved as
/// it was won is won still.
pub fn resume(world: &mut World, session: Session, from: Checkpoint, mut stats: RunStats) {
    let is_won = from.progress.outcome == Some(Outcome::Won);
    let is_setback = !is_won && (!from.is_start() || stats.losses.hull > 0.0);
    stats.losses.setbacks = stats.losses.setbacks.saturating_add(is_setback.into());
    begin(world, session, from);
    if !is_won {
        retry(world);
    }
    world.insert_resource(stats);
    world.insert_resource(QuickSetbacks::starting_at(stats.steps));
}

/// Returns to the checkpoint, with some hull and never too little fuel to go on with.
pub fn retry(world: &mut World) {
    let mut checkpoint = world.resource::<Checkpoint>().clone();
    let session = world.resource::<Session>().clone();
    // A save from an earlier release may hold a checkpoint that no rule has seen.
    world.resource::<CheckpointRules>().make_winnable(&mut checkpoint, &session);
    let mut stats = world.resource_mut::<RunStats>();
    stats.retries = stats.retries.saturating_add(1);
    stats.losses.setbacks = stats.losses.setbacks.saturating_add(1);
    let steps = stats.steps;
    world.resource_mut::<QuickSetbacks>().count_retry(steps);
    let arrival = checkpoint.restart(&session.mission).unwrap_or(checkpoint.arrival);
    restore(world, checkpoint, arrival);
    // After the arrival, which may have burned the hull again.
    let least = session.tuning().ship.retry_hull;
    world.change_players(|_, vitals: &mut Vitals| vitals.hull = vitals.hull.max(least));
}

/// Rebuilds the world from `checkpoint`, and begins the leg that `arrival` describes.
fn restore(world: &mut World, checkpoint: Checkpoint, arrival: CheckpointKind) {
    arrival::clear(world, |_| true);
    world.change_players(|_, weapons: &mut combat::Weapons| {
        *weapons = combat::Weapons { weapon: weapons.weapon, ..default() }
    });
    let sky = BodyPositions::at(world.resource::<Session>().system(), checkpoint.tick.seconds());
    world.insert_resource(sky);
    world.insert_resource(Clock::at(checkpoint.tick));
    world.change_players(|seat, vitals| {
        *vitals = *checkpoint.vitals.get(seat).unwrap_or(&checkpoint.vitals[0])
    });
    world.insert_resource(checkpoint.progress.clone());
    space::build(world);
    arrival::arrive(world, arrival);
    match world.resource::<Players>().is_pair() {
        true => ocean::restore_escorts(world, &checkpoint.escorts),
        false => ocean::restore_escorts(world, &[checkpoint.whole_escort()]),
    }
    world.insert_resource(history::CheckpointReached(checkpoint.tick));
    world.insert_resource(checkpoint);
    events::publish(world);
}
