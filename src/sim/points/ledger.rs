//! What has been paid. It is part of the mission's progress, so a retry winds it back.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{SeaIndex, SeaList};
use tidewell_math::rails::BodyId;

use super::Award;
use crate::events::TickEvents;
use crate::{LastingState, Progress, SavedCheckpoint, Session, SimEventKind, StableIds};

/// The points that have been earned. It also lists what has been paid for and could be met again,
/// since a second dive restocks the sea and an unfinished raid starts over.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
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
    /// How many counters of each enemy that the mission placed have been paid for.
    pub(crate) countered: BTreeMap<SeaIndex, u32>,
    /// How many countered raiders of each raid have been paid for.
    pub(crate) countered_raiders: BTreeMap<SeaIndex, u32>,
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
    /// Gives `points` for `award`, if the mode keeps score. `at` is where they were earned.
    pub fn pay(&mut self, award: Award, points: u32, at: Vec2) {
        if points > 0 && self.session.mission.rules.keeps_score {
            let earned = self.progress.ledger.earned.entry(award).or_default();
            *earned = earned.saturating_add(points);
            self.events.write(SimEventKind::Scored { award, points }.at_rest(at));
        }
    }

    /// Counts one more fish of `school` as paid for, and returns its points when it comes from an
    /// escort that takes `room`. A school never pays for more fish than it has.
    pub fn claim_fish(&mut self, school: SeaIndex, room: u32) -> u32 {
        let Session { mission, catalog, .. } = &*self.session;
        let paid = self.progress.ledger.fish.entry(school).or_default();
        // A voyage brings fish of its own, and no sea of it takes any on a second dive.
        if !mission.is_voyage() && *paid >= mission.sea(school.planet).schools[school.index].count {
            return 0;
        }
        *paid += 1;
        catalog.points.fish.saturating_mul(catalog.escort.multiplier(room))
    }
}

impl LastingState for Ledger {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        let points = &mut saved.points;
        points.earned.clone_from(&self.earned);
        points.fish = ids.of_counts(SeaList::Schools, &self.fish);
        points.wrecked_raiders = ids.of_counts(SeaList::Raids, &self.wrecked_raiders);
        points.slammed_raiders = ids.of_counts(SeaList::Raids, &self.slammed_raiders);
        points.slammed = ids.of_things(SeaList::Enemies, &self.slammed);
        points.countered = ids.of_counts(SeaList::Enemies, &self.countered);
        points.countered_raiders = ids.of_counts(SeaList::Raids, &self.countered_raiders);
        points.flybys = self.flybys.iter().map(|body| ids.of_body(*body)).collect();
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        let points = &saved.points;
        Some(Self {
            earned: points.earned.clone(),
            fish: ids.find_counts(SeaList::Schools, &points.fish)?,
            wrecked_raiders: ids.find_counts(SeaList::Raids, &points.wrecked_raiders)?,
            slammed_raiders: ids.find_counts(SeaList::Raids, &points.slammed_raiders)?,
            slammed: ids.find_things(SeaList::Enemies, &points.slammed)?,
            countered: ids.find_counts(SeaList::Enemies, &points.countered)?,
            countered_raiders: ids.find_counts(SeaList::Raids, &points.countered_raiders)?,
            flybys: ids.collect(points.flybys.iter().map(|id| ids.find_body(id)))?,
        })
    }
}
