//! Cashing the escort in: at a sanctuary for all its worth, or at the end of a dive for half.

use crate::voyage::in_voyage;
use std::collections::BTreeMap;
use tidewell_content::SpeciesId;

use bevy::prelude::*;
use tidewell_content::{SeaIndex, SeaList};
use tidewell_math::clock::DT;

use super::{Escort, Stance};
use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Dive, Schools};
use crate::points::PointsAwarder;
use crate::tick::SimTick;
use crate::{
    BodyMotion, FlownBy, LastingState, Modifiers, OrderedQuery, Outcome, SavedCheckpoint, Session,
    Ships, SimEventKind, StableIds, Vitals, in_sea, points,
};

/// The most that settle in a tick, so that they stream in.
const SETTLED_PER_TICK: u32 = 9;
/// Seconds that a ship must stay, so that one which only passes through keeps its escort.
const STAY_SECONDS: f32 = 0.5;
/// A fish that lags settles only within this many times the sanctuary's radius.
const SETTLING_RADIUS_SCALE: f32 = 2.5;

/// Shelters fish outside a voyage, which has `trade.rs` in its place.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShelterSystems;

pub(super) fn plugin(app: &mut App) {
    // `pay_for_escorts` comes after `Recover`, so it asks for the place itself.
    app.add_systems(
        SimTick,
        shelter_fish
            .in_set(OceanSystems::ShelterFish)
            .in_set(ShelterSystems)
            .run_if(not(in_voyage)),
    )
    .add_systems(
        SimTick,
        pay_for_escorts.in_set(points::Bonus::Escort).run_if(in_sea).run_if(not(in_voyage)),
    );
}

fn shelter_fish(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut players: OrderedQuery<(&mut Escort, &mut Vitals)>,
    mut schools: ResMut<Schools>,
    mut awarder: PointsAwarder,
) -> Result {
    let Some(reef) = dive.sea().sanctuary else { return Ok(()) };
    for ship in ships.iter() {
        let (mut escort, mut vitals) = players.get_mut(ship.player)?;
        let is_in = ship.motion.position.distance(reef.at) < reef.radius
            && matches!(escort.stance, Stance::Following);
        escort.at_sanctuary = if is_in { escort.at_sanctuary + DT } else { 0.0 };
        if escort.at_sanctuary < STAY_SECONDS {
            continue;
        }
        let settled = settle(
            &mut escort,
            SETTLED_PER_TICK,
            None,
            &dive,
            &mut schools,
            &mut awarder,
            ship.motion.position,
        );
        vitals.mend(session.catalog.escort.mending * settled as f32);
    }
    Ok(())
}

/// Moves up to `most` fish of an escort into the sanctuary, and pays for them at `ship`. They are
/// of one `species`, if that is given. Returns how many there were.
pub(super) fn settle(
    escort: &mut Escort,
    most: u32,
    species: Option<SpeciesId>,
    dive: &Dive,
    schools: &mut Schools,
    awarder: &mut PointsAwarder,
    ship: Vec2,
) -> u32 {
    let Some(reef) = dive.sea().sanctuary else { return 0 };
    let (mut room_left, mut points) = (escort.exact_room(), 0);
    let reach = (reef.radius * SETTLING_RADIUS_SCALE).max(400.0);
    let settling = escort
        .train
        .take_near_where(reef.at, reach, most, |tag| species.is_none_or(|it| it.0 == tag.species));
    for fish in &settling {
        let school = &mut schools.0[fish.tag.school];
        school.sheltered.add(fish.wild());
        awarder.progress.fish.sheltered.insert(school.placed, school.sheltered.fish().len() as u32);
        points += awarder.claim_fish(school.placed, room_left as u32);
        room_left -= fish.tag.room;
    }
    if let Some(first) = settling.first() {
        awarder.events.write(SimEventKind::FishSheltered.at_rest(first.position));
        awarder.pay(points::Award::Fish, points, ship);
    }
    settling.len() as u32
}

/// When a ship climbs out or the mission is won, every escort earns half its worth and goes back to
/// the wild.
fn pay_for_escorts(
    ships: OrderedQuery<(&FlownBy, BodyMotion)>,
    mut players: OrderedQuery<(&mut Escort, &mut Modifiers)>,
    schools: Res<Schools>,
    mut awarder: PointsAwarder,
) -> Result {
    let is_leaving =
        awarder.events.iter().any(|it| it.kind == SimEventKind::ClimbBegan && it.player.is_some());
    if !is_leaving && awarder.progress.outcome != Some(Outcome::Won) {
        return Ok(());
    }
    for (FlownBy(player), ship) in &ships {
        let (mut escort, mut modifiers) = players.get_mut(*player)?;
        let train = &mut escort.train;
        let each = train.followers().iter().scan(0.0, |room, fish| {
            *room += fish.tag.room;
            Some((*room as u32, fish))
        });
        let whole: u32 = each
            .map(|(left, fish)| awarder.claim_fish(schools[fish.tag.school].placed, left))
            .sum();
        awarder.pay(points::Award::Fish, whole / 2, ship.position());
        train.shed(ship.position(), train.count(), 200.0);
        escort.recount();
        modifiers.set_traits(Vec::new(), &awarder.session.catalog);
    }
    Ok(())
}

/// The fish that a run has saved.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct SavedFish {
    /// How many of each school are in a sanctuary.
    pub sheltered: BTreeMap<SeaIndex, u32>,
    /// How many have been let out of harvesters.
    pub freed: u32,
}

impl LastingState for SavedFish {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.sheltered = ids.of_counts(SeaList::Schools, &self.sheltered);
        saved.fish_freed = self.freed;
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        let mut sheltered = ids.find_counts(SeaList::Schools, &saved.sheltered)?;
        // A voyage can shelter more than a sea has, since it brings fish of its own.
        for (school, count) in sheltered.iter_mut().filter(|_| !ids.mission.is_voyage()) {
            *count = ids.mission.sea(school.planet).schools[school.index].count.min(*count);
        }
        Some(Self { sheltered, freed: saved.fish_freed })
    }
}
