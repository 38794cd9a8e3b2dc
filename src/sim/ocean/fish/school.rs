//! The schools of a dive: stocking them, and moving them on by a tick.

use crate::voyage::stocked_heads;
use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use tidewell_content::{SeaIndex, SpeciesId};
use tidewell_math::clock::{DT, Tick};
use tidewell_math::ease::smoothstep;
use tidewell_math::flock::{Fish, FishId, Flock, KNOTS, Lure, Surroundings, Temperament};
use tidewell_math::route::Waters;
use tidewell_math::train::{FishTag, Follower};
use tidewell_math::workers::Workers;

use super::hunt::Hunt;
use super::lure::{self, HomeLoop};
use super::stimuli::Stimuli;
use crate::ocean::Dive;
use crate::ocean::schedule::OceanSystems;
use crate::session::SimRng;
use crate::tick::SimTick;
use crate::{Clock, Progress, Session};

/// Fish keep this far under the mean surface, besides the swell, to stay under any ripple.
const HEADROOM: f32 = 42.0;
/// Seconds for which a school stays closed after a threat.
const ALARM_SECONDS: f32 = 4.0;
/// Seconds that a school takes to close into a bait ball.
const CLOSING_SECONDS: f32 = 1.5;
/// Seconds that a bait ball takes to open out again.
const OPENING_SECONDS: f32 = 4.0;
/// Fish in a bait ball keep this share of their usual spacing.
const BALL_SPACING_SHARE: f32 = 0.75;
/// With fewer fish than this in the sea, waking a thread takes longer than steering them.
const MIN_FISH_FOR_THREADS: u32 = 24_000;
/// A calm school replaces one eaten fish in this many ticks.
const TICKS_PER_REPLACEMENT: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (replace_eaten_fish, move_schools).chain().in_set(OceanSystems::MoveSchools),
    );
}

/// The worker threads that share the work on the fish of a large sea.
#[derive(Resource)]
pub struct FishThreads(pub Workers);

impl FishThreads {
    /// The workers to use: all of them if the sea has at least `least` fish, or else this thread
    /// alone.
    pub fn for_sea(&self, schools: &Schools, least: u32) -> &Workers {
        if schools.population() < least { &Workers::ALONE } else { &self.0 }
    }
}

/// Every school of the current sea, in the mission's order. It exists only during a dive.
#[derive(Resource, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Schools(pub Vec<School>);

/// The fish of one school, apart from those that are in an escort or a machine.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct School {
    /// The species of all its fish.
    pub species: SpeciesId,
    /// How many it began with. Every id is below this.
    pub count: u32,
    /// The fish that predators have eaten, and that have not yet been replaced.
    pub eaten: Vec<FishId>,
    /// The fish that are still shut in the sea's secret.
    pub shut_in: Vec<FishId>,
    /// The fish that are swimming wild.
    pub free: Flock,
    /// The fish that are saved, and circle in the sanctuary.
    pub sheltered: Flock,
    pub(crate) placed: SeaIndex,
    /// What an escort knows each of its fish as.
    pub(crate) tag: FishTag,
    pub(super) hunt: Hunt,
    /// What a hunter follows in place of its circuit.
    pub(super) chase: Option<Lure>,
    circuit: HomeLoop,

    /// Seconds for which it still feels under attack.
    alarmed: f32,
    /// How far it has closed into a bait ball, from 0 to 1.
    closed: f32,
    /// The centre of its bait ball, in sea units.
    refuge: Vec2,
}

impl School {
    /// Every fish that is wild or sheltered.
    pub fn visible(&self) -> impl Iterator<Item = &Fish> {
        self.free.fish().iter().chain(self.sheltered.fish())
    }

    /// The middle and the radius of its bait ball, and how far it has closed into that, from 0 to
    /// 1.
    pub fn huddle(&self, temperament: &Temperament) -> (Vec2, f32, f32) {
        (self.refuge, self.bait_ball(temperament).slack, smoothstep(0.0, 1.0, self.closed))
    }

    /// The radius of the ball of those that are sheltered.
    pub fn sheltered_radius(&self, temperament: &Temperament) -> f32 {
        lure::ball(Vec2::ZERO, self.sheltered.fish().len(), temperament).slack
    }

    /// Makes the school feel under attack for the next `ALARM_SECONDS`.
    pub(super) fn alarm(&mut self) {
        self.alarmed = ALARM_SECONDS;
    }

    /// Returns the lure that packs the school's free fish into a tight, swirling ball at its
    /// refuge.
    pub(super) fn bait_ball(&self, temperament: &Temperament) -> Lure {
        let ball = lure::ball(self.refuge, self.free.fish().len(), temperament);
        // Drawn in from the very middle, it is a solid ball and not a ring.
        Lure { slack: ball.slack * 0.9, swirl: ball.swirl * 1.15, ease: -0.15, zeal: 0.9, ..ball }
    }

    /// The line that it follows this tick, and its temperament as danger has changed it.
    fn update_lure(
        &mut self,
        calm: &Temperament,
        waters: &Waters,
        now: Tick,
    ) -> (Lure, Temperament) {
        self.alarmed -= DT;
        let change = if self.alarmed > 0.0 { DT / CLOSING_SECONDS } else { -DT / OPENING_SECONDS };
        self.closed = (self.closed + change).clamp(0.0, 1.0);
        let ball = self.bait_ball(calm);
        let middle = self.free.centre().filter(|_| self.closed == 0.0).unwrap_or(self.refuge);
        self.refuge = lure::in_open_water(middle, ball.slack * 1.5, waters);

        let ribbon = || self.circuit.ribbon(now.seconds(), self.free.fish().len(), calm, waters);
        let closed = smoothstep(0.0, 1.0, self.closed);
        let huddled = Temperament {
            spacing: calm.spacing * 1.0.lerp(BALL_SPACING_SHARE, closed),
            // Neither bolting nor clumping, it wheels as one.
            burst_speed: calm.burst_speed.lerp(ball.swirl * 1.4, closed),
            cohesion: calm.cohesion * (1.0 - closed),
            ..*calm
        };
        (self.chase.unwrap_or_else(|| ribbon().toward(&ball, closed)), huddled)
    }
}

fn fish_waters(dive: &Dive) -> Waters<'_> {
    let mut waters = dive.waters(10.0);
    waters.area.max.y -= dive.ocean().swell + HEADROOM;
    waters
}

impl Schools {
    /// How many fish there were at first.
    pub fn population(&self) -> u32 {
        self.iter().map(|school| school.count).sum()
    }

    /// Gives fish back to their schools, frightened, and deaf to pings for so many seconds.
    pub(crate) fn release(&mut self, fish: impl Iterator<Item = Follower>, deaf: f32) {
        fish.for_each(|it| self.0[it.tag.school].free.add(Fish { fear: 1.0, deaf, ..it.wild() }));
    }

    /// Puts each fish where it was in `earlier`, which is the same sea before an edit, unless that is
    /// now rock. Fish that are new come out at `spout`, if there is one.
    pub(crate) fn swim_on_from(&mut self, earlier: &Self, dive: &Dive, spout: Option<Vec2>) {
        let (waters, mut unmatched) = (fish_waters(dive), earlier.iter());
        for school in &mut self.0 {
            // An edit keeps the schools in their order, though it may add or remove some.
            let skipped = unmatched.clone().position(|it| it.species == school.species);
            let mut fish_before = vec![None; school.count as usize];
            if let Some(before) = skipped.and_then(|count| unmatched.nth(count)) {
                school.circuit.keep_pace_with(&before.circuit);
                for fish in before.free.fish().iter().filter(|fish| fish.id.0 < school.count) {
                    fish_before[fish.id.0 as usize] = Some(*fish);
                }
            }
            let carried = school.free.fish().iter().map(|fresh| {
                let poured = spout.map(|at| Fish { position: at + fresh.velocity * 0.2, ..*fresh });
                let fish = fish_before[fresh.id.0 as usize].or(poured);
                fish.filter(|it| waters.rock.distance(it.position) > 0.0).unwrap_or(*fresh)
            });
            school.free = Flock::new(carried.collect());
        }
    }

    pub(in crate::ocean) fn stock(
        session: &Session,
        dive: &Dive,
        progress: &Progress,
        now: Tick,
        rng: &mut SimRng,
    ) -> Self {
        let (sea, waters) = (dive.sea(), fish_waters(dive));
        let schools = sea.schools.iter().enumerate().map(|(index, plan)| {
            let placed = SeaIndex { planet: dive.planet, index };
            let species = &session.catalog[plan.species.id];
            let temperament = &species.temperament;
            let circuit =
                HomeLoop::new(plan, temperament, rng.random_range(0.0..TAU), rng.random());
            let hunt = Hunt::after_resting(species.hunts, rng.random_range(0.1..0.5));
            let count = stocked_heads(session, &progress.voyage, dive.planet, index);
            let saved = progress
                .fish
                .sheltered
                .get(&placed)
                .filter(|_| !progress.voyage.is_spent(dive.planet));
            let saved = saved.map_or(0, |saved| count.min(*saved));
            let ribbon = circuit.ribbon(now.seconds(), count as usize, temperament, &waters);
            let reef = sea.sanctuary.map_or(plan.home, |sanctuary| sanctuary.at);
            let ball = lure::ball(reef, saved as usize, temperament);
            let mut hatch = |ids: std::ops::Range<u32>, lure: &Lure, fallback| {
                Flock::new(ids.map(|id| hatch(FishId(id), lure, fallback, &waters, rng)).collect())
            };
            let is_shut_in = sea.hides(index) && !progress.secrets.contains(&dive.planet);
            let first_shut_in = if is_shut_in { saved } else { count };
            School {
                species: plan.species.id,
                count,
                eaten: Vec::new(),
                shut_in: (first_shut_in..count).map(FishId).collect(),
                tag: FishTag { school: index, species: plan.species.id.0, room: species.room },
                free: hatch(saved..first_shut_in, &ribbon, plan.home),
                sheltered: hatch(0..saved, &ball, reef),
                placed,
                hunt,
                chase: None,
                circuit,

                alarmed: 0.0,
                closed: 0.0,
                refuge: plan.home,
            }
        });
        Self(schools.collect())
    }
}

/// A fish in open water near its knot, or failing that at `fallback`.
fn hatch(id: FishId, lure: &Lure, fallback: Vec2, waters: &Waters, rng: &mut SimRng) -> Fish {
    let knot = lure.knots[id.0 as usize % KNOTS];
    let mut near = |centre: Vec2, radius: f32| {
        centre + Vec2::from_angle(rng.random_range(0.0..TAU)) * radius * rng.random::<f32>().sqrt()
    };
    let is_open =
        |at: &Vec2| waters.area.contains(*at) && waters.rock.distance(*at) > waters.clearance;
    let position = (0..8).map(|_| near(knot.position, lure.slack)).find(is_open);
    let position = position.unwrap_or_else(|| near(fallback, 5.0));
    Fish { id, position, velocity: near(knot.velocity, 10.0), ..default() }
}

/// Hunters never empty a sea, so no goal is stranded by a long wait.
fn replace_eaten_fish(clock: Res<Clock>, mut schools: ResMut<Schools>) {
    if !clock.now.0.is_multiple_of(TICKS_PER_REPLACEMENT) {
        return;
    }
    for school in schools.0.iter_mut().filter(|school| school.alarmed <= 0.0) {
        if let Some(id) = school.eaten.pop() {
            // It appears among the others, where nobody sees it come.
            let alone = Fish { position: school.refuge, ..default() };
            let beside = school.free.fish().first().copied().unwrap_or(alone);
            school.free.add(Fish { id, position: beside.position + Vec2::ONE, ..beside });
        }
    }
}

/// Steers and moves every wild or sheltered fish by one tick.
pub(crate) fn move_schools(
    session: Res<Session>,
    clock: Res<Clock>,
    dive: Res<Dive>,
    stimuli: Res<Stimuli>,
    threads: Res<FishThreads>,
    mut schools: ResMut<Schools>,
) {
    let (sea, waters) = (dive.sea(), fish_waters(&dive));
    let for_prey = [&stimuli.now[..], &stimuli.hunters].concat();
    let (workers, population) =
        (threads.for_sea(&schools, MIN_FISH_FOR_THREADS), schools.population());
    workers.each(schools.0.iter_mut(), |school| {
        let workers = workers.within(school.count, population);
        let species = &session.catalog[school.species];
        let shaken = |at: &Vec2| school.free.near(*at, lure::SHAKEN).next().is_some();
        if species.is_prey() && stimuli.shocks.iter().any(shaken) {
            school.alarm();
        }

        let (home, temperament) = school.update_lure(&species.temperament, &waters, clock.now);
        let around = Surroundings {
            rock: waters.rock,
            water: waters.area,
            home: &home,

            stimuli: if species.hunts.is_some() { &stimuli.now } else { &for_prey },
            currents: &sea.currents,
        };
        school.free.step(&temperament, &around, workers);

        if let Some(reef) = sea.sanctuary {
            let home = &lure::ball(reef.at, school.sheltered.fish().len(), &species.temperament);
            let at_peace = Surroundings { home, stimuli: &stimuli.hulls, ..around };
            school.sheltered.step(&species.temperament, &at_peace, workers);
        }
    });
}
