//! A voyage's part of a saved checkpoint.

use super::{Giver, Offer, SystemRoute, Voyage};
use crate::SavedCheckpoint;
use crate::progress::{LastingState, StableIds};
use bevy::math::Vec2;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use tidewell_content::{Catalog, SpeciesId, StableId};
use tidewell_math::rails::BodyId;

/// No tank holds more heads of one species, and no count of a voyage is larger.
const LARGEST_COUNT: u32 = 20_000;
/// No fleet has been put back or forward by more seconds.
const LONGEST_DELAY: f32 = 1e5;

/// A [`Voyage`] with stable ids in place of indexes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct SavedVoyage {
    stripped: Vec<StableId>,
    saved: Vec<StableId>,
    left: Vec<StableId>,
    delay: f32,
    tank: Vec<(StableId, u32)>,
    fish_owed: u32,
    sheltered: Vec<(StableId, u32)>,
    traded: Vec<StableId>,
    purchases: u32,
    charges: u32,
    offers: Vec<(StableId, Giver)>,
    heading: Option<[f32; 2]>,
    /// The way flown in each system so far.
    pub route: Vec<SystemRoute>,
}

impl SavedVoyage {
    /// What the voyage carries from one system to the next. It needs no mission to be read.
    pub(crate) fn cargo(&self, catalog: &Catalog) -> Voyage {
        let fish = self.tank.iter().filter_map(|(id, heads)| {
            let species = catalog.species.iter().position(|it| StableId::new(&it.name) == *id)?;
            Some((SpeciesId(species), LARGEST_COUNT.min(*heads)))
        });
        Voyage {
            tank: fish.collect(),
            purchases: self.purchases.min(LARGEST_COUNT),
            charges: self.charges.min(LARGEST_COUNT),
            route: self.route.clone(),
            ..default()
        }
    }
}

impl LastingState for Voyage {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        let worlds = |worlds: &BTreeSet<BodyId>| worlds.iter().map(|it| ids.of_body(*it)).collect();
        let fish =
            self.tank.iter().map(|(it, heads)| (StableId::new(&ids.catalog[*it].name), *heads));
        saved.voyage = ids.mission.is_voyage().then(|| SavedVoyage {
            stripped: worlds(&self.stripped),
            saved: worlds(&self.saved),
            left: worlds(&self.left),
            delay: self.delay,
            tank: fish.collect(),
            fish_owed: self.fish_owed,
            sheltered: self
                .sheltered
                .iter()
                .map(|(it, heads)| (ids.of_body(*it), *heads))
                .collect(),
            traded: worlds(&self.traded),
            purchases: self.purchases,
            charges: self.charges,
            offers: self.offers.iter().map(|it| (ids.of_body(it.planet), it.giver)).collect(),
            heading: self.heading.map(Into::into),
            route: self.route.clone(),
        });
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        let Some(saved) = &saved.voyage else { return Some(default()) };
        let worlds = |worlds: &[StableId]| ids.collect(worlds.iter().map(|id| ids.find_sea(id)));
        let sheltered = saved
            .sheltered
            .iter()
            .map(|(id, heads)| Some((ids.find_sea(id)?, LARGEST_COUNT.min(*heads))));
        let offers = saved
            .offers
            .iter()
            .map(|(id, giver)| Some(Offer { giver: *giver, ..Offer::of_crew(ids.find_sea(id)?) }));
        Some(Self {
            stripped: worlds(&saved.stripped)?,
            saved: worlds(&saved.saved)?,
            left: worlds(&saved.left)?,
            delay: Some(saved.delay).filter(|delay| delay.abs() < LONGEST_DELAY)?,
            fish_owed: saved.fish_owed.min(LARGEST_COUNT),
            sheltered: ids.collect(sheltered)?,
            traded: worlds(&saved.traded)?,
            offers: ids.collect(offers)?,
            heading: saved.heading.map(Vec2::from).filter(|heading| heading.is_normalized()),
            ..saved.cargo(ids.catalog)
        })
    }
}
