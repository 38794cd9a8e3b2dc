//! The pods that stay rescued, or lost, through later dives.

use std::collections::BTreeSet;

use tidewell_content::{SeaIndex, SeaList};

use crate::{LastingState, SavedCheckpoint, StableIds};

/// What has become of the pods in a mission's seas.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct PodFates {
    /// Those that have been rescued or delivered.
    pub rescued: BTreeSet<SeaIndex>,
    /// Those that were destroyed.
    pub(crate) lost: BTreeSet<SeaIndex>,
}

impl LastingState for PodFates {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.rescued = ids.of_things(SeaList::Pods, &self.rescued);
        saved.lost = ids.of_things(SeaList::Pods, &self.lost);
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        Some(Self {
            rescued: ids.find_things(SeaList::Pods, &saved.rescued)?,
            lost: ids.find_things(SeaList::Pods, &saved.lost)?,
        })
    }
}
