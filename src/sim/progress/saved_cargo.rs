//! What can be read from a saved checkpoint without its mission.

use crate::points::{Award, Ledger};
use crate::{Progress, RunStats, SavedCheckpoint};
use bevy::prelude::*;
use tidewell_content::{Catalog, FittingId};

impl SavedCheckpoint {
    /// A checkpoint that holds only these `points`, which count as rescues, and these `stats`.
    pub fn with_points(points: u32, stats: RunStats) -> Self {
        let mut saved = Self::default();
        saved.stats = stats;
        saved.points.earned.insert(Award::Rescue, points);
        saved
    }

    /// All the points that had been earned.
    pub fn total_points(&self) -> u32 {
        self.points.earned.values().fold(0, |sum, points| sum.saturating_add(*points))
    }

    /// How many pods had been brought to safety, in the seas and in space.
    pub fn pods_saved(&self) -> usize {
        self.rescued.len() + self.adrift.taken.len()
    }

    /// How many fish had been sheltered or set free.
    pub fn fish_saved(&self) -> u32 {
        self.sheltered.iter().fold(self.fish_freed, |sum, (_, heads)| sum.saturating_add(*heads))
    }

    /// Its fittings, less any that `catalog` does not have, and each only once.
    pub fn known_fittings(&self, catalog: &Catalog) -> Vec<FittingId> {
        let mut known = Vec::new();
        for id in self.fittings.iter().filter_map(|id| catalog.fitting_with_id(id)) {
            if !known.contains(&id) {
                known.push(id);
            }
        }
        known
    }

    /// What a voyage takes from this checkpoint into a system that it begins afresh.
    pub fn cargo(&self, catalog: &Catalog) -> Progress {
        let mut voyage = self.voyage.as_ref().map_or(default(), |it| it.cargo(catalog));
        // The system's own route is flown again.
        voyage.route.pop();
        let ledger = Ledger { earned: self.points.earned.clone(), ..default() };
        Progress { fittings: self.known_fittings(catalog), voyage, ledger, ..default() }
    }
}
