//! The rules of a mission that has a fleet: its clock, the worlds' fates, offers of fittings, and
//! the school that travels from sea to sea.

mod fleet;
mod flyby;
mod heading;
mod judge;
mod offers;
mod route;
mod saved;
mod tank;

use crate::Session;
use crate::tick::SimTick;
use bevy::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use tidewell_content::{SpeciesId, VoyageTuning};
use tidewell_math::rails::BodyId;

pub use self::fleet::{WorldState, fleet_motion};
pub(crate) use self::heading::motion_after_breach;
pub use self::heading::{end_of_dive, heading_to_reach, zenith};
pub use self::offers::{Giver, Offer, can_afford};
pub(crate) use self::offers::{announce, take_offer};
pub use self::route::{Stop, SystemRoute};
pub use self::saved::SavedVoyage;
pub(crate) use self::tank::{school_counts, stocked_heads};
use crate::goals::JudgeSystems;
use crate::points::BonusSystems;
use crate::staging::SceneSystems;

/// The parts of a voyage that are judged in each tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VoyageSystems {
    /// Strips the worlds whose time has come.
    Strip,
    /// Queues the offers that have been earned, and runs down their waits.
    Offer,
    /// Chooses the goal, and decides the outcome.
    Judge,
    /// Gives what the fittings make of a flyby.
    Flyby,
    /// Puts the escorts into the tank as the ship leaves, and weighs that.
    Tank,
    /// Notes the way that the ship has flown.
    Route,
}

pub(super) fn plugin(app: &mut App) {
    use VoyageSystems::{Flyby, Judge, Offer, Route, Strip, Tank};
    // The first three stand in for the usual judging. The rest need this tick's flybys and outcome.
    let judging = (Strip, Offer, Judge).chain().in_set(JudgeSystems);
    let after =
        (Flyby, Tank, Route).chain().in_set(BonusSystems).after(crate::points::Bonus::Finish);
    app.configure_sets(
        SimTick,
        (judging.after(crate::goals::UsualJudge), after.after(SceneSystems)).run_if(in_voyage),
    )
    .add_plugins((
        fleet::plugin,
        offers::plugin,
        judge::plugin,
        flyby::plugin,
        tank::plugin,
        route::plugin,
        heading::plugin,
    ));
}

/// A run condition that is true while the mission has a fleet.
pub fn in_voyage(session: Option<Res<Session>>) -> bool {
    session.is_some_and(|session| session.mission.is_voyage())
}

/// What a voyage has done in this system, and what it carries. It is part of `Progress`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Voyage {
    /// The worlds that the fleet has stripped.
    pub(crate) stripped: BTreeSet<BodyId>,
    /// The worlds whose goals are all over.
    pub(crate) saved: BTreeSet<BodyId>,
    /// The worlds that the ship has dived into and left again.
    pub(crate) left: BTreeSet<BodyId>,
    /// Seconds by which the fleet has been put back. A fitting's price can make this negative.
    pub(crate) delay: f32,
    /// The fish that travel with the ship, with those that were called longest ago first. In a sea,
    /// they are those that it brought there.
    pub tank: Vec<(SpeciesId, u32)>,
    /// The mass that those fish add to the ship. It is zero in a sea.
    pub school_mass: f32,
    /// The prized fish that must stay behind when the ship leaves this sea.
    pub fish_owed: u32,
    /// The prized fish that each world's sanctuary has taken.
    pub(crate) sheltered: BTreeMap<BodyId, u32>,
    /// The worlds whose sanctuaries have given their fitting.
    pub(crate) traded: BTreeSet<BodyId>,
    /// How many fittings sanctuaries have given in the whole voyage.
    pub(crate) purchases: u32,
    /// The charges that flybys have stored.
    pub charges: u32,
    /// The offers that wait for an answer, oldest first.
    pub(crate) offers: Vec<Offer>,
    /// The unit vector in space along which the latest breach points.
    pub(crate) heading: Option<Vec2>,
    /// The way flown in each system so far. The last is this one's.
    pub route: Vec<SystemRoute>,
}

impl Voyage {
    /// What it takes on to the next system.
    pub(crate) fn carried_on(&self) -> Self {
        let Self { tank, purchases, charges, route, .. } = self.clone();
        Self { tank, purchases, charges, route, ..default() }
    }

    /// Whether there is a voyage at all. A mission without a fleet has an empty one.
    pub fn has_begun(&self) -> bool {
        !self.route.is_empty()
    }

    /// Whether the sea of `planet` has no prized fish and no sanctuary left to offer.
    pub fn is_spent(&self, planet: BodyId) -> bool {
        self.stripped.contains(&planet) || self.left.contains(&planet)
    }

    /// Whether the sanctuary of `planet` still has its fitting.
    pub fn can_trade(&self, planet: BodyId) -> bool {
        !self.is_spent(planet) && !self.traded.contains(&planet)
    }

    /// How many more prized fish the sanctuary of `planet` asks for its fitting.
    pub fn price(&self, planet: BodyId, tuning: &VoyageTuning) -> u32 {
        let whole =
            tuning.sanctuary_price.saturating_add(tuning.price_rise.saturating_mul(self.purchases));
        whole.saturating_sub(self.sheltered.get(&planet).copied().unwrap_or(0))
    }
}
