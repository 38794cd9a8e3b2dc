//! A voyage's sanctuary, which takes prized fish for a fitting and for mending.

use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Dive, Escort, Schools, Stance};
use crate::points::PointsAwarder;
use crate::tick::SimTick;
use crate::voyage::{Giver, announce, in_voyage};
use crate::{Modifiers, OrderedQuery, Ships, Vitals};
use bevy::prelude::*;
use tidewell_content::Stat;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::shelter::{ShelterSystems, settle};

/// The most that settle in a tick. They go slowly, so that a player can stop at any count.
const SETTLED_PER_TICK: u32 = 3;
/// Seconds for which a ship must rest, since these fish are its build.
const REST_SECONDS: f32 = 0.9;
/// A ship is resting below this speed, in sea units a second.
const RESTING_SPEED: f32 = 120.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        trade_fish.in_set(OceanSystems::ShelterFish).after(ShelterSystems).run_if(in_voyage),
    );
}

fn trade_fish(
    dive: Res<Dive>,
    ships: Ships,
    mut players: OrderedQuery<(&Modifiers, &mut Escort, &mut Vitals)>,
    mut schools: ResMut<Schools>,
    mut awarder: PointsAwarder,
) -> Result {
    let (planet, catalog) = (dive.planet, &*dive.session.catalog);
    let Some(reef) = dive.sea().sanctuary.filter(|_| !awarder.progress.voyage.is_spent(planet))
    else {
        return Ok(());
    };
    for ship in ships.iter() {
        let voyage = &awarder.progress.voyage;
        let spare = voyage.spare_prized_fish(players.iter().map(|(_, escort, _)| escort), catalog);
        let (modifiers, mut escort, mut vitals) = players.get_mut(ship.player)?;
        let Motion { position, velocity } = ship.motion;
        let is_resting = position.distance(reef.at) < reef.radius
            && velocity.length() < RESTING_SPEED
            && matches!(escort.stance, Stance::Following);
        escort.at_sanctuary = if is_resting { escort.at_sanctuary + DT } else { 0.0 };
        let price = voyage.can_trade(planet).then(|| voyage.price(planet, &modifiers.voyage));
        // It takes no fish that would buy nothing.
        let wanted = price.filter(|price| *price <= spare).unwrap_or(if vitals.hull < 1.0 {
            spare
        } else {
            0
        });
        let oldest =
            escort.bands().iter().map(|band| band.species).find(|it| catalog[*it].is_prized());
        if escort.at_sanctuary < REST_SECONDS || oldest.is_none() {
            continue;
        }
        let settled = settle(
            &mut escort,
            wanted.min(SETTLED_PER_TICK),
            oldest,
            &dive,
            &mut schools,
            &mut awarder,
            position,
        );
        vitals.mend(modifiers.voyage.fish_mending * settled as f32);
        let voyage = &mut awarder.progress.voyage;
        *voyage.sheltered.entry(planet).or_default() += settled;
        if price.is_some_and(|price| price <= settled) {
            voyage.traded.insert(planet);
            voyage.purchases += 1;
            voyage.queue_offer(planet, Giver::Sanctuary);
            // The player chooses before it takes any more.
            escort.at_sanctuary = -REST_SECONDS;
            awarder.events.write_batch(announce(
                &Stat::SanctuaryPrice,
                modifiers,
                catalog,
                ship.motion,
            ));
        }
    }
    Ok(())
}
