//! A checkpoint as it is kept between runs. It names planets, and is checked against the mission
//! when it is read, since either may have changed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::*;
use crate::content::{Mission, Sea, SeaIndex};
use crate::math::clock::Tick;
use crate::math::rails::BodyId;

/// No mission lasts a month of game time.
const LATEST_TICK: u32 = 60 * 60 * 60 * 24 * 30;

/// A planet, and a place in one of its sea's lists.
type Thing = (String, usize);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedCheckpoint {
    tick: u32,
    /// The planet that was plunged into or breached from. Neither means the start.
    plunge: Option<String>,
    breach: Option<String>,
    entry_speed: f32,
    entry_angle: f32,
    fuel: f32,
    hull: f32,
    goals_done: usize,
    destroyed: Vec<Thing>,
    rescued: Vec<Thing>,
    lost: Vec<Thing>,
    repelled: Vec<Thing>,
    sheltered: Vec<(Thing, u32)>,
    fish_freed: u32,
    fuel_burned: f32,
    stats: RunStats,
}

impl SavedCheckpoint {
    pub fn new(checkpoint: &Checkpoint, stats: RunStats, mission: &Mission) -> Self {
        let Checkpoint { tick, arrival, vitals, progress } = checkpoint;
        let name = |planet: BodyId| mission.system[planet].name.clone();
        let thing = |placed: &SeaIndex| (name(placed.planet), placed.index);
        let things = |placed: &BTreeSet<SeaIndex>| placed.iter().map(thing).collect();
        let (plunge, breach, entry) = match *arrival {
            Arrival::Start => (None, None, Entry::GENTLE),
            Arrival::Plunge(planet, entry) => (Some(name(planet)), None, entry),
            Arrival::Breach(planet) => (None, Some(name(planet)), Entry::GENTLE),
        };
        Self {
            tick: tick.0,
            plunge,
            breach,
            entry_speed: entry.speed,
            entry_angle: entry.angle,
            fuel: vitals.fuel,
            hull: vitals.hull,
            goals_done: progress.goals_done,
            destroyed: things(&progress.destroyed),
            rescued: things(&progress.rescued),
            lost: things(&progress.lost),
            repelled: things(&progress.repelled),
            sheltered: progress.sheltered.iter().map(|(it, count)| (thing(it), *count)).collect(),
            fish_freed: progress.fish_freed,
            fuel_burned: progress.fuel_burned,
            stats,
        }
    }

    pub fn is_start(&self) -> bool {
        self.plunge.is_none() && self.breach.is_none() && self.goals_done == 0
    }

    /// `None` if it does not fit `mission`.
    pub fn restore(&self, mission: &Mission) -> Option<(Checkpoint, RunStats)> {
        let planet = |name: &String| {
            let mut seas = mission.system.iter().filter(|(_, body)| body.sea.is_some());
            seas.find(|(_, body)| body.name == *name).map(|(id, _)| id)
        };
        let place = |(name, index): &Thing, count: fn(&Sea) -> usize| {
            let planet = planet(name)?;
            (*index < count(mission.sea(planet))).then_some(SeaIndex { planet, index: *index })
        };
        let places = |things: &[Thing], count| -> Option<BTreeSet<SeaIndex>> {
            things.iter().map(|thing| place(thing, count)).collect()
        };
        let sheltered = self.sheltered.iter().map(|(thing, count)| {
            let school = place(thing, |sea| sea.schools.len())?;
            Some((school, mission.sea(school.planet).schools[school.index].count.min(*count)))
        });
        let progress = Progress {
            goals_done: self.goals_done,
            destroyed: places(&self.destroyed, |sea| sea.enemies.len())?,
            rescued: places(&self.rescued, |sea| sea.pods.len())?,
            lost: places(&self.lost, |sea| sea.pods.len())?,
            repelled: places(&self.repelled, |sea| sea.raids.len())?,
            sheltered: sheltered.collect::<Option<_>>()?,
            fish_freed: self.fish_freed,
            fuel_burned: self.fuel_burned,
            ..Progress::default()
        };
        let entry = Entry { speed: self.entry_speed, angle: self.entry_angle };
        let arrival = match (&self.plunge, &self.breach) {
            (Some(name), _) => Arrival::Plunge(planet(name)?, entry),
            (_, Some(name)) => Arrival::Breach(planet(name)?),
            _ => Arrival::Start,
        };
        let sound =
            [self.fuel, self.hull, entry.angle / 91.0].iter().all(|it| (0.0..=1.0).contains(it))
                && [entry.speed, self.fuel_burned].iter().all(|it| (0.0..1e6).contains(it))
                && self.tick <= LATEST_TICK
                && self.goals_done < mission.goals.len();
        let vitals = Vitals { hull: self.hull, ..Vitals::new(self.fuel) };
        sound.then_some((
            Checkpoint { tick: Tick(self.tick), arrival, vitals, progress },
            self.stats,
        ))
    }
}
