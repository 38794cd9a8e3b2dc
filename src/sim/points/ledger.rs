//! What has been paid. It is part of the mission's progress, so a retry winds it back.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::SeaIndex;
use tidewell_math::rails::BodyId;

use crate::events::TickEvents;
use crate::{Progress, Session, SimEventKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Award {
    Rescue,
    Throw,
    Fish,
    Wreck,
    Chain,
    Slam,
    Flyby,
    Salvage,
    Skim,
    Sling,
    Trick,
    Errand,
    Fuel,
    Time,
}

/// Besides the points, it lists what has paid and could be met again: a second dive restocks the sea,
/// and an unfinished raid starts over.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub earned: BTreeMap<Award, u32>,
    /// How many of each school.
    pub(crate) fish: BTreeMap<SeaIndex, u32>,
    /// How many of each raid.
    pub(crate) wrecked_raiders: BTreeMap<SeaIndex, u32>,
    pub(crate) slammed_raiders: BTreeMap<SeaIndex, u32>,
    /// Enemies that the mission placed.
    pub(crate) slammed: BTreeSet<SeaIndex>,
    pub flybys: BTreeSet<BodyId>,
}

impl Ledger {
    pub fn total(&self) -> u32 {
        self.earned.values().fold(0, |sum, points| sum.saturating_add(*points))
    }
}

#[derive(SystemParam)]
pub(crate) struct PointsAwarder<'w> {
    pub session: Res<'w, Session>,
    pub progress: ResMut<'w, Progress>,
    pub events: ResMut<'w, TickEvents>,
}

impl PointsAwarder<'_> {
    /// `at` is where it was earned.
    pub fn pay(&mut self, award: Award, points: u32, at: Vec2) {
        if points > 0 && !self.session.mission.peaceful {
            let earned = self.progress.ledger.earned.entry(award).or_default();
            *earned = earned.saturating_add(points);
            self.events.write(SimEventKind::Scored { award, points }.at_rest(at));
        }
    }

    /// What one more of `school` is worth, from an escort of `escort`. No more of a school ever pay
    /// than it has.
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
