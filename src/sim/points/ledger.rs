//! What has been paid. It is part of the mission's progress, so a retry winds it back.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::SeaIndex;
use tidewell_math::rails::BodyId;

use crate::events::TickEvents;
use crate::{Progress, Session, SimEventKind};

/// A reason for which points are earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Award {
    /// Rescuing the crew of a pod.
    Rescue,
    /// Throwing a pod clear of the water.
    Throw,
    /// Leading fish to a sanctuary, or still having them at a breach or a win.
    Fish,
    /// Destroying an enemy.
    Wreck,
    /// Destroying an enemy soon after another.
    Chain,
    /// Catching an enemy in the shockwave of a slam.
    Slam,
    /// Passing close to a body in space.
    Flyby,
    /// Collecting a piece of salvage.
    Salvage,
    /// Taking water from a ring or a comet.
    Skim,
    /// Slinging a pod to the carrier. A longer flight earns more.
    Sling,
    /// A trick in space: a hit with a slung rock or a bent lob, or a pod slung round a moon.
    Trick,
    /// Stopping a freighter, or towing a moonlet to an orbit that holds the tide.
    Errand,
    /// Having fuel left when the mission is won.
    Fuel,
    /// Winning in less than the par time.
    Time,
}

/// The points that have been earned. It also lists what has been paid for and could be met again,
/// since a second dive restocks the sea and an unfinished raid starts over.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// The points that each kind of award has given.
    pub earned: BTreeMap<Award, u32>,
    /// How many fish of each school have been paid for.
    pub(crate) fish: BTreeMap<SeaIndex, u32>,
    /// How many wrecks of each raid have been paid for.
    pub(crate) wrecked_raiders: BTreeMap<SeaIndex, u32>,
    /// How many slams of each raid have been paid for.
    pub(crate) slammed_raiders: BTreeMap<SeaIndex, u32>,
    /// The enemies that the mission placed and that have been slammed.
    pub(crate) slammed: BTreeSet<SeaIndex>,
    /// The bodies whose flyby has been paid for.
    pub flybys: BTreeSet<BodyId>,
}

impl Ledger {
    /// All the points that have been earned, before any costs.
    pub fn total(&self) -> u32 {
        self.earned.values().fold(0, |sum, points| sum.saturating_add(*points))
    }
}

/// Adds points to the [`Ledger`], and announces them.
#[derive(SystemParam)]
pub(crate) struct PointsAwarder<'w> {
    pub session: Res<'w, Session>,
    pub progress: ResMut<'w, Progress>,
    pub events: ResMut<'w, TickEvents>,
}

impl PointsAwarder<'_> {
    /// Gives `points` for `award`, unless the mission is peaceful. `at` is where they were earned.
    pub fn pay(&mut self, award: Award, points: u32, at: Vec2) {
        if points > 0 && !self.session.mission.peaceful {
            let earned = self.progress.ledger.earned.entry(award).or_default();
            *earned = earned.saturating_add(points);
            self.events.write(SimEventKind::Scored { award, points }.at_rest(at));
        }
    }

    /// Counts one more fish of `school` as paid for, and returns its points when it comes from an
    /// escort of `escort` fish. A school never pays for more fish than it has.
    pub fn claim_fish(&mut self, school: SeaIndex, escort: u32) -> u32 {
        let Session { mission, catalog, .. } = &*self.session;
        let paid = self.progress.ledger.fish.entry(school).or_default();
        if *paid >= mission.sea(school.planet).schools[school.index].count {
            return 0;
        }
        *paid += 1;
        catalog.points.fish.saturating_mul(catalog.escort.multiplier(escort))
    }
}
