//! A checkpoint is the little that a leg is built from.

use crate::voyage::school_counts;
use bevy::prelude::*;
use tidewell_content::{FleetStop, GoalSite, Mission, Start};
use tidewell_math::clock::Tick;

use super::{Progress, SavedCheckpoint};
use crate::ocean::{self, SchoolCounts};
use crate::{BodyPositions, CheckpointKind, Entry, RunStats, Session, Vitals};

/// All that is needed to build a leg again. As a resource, it is the one that a retry returns to.
#[derive(Resource, Clone, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Checkpoint {
    /// The tick at which the leg begins.
    pub(crate) tick: Tick,
    /// How the leg begins.
    pub(crate) arrival: CheckpointKind,
    /// Each player's hull and fuel, by seat. It is never empty. A player who has joined since is
    /// given the first player's.
    pub(crate) vitals: Vec<Vitals>,
    /// The fish that follow each player, by seat. Only a checkpoint in a sea has any.
    pub(crate) escorts: Vec<SchoolCounts>,
    /// What had been done in the mission.
    pub(crate) progress: Progress,
    /// The checkpoints that a player can go back to, oldest first. They hold no earlier ones.
    pub(crate) earlier: Vec<Checkpoint>,
}

impl Checkpoint {
    /// This checkpoint, with its progress as a save would give it back. Play goes on from that, so
    /// that it is the same after a save or a replay has held the checkpoint.
    pub(crate) fn through_save(mut self, session: &Session) -> Self {
        let earlier = std::mem::take(&mut self.earlier);
        let saved = SavedCheckpoint::new(&self, RunStats::default(), session);
        if let Some((restored, _)) = saved.restore(session) {
            self.progress = Progress { detour: self.progress.detour, ..restored.progress };
        }
        Self { earlier, ..self }
    }

    /// All the escorts as one, for a player who goes on alone.
    pub(crate) fn whole_escort(&self) -> SchoolCounts {
        let mut whole = SchoolCounts::new();
        for (school, fish) in self.escorts.iter().flatten() {
            *whole.entry(*school).or_default() += fish;
        }
        whole
    }

    /// A start at the place that the current goal gives for a retry, if this is in that goal's sea.
    pub(crate) fn restart(&self, mission: &Mission) -> Option<CheckpointKind> {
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

    /// This checkpoint, with the fittings, the school and the points that a voyage had at the end of
    /// its `earlier` system.
    pub fn with_cargo(mut self, earlier: &Progress) -> Self {
        let here = std::mem::take(&mut self.progress.voyage.route);
        self.progress.voyage = earlier.voyage.carried_on();
        self.progress.voyage.route.extend(here);
        self.progress.fittings.clone_from(&earlier.fittings);
        self.progress.ledger.earned.clone_from(&earlier.ledger.earned);
        self
    }

    /// This checkpoint, with the first `count` worlds of a voyage saved and left behind. The fleet's
    /// clock is where it would be after them.
    pub fn with_worlds_saved(mut self, count: usize, mission: &Mission) -> Self {
        let voyage = &mut self.progress.voyage;
        for stop in mission.fleet.iter().take(count.min(mission.fleet.len().saturating_sub(1))) {
            voyage.saved.insert(stop.planet.id);
            voyage.left.insert(stop.planet.id);
            voyage.delay = mission.fleet[0].at - mission.fleet[voyage.saved.len()].at;
        }
        self
    }

    /// The checkpoints that a player can go back to from this one, oldest first.
    pub fn earlier(&self) -> &[Self] {
        &self.earlier
    }

    /// The tick at which its leg begins.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The most hull that any player has, from 0 to 1.
    pub(crate) fn soundest_hull(&self) -> f32 {
        self.vitals.iter().map(|vitals| vitals.hull).fold(0.0, f32::max)
    }

    /// The escort of each of so many `players`, by seat.
    pub(crate) fn escorts_for(&self, players: usize, mission: &Mission) -> Vec<SchoolCounts> {
        let mut whole = self.whole_escort();
        if players == 1 {
            vec![whole]
        } else if mission.is_voyage() && self.escorts.len() < players {
            // One ship has no room for the school that two have carried.
            whole.values_mut().for_each(|heads| *heads /= players as u32);
            vec![whole; players]
        } else {
            self.escorts.clone()
        }
    }

    /// Lets the fish of a voyage's tank out, if this is a plunge that has no escort yet.
    pub(crate) fn release_tank(&mut self, mission: &Mission) {
        if let CheckpointKind::Plunge(planet, _) = self.arrival
            && self.escorts.is_empty()
        {
            self.escorts.push(school_counts(mission, &self.progress.voyage, planet));
        }
    }

    /// The state in which a mission was won, for showing its debrief again.
    pub fn at_win(&self, progress: &Progress, vitals: &[Vitals]) -> Self {
        Self { progress: progress.clone(), earlier: Vec::new(), ..self.clone() }.carrying(vitals)
    }

    /// The checkpoint at the start of `mission`, with a whole hull and the mission's own fuel.
    pub fn start(mission: &Mission) -> Self {
        let vitals = vec![Vitals::new(mission.fuel)];
        let mut progress = Progress { fittings: mission.fittings.clone(), ..Progress::default() };
        if mission.is_voyage() {
            progress.voyage.enter(mission);
        }
        Self {
            tick: Tick(0),
            arrival: CheckpointKind::Start,
            vitals,
            escorts: Vec::new(),
            progress,
            earlier: Vec::new(),
        }
    }

    /// A checkpoint that begins as `arrival` says at this `tick`. In a sea, the goals that come before
    /// the first dive there count as done.
    pub fn anywhere(session: &Session, arrival: CheckpointKind, tick: Tick) -> Self {
        let mission = &session.mission;
        let dives_there = |it: &Self| match (it.arrival, &mission.start, arrival) {
            (CheckpointKind::Plunge(planet, _), _, CheckpointKind::InSea(wanted, _)) => {
                planet == wanted
            }
            (
                CheckpointKind::Start,
                Start::Sea { planet, .. },
                CheckpointKind::InSea(wanted, _),
            ) => planet.id == wanted,
            _ => false,
        };
        let before = Self::all(session).into_iter().find(dives_there);
        Self { tick, arrival, ..before.unwrap_or_else(|| Self::start(mission)) }
    }

    /// The start, then each plunge and breach of an unharmed ship that takes the goals in order.
    /// A voyage has the start, and then a plunge into each world in the fleet's order.
    pub fn all(session: &Session) -> Vec<Self> {
        let mission = &session.mission;
        let mut state = Self::start(mission);
        let mut all = vec![state.clone()];
        if mission.is_voyage() {
            let sky = BodyPositions::at(&mission.system, 0.0);
            let plunge = |stop: &FleetStop| {
                let (planet, mut dive) = (stop.planet.id, state.clone());
                dive.progress.voyage.note_plunge(mission, planet, sky[planet].position);
                Self { arrival: CheckpointKind::Plunge(planet, Entry::GENTLE), ..dive }
            };
            all.extend(mission.fleet.iter().map(plunge));
            return all;
        }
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
