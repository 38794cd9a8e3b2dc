//! The simulated fish of a dive.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::Dive;
use super::lure::{self, Circuit};
use super::stimuli::Stimuli;
use crate::content::{Placed, SpeciesId};
use crate::math::clock::Tick;
use crate::math::flock::{Fish, FishId, Flock, KNOTS, Lure, Surroundings};
use crate::math::route::Waters;
use crate::sim::session::Dice;
use crate::sim::{Clock, Progress, Session};

/// Fish keep this far under the mean surface, besides the swell, to stay under any ripple.
const HEADROOM: f32 = 42.0;

#[derive(Resource, Deref)]
pub struct Schools(pub(super) Vec<School>);

pub struct School {
    pub species: SpeciesId,
    /// How many it began with. Every id is below this.
    pub count: u32,
    pub(super) placed: Placed,
    pub(super) free: Flock,
    /// Those that are saved, circling in the sanctuary.
    pub(super) sheltered: Flock,
    circuit: Circuit,
}

impl School {
    /// Every fish that is not inside something.
    pub fn visible(&self) -> impl Iterator<Item = &Fish> {
        self.free.fish.iter().chain(&self.sheltered.fish)
    }
}

fn fish_waters(dive: &Dive) -> Waters<'_> {
    let mut waters = dive.waters(10.0);
    waters.area.max.y -= dive.ocean().swell + HEADROOM;
    waters
}

impl Schools {
    pub(super) fn stock(
        session: &Session,
        dive: &Dive,
        progress: &Progress,
        now: Tick,
        dice: &mut Dice,
    ) -> Self {
        let (sea, waters) = (dive.sea(), fish_waters(dive));
        let schools = sea.schools.iter().enumerate().map(|(index, plan)| {
            let placed = Placed { planet: dive.planet, index };
            let temperament = &session.catalog[plan.species.id].temperament;
            let circuit =
                Circuit::new(plan, temperament, dice.random_range(0.0..TAU), dice.random());
            let saved = progress.sheltered.get(&placed).copied().unwrap_or(0);
            let ribbon = circuit.ribbon(now.seconds(), plan.count as usize, temperament, &waters);
            let reef = sea.sanctuary.map_or(plan.home, |sanctuary| sanctuary.at);
            let ball = lure::ball(reef, saved as usize, temperament, 0.0);
            let mut hatch = |ids: std::ops::Range<u32>, lure: &Lure, fallback| {
                Flock::new(ids.map(|id| hatch(FishId(id), lure, fallback, &waters, dice)).collect())
            };
            School {
                species: plan.species.id,
                count: plan.count,
                placed,
                free: hatch(saved..plan.count, &ribbon, plan.home),
                sheltered: hatch(0..saved, &ball, reef),
                circuit,
            }
        });
        Self(schools.collect())
    }
}

/// A fish in open water near its knot, or failing that at `fallback`.
fn hatch(id: FishId, lure: &Lure, fallback: Vec2, waters: &Waters, dice: &mut Dice) -> Fish {
    let knot = lure.knots[id.0 as usize % KNOTS];
    let mut near = |centre: Vec2, radius: f32| {
        centre
            + Vec2::from_angle(dice.random_range(0.0..TAU)) * radius * dice.random::<f32>().sqrt()
    };
    let is_open =
        |at: &Vec2| waters.area.contains(*at) && waters.rock.distance(*at) > waters.clearance;
    let position = (0..8).map(|_| near(knot.position, lure.slack)).find(is_open);
    let position = position.unwrap_or_else(|| near(fallback, 5.0));
    Fish { id, position, velocity: near(knot.velocity, 10.0), ..default() }
}

pub(super) fn swim(
    session: Res<Session>,
    clock: Res<Clock>,
    dive: Res<Dive>,
    stimuli: Res<Stimuli>,
    mut schools: ResMut<Schools>,
) {
    let waters = fish_waters(&dive);
    let (rock, water, caller) = (waters.rock, waters.area, &stimuli.caller);
    for school in &mut schools.0 {
        let temperament = &session.catalog[school.species].temperament;
        let ribbon = school.circuit.ribbon(
            clock.now.seconds(),
            school.free.fish.len(),
            temperament,
            &waters,
        );
        school.free.step(
            temperament,
            &Surroundings { rock, water, home: &ribbon, caller, stimuli: &stimuli.now },
        );
        if let Some(sanctuary) = dive.sea().sanctuary {
            let ball = lure::ball(
                sanctuary.at,
                school.sheltered.fish.len(),
                temperament,
                temperament.cruise_speed,
            );
            school.sheltered.step(
                temperament,
                &Surroundings { rock, water, home: &ball, caller, stimuli: &[] },
            );
        }
    }
}
