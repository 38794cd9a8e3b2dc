//! Offers of fittings: earning one, what it holds, and taking one of them.

use super::{Voyage, VoyageSystems};
use crate::core::player::PlayerAccess;
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{Modifiers, Place, Progress, Session, SimEvent, SimEventKind, Vitals};
use bevy::app::App;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::{Catalog, FittingId, Price, Rarity, Stat};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

/// Seconds from earning an offer until it opens, so that the moment that earned it is seen.
const OPENING_SECONDS: f32 = 1.1;
/// The same for a flagship, which takes longer to sink.
const FLAGSHIP_OPENING_SECONDS: f32 = 3.0;
/// Seconds after a choice for which the ships are safe, since the players have looked away.
const GRACE_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, (earn_offers, run_down_wait).chain().in_set(VoyageSystems::Offer));
}

/// A choice of fittings that has been earned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Offer {
    /// The world on which it was earned.
    pub planet: BodyId,
    /// Who makes it.
    pub giver: Giver,
    /// Seconds until it opens.
    pub(super) wait: f32,
}

/// Who makes an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[serde(rename_all = "lowercase")]
pub enum Giver {
    /// The first crew that is rescued from a world.
    Crew,
    /// Any later crew.
    #[serde(rename = "second-crew")]
    SecondCrew,
    /// A sanctuary, for fish.
    Sanctuary,
    /// The cache that a sea hides.
    Cache,
    /// The wreck of a flagship.
    Flagship,
}

impl Offer {
    /// The offer that the first crew of `planet` would make.
    pub fn of_crew(planet: BodyId) -> Self {
        Self { planet, giver: Giver::Crew, wait: 0.0 }
    }

    /// The fittings that it holds, for a ship that has the `owned` ones. They follow from the seed,
    /// so a retry changes none.
    pub fn fittings(self, session: &Session, owned: &[FittingId]) -> Vec<FittingId> {
        let danger = session.mission.stop_at(self.planet).map_or(1, |stop| stop.danger);
        let promised = match self.giver {
            Giver::Crew | Giver::Flagship => Rarity::for_danger(danger),
            Giver::SecondCrew | Giver::Sanctuary | Giver::Cache => Rarity::Uncommon,
        };
        let giver = format!("{} {:?}", session.system()[self.planet].id(), self.giver);
        let mut fittings = session.catalog.offer(session.seed, &giver, promised, owned);
        fittings.truncate(session.catalog.voyage.choices as usize);
        fittings
    }
}

impl Voyage {
    /// The offer that must be answered now, if any. No tick runs while there is one.
    pub fn open_offer(&self) -> Option<Offer> {
        self.offers.first().copied().filter(|offer| offer.wait <= 0.0)
    }

    pub(crate) fn queue_offer(&mut self, planet: BodyId, giver: Giver) {
        let wait =
            if giver == Giver::Flagship { FLAGSHIP_OPENING_SECONDS } else { OPENING_SECONDS };
        self.offers.push(Offer { planet, giver, wait });
    }
}

/// Whether the players can pay `price`. Paying never wrecks a ship.
pub fn can_afford(price: Price, hull: f32, prized_fish: u32) -> bool {
    match price {
        Price::Hull(share) => hull > share,
        Price::Fish(heads) => prized_fish >= heads,
        Price::Seconds(_) => true,
    }
}

fn earn_offers(place: Res<Place>, events: Res<TickEvents>, mut progress: ResMut<Progress>) {
    let Place::Ocean(planet) = *place else { return };
    let rescues =
        events.iter().filter(|it| matches!(it.kind, SimEventKind::Rescued { .. })).count();
    let in_all = progress.pods.rescued.iter().filter(|pod| pod.planet == planet).count();
    for earlier in in_all.saturating_sub(rescues)..in_all {
        progress
            .voyage
            .queue_offer(planet, if earlier == 0 { Giver::Crew } else { Giver::SecondCrew });
    }
    if events.iter().any(|event| event.kind == SimEventKind::SecretFound) {
        progress.voyage.queue_offer(planet, Giver::Cache);
    }
}

fn run_down_wait(mut progress: ResMut<Progress>) {
    if !progress.voyage.offers.is_empty() {
        progress.voyage.offers[0].wait -= DT;
    }
}

/// Answers the open offer with the fitting at this `place` in it, or with `None` by taking none.
/// Returns whether that was allowed.
pub(crate) fn take_offer(world: &mut World, place: Option<usize>) -> bool {
    let (session, progress) = (world.resource::<Session>().clone(), world.resource::<Progress>());
    let Some(offer) = progress.voyage.open_offer() else { return false };
    let chosen =
        match place.map(|place| offer.fittings(&session, &progress.fittings).get(place).copied()) {
            Some(None) => return false,
            chosen => chosen.flatten(),
        };
    let price = chosen.and_then(|id| session.catalog[id].price);
    let hull = world.each_player().map(|vitals: &Vitals| vitals.hull).fold(0.0, f32::max);
    let prized = progress.voyage.spare_prized_fish(world.each_player(), &session.catalog);
    if price.is_some_and(|price| !can_afford(price, hull, prized)) {
        return false;
    }

    let mut progress = world.resource_mut::<Progress>();
    progress.voyage.offers.remove(0);
    progress.fittings.extend(chosen);
    let hull_change = match price {
        Some(Price::Hull(share)) => -share,
        Some(Price::Fish(heads)) => {
            progress.voyage.fish_owed += heads;
            0.0
        }
        Some(Price::Seconds(seconds)) => {
            progress.voyage.delay -= seconds;
            0.0
        }
        None if chosen.is_none() => session.catalog.voyage.refusal_mending,
        None => 0.0,
    };
    let fittings = progress.fittings.clone();
    world.change_players(|_, it: &mut Modifiers| {
        it.set_fittings(fittings.clone(), &session.catalog)
    });
    world.change_players(|_, vitals: &mut Vitals| {
        // A wreck stays one, and the weaker of two ships is left afloat.
        if vitals.hull > 0.0 {
            vitals.hull = (vitals.hull + hull_change).clamp(vitals.hull.min(0.01), 1.0);
        }
        vitals.invulnerable = vitals.invulnerable.max(GRACE_SECONDS);
    });
    true
}

/// The events that show, at `ship`, each of a player's fittings that changes `stat`. It is for the
/// moment at which that number matters.
pub(crate) fn announce(
    stat: &Stat,
    modifiers: &Modifiers,
    catalog: &Catalog,
    ship: Motion,
) -> Vec<SimEvent> {
    let acting = modifiers.fittings().iter().filter(|id| catalog[**id].alters(stat));
    acting.map(|id| SimEventKind::FittingActed { id: *id, to: ship.position }.at(ship)).collect()
}
