//! Predators: they ring a school until it closes into a ball, and take turns to slash through it.

use bevy::prelude::*;
use tidewell_content::{Catalog, Hunting};
use tidewell_math::clock::DT;
use tidewell_math::flock::{KNOTS, Stimulus};

use super::school::School;
use super::{Schools, Stimuli, lure};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Escort, Stance};
use crate::tick::SimTick;
use crate::{Clock, OrderedQuery, Session, Ships, SimEventKind};

/// Prey know that they are hunted when a hunter is this near, in sea units.
const ALARM_DISTANCE: f32 = 320.0;
/// A hunter's jaws reach this many sea units.
const BITE_REACH: f32 = 34.0;

/// A bite knocks this many more fish out of an escort.
const FISH_SCATTERED_BY_BITE: u32 = 24;
/// How fast those fish fly off, in sea units a second.
const SCATTER_SPEED: f32 = 380.0;
/// A hunter turns from the school that it is chasing to a nearby escort of this many fish.
const TEMPTING_ESCORT_SIZE: u32 = 100;
/// That escort must be within this many sea units of the hunter.
const TEMPTING_DISTANCE: f32 = 550.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, (hunt_schools, hunt_escorts).chain().in_set(OceanSystems::Hunt));
}

/// The state of a school of predators, which chases and rests by turns.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct Hunt {
    /// The index of the school that it is after.
    prey: Option<usize>,
    /// Seconds until it gives up or sets out.
    left: f32,
    /// Seconds until it can eat another fish.
    digesting: f32,
}

impl Hunt {
    /// A hunt that begins after this `share` of a whole rest, so that a sea's hunters do not all
    /// set out together.
    pub fn after_resting(hunting: Option<Hunting>, share: f32) -> Self {
        Self { left: hunting.map_or(0.0, |hunting| hunting.rest * share), ..default() }
    }
}

fn nearest_prey(schools: &[School], catalog: &Catalog, from: Vec2, range: f32) -> Option<usize> {
    let prey = schools.iter().enumerate().filter(|(_, school)| catalog[school.species].is_prey());
    prey.filter_map(|(index, school)| Some((index, school.free.centre()?.distance(from))))
        .filter(|(_, distance)| *distance < range)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

fn hunt_schools(
    session: Res<Session>,
    clock: Res<Clock>,
    mut schools: ResMut<Schools>,
    mut stimuli: ResMut<Stimuli>,
    mut events: ResMut<TickEvents>,
) {
    let (schools, catalog) = (&mut schools.0, &*session.catalog);
    for index in 0..schools.len() {
        let species = &catalog[schools[index].species];
        let (Some(hunting), Some(from)) = (species.hunts, schools[index].free.centre()) else {
            continue;
        };
        let mut hunt = std::mem::take(&mut schools[index].hunt);
        hunt.left -= DT;
        hunt.digesting -= DT;
        if hunt.left <= 0.0 {
            hunt.prey = match hunt.prey {
                Some(_) => None,
                None => nearest_prey(schools, catalog, from, hunting.range),
            };
            hunt.left = if hunt.prey.is_some() { hunting.chase } else { hunting.rest };
        }

        // However many there are, a few lead the rest. So a step costs no more with a thousand.
        let leaders = schools[index].free.fish().iter().filter(|fish| fish.id.0 < KNOTS as u32);
        let leaders: Vec<_> = leaders.map(|fish| (fish.position, fish.velocity)).collect();
        stimuli.hunters.extend(leaders.iter().map(|(position, _)| Stimulus {
            centre: *position,
            radius: species.length * 0.45 + 55.0,
            push: 2300.0,
            fright: if hunt.prey.is_some() { 0.9 } else { 0.3 },
            ..default()
        }));

        schools[index].chase = hunt.prey.map(|prey| {
            let prey = &mut schools[prey];
            for (position, velocity) in &leaders {
                if prey.free.near(*position, ALARM_DISTANCE).next().is_some() {
                    prey.alarm();
                }
                let jaws = *position + velocity.normalize_or_zero() * species.length * 0.45;
                if hunt.digesting <= 0.0
                    && let Some(fish) = prey.free.take(jaws, BITE_REACH, |_| true)
                {
                    prey.eaten.push(fish.id);
                    hunt.digesting = hunting.digestion;
                    events.write(SimEventKind::FishEaten.at_rest(jaws));
                }
            }
            let ball = prey.bait_ball(&catalog[prey.species].temperament);
            lure::siege(&ball, species.length, clock.now.seconds())
        });
        schools[index].hunt = hunt;
    }
}

/// A hunter that is out for food takes it from an escort too. A torrent drives it off.
fn hunt_escorts(
    (session, clock): (Res<Session>, Res<Clock>),
    ships: Ships,
    mut players: OrderedQuery<&mut Escort>,
    mut schools: ResMut<Schools>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for index in 0..schools.len() {
        let (school, mut bitten) = (&mut schools.0[index], Vec::new());
        let species = &session.catalog[school.species];
        let (Some(hunting), Some(_), Some(from)) =
            (species.hunts, school.hunt.prey, school.free.centre())
        else {
            continue;
        };
        let Some(ship) = ships.nearest(from) else { break };
        let Escort { train, stance, .. } = players.get_mut(ship.player)?.into_inner();
        let leaders = || school.free.fish().iter().filter(|fish| fish.id.0 < KNOTS as u32);
        if let Stance::Surging(surge) = stance
            && leaders().any(|it| surge.torrent.touch(it.position, species.length / 2.0).is_some())
        {
            school.hunt = Hunt::after_resting(species.hunts, 1.0);
            continue;
        }
        for jaws in leaders()
            .map(|it| it.position + it.velocity.normalize_or_zero() * species.length * 0.45)
        {
            if school.hunt.digesting <= 0.0 && bitten.is_empty() {
                bitten = train.take_near(jaws, BITE_REACH, 1);
                if !bitten.is_empty() {
                    train.shed(jaws, FISH_SCATTERED_BY_BITE, SCATTER_SPEED);
                    events.write(SimEventKind::FishEaten.at_rest(jaws));
                }
            }
        }
        if train.count() >= TEMPTING_ESCORT_SIZE
            && ship.motion.position.distance(from) < TEMPTING_DISTANCE
        {
            let ring = lure::ball(ship.motion.position, train.count() as usize, &default());
            school.chase = Some(lure::siege(&ring, species.length, clock.now.seconds()));
        }
        for fish in bitten {
            schools.0[index].hunt.digesting = hunting.digestion;
            schools.0[fish.tag.school].eaten.push(fish.id);
        }
    }
    Ok(())
}
