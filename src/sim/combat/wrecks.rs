//! The enemies that stay destroyed through later dives and retries.

use std::collections::{BTreeMap, BTreeSet};

use tidewell_content::{Patrol, SeaIndex, SeaList};

use crate::{LastingState, SavedCheckpoint, StableIds};

/// What has become of the enemies that a mission places.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Wrecks {
    /// Those in the seas that have been destroyed.
    pub destroyed: BTreeSet<SeaIndex>,
    /// How many phases each boss has been brought through.
    pub(crate) phases: BTreeMap<SeaIndex, u32>,
    /// The patrols in space that have been destroyed, by their indexes in the mission's list.
    pub patrols: BTreeSet<usize>,
}

impl Wrecks {
    /// How many phases all bosses together have been brought through.
    pub fn phases_passed(&self) -> u32 {
        self.phases.values().fold(0, |sum, phases| sum.saturating_add(*phases))
    }
}

impl LastingState for Wrecks {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        let patrols = Patrol::ids(&ids.mission.patrols);
        saved.destroyed = ids.of_things(SeaList::Enemies, &self.destroyed);
        saved.phases = ids.of_counts(SeaList::Enemies, &self.phases);
        saved.patrols_destroyed = self.patrols.iter().map(|it| patrols[*it].clone()).collect();
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        let patrols = Patrol::ids(&ids.mission.patrols);
        Some(Self {
            destroyed: ids.find_things(SeaList::Enemies, &saved.destroyed)?,
            phases: ids.find_counts(SeaList::Enemies, &saved.phases)?,
            patrols: ids.collect(saved.patrols_destroyed.iter().map(|id| id.place_in(&patrols)))?,
        })
    }
}
