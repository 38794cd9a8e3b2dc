//! How a feature keeps its part of the progress between runs.

use std::collections::{BTreeMap, BTreeSet};
use tidewell_content::Catalog;

use tidewell_content::{Mission, SeaIndex, SeaList, StableId};
use tidewell_math::rails::BodyId;

use super::SavedCheckpoint;

/// One feature's part of `Progress`.
pub(crate) trait LastingState: Sized {
    /// Fills in this feature's fields of `saved`.
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint);

    /// Reads this feature's fields of `saved`, or gives `None` if they do not fit the mission.
    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self>;
}

/// A thing in a sea as a save names it: the id of its planet, and then its own.
pub(crate) type SavedThing = (StableId, StableId);

/// A number for each of some things in one of the seas' lists.
pub(crate) type SavedCounts = Vec<(SavedThing, u32)>;

/// Translates between the indexes that a run uses and the stable ids that a save holds.
#[derive(Clone, Copy)]
pub(crate) struct StableIds<'a> {
    pub mission: &'a Mission,
    pub catalog: &'a Catalog,
    /// Whether the mission has been edited since the save. If so, a thing that is gone is left out.
    /// Otherwise it means that the save does not fit.
    pub has_changed: bool,
}

impl StableIds<'_> {
    /// The id of a body.
    pub fn of_body(self, body: BodyId) -> StableId {
        self.mission.system[body].id()
    }

    fn of_thing(self, list: SeaList, thing: SeaIndex) -> SavedThing {
        let mut ids = self.mission.sea(thing.planet).ids(list);
        (self.of_body(thing.planet), ids.swap_remove(thing.index))
    }

    /// The ids of some things in one of the seas' lists.
    pub fn of_things(self, list: SeaList, things: &BTreeSet<SeaIndex>) -> Vec<SavedThing> {
        things.iter().map(|thing| self.of_thing(list, *thing)).collect()
    }

    /// The same `counts`, by id.
    pub fn of_counts(self, list: SeaList, counts: &BTreeMap<SeaIndex, u32>) -> SavedCounts {
        counts.iter().map(|(thing, count)| (self.of_thing(list, *thing), *count)).collect()
    }

    /// The body that has this id.
    pub fn find_body(self, id: &StableId) -> Option<BodyId> {
        self.mission.system.iter().find(|(_, body)| body.id() == *id).map(|(body, _)| body)
    }

    /// The planet that has this id, if it has a sea.
    pub fn find_sea(self, id: &StableId) -> Option<BodyId> {
        self.find_body(id).filter(|planet| self.mission.system[*planet].sea.is_some())
    }

    fn find_thing(self, list: SeaList, (planet, id): &SavedThing) -> Option<SeaIndex> {
        let planet = self.find_sea(planet)?;
        Some(SeaIndex { planet, index: id.place_in(&self.mission.sea(planet).ids(list))? })
    }

    /// The things in one of the seas' lists that have these ids.
    pub fn find_things(self, list: SeaList, saved: &[SavedThing]) -> Option<BTreeSet<SeaIndex>> {
        self.collect(saved.iter().map(|thing| self.find_thing(list, thing)))
    }

    /// The same `saved` counts, by index.
    pub fn find_counts(
        self,
        list: SeaList,
        saved: &SavedCounts,
    ) -> Option<BTreeMap<SeaIndex, u32>> {
        self.collect(saved.iter().map(|(it, count)| Some((self.find_thing(list, it)?, *count))))
    }

    /// Collects things that were looked up, and treats a missing one as `has_changed` says.
    pub fn collect<T, All: FromIterator<T>>(
        self,
        found: impl Iterator<Item = Option<T>>,
    ) -> Option<All> {
        found.filter(|thing| thing.is_some() || !self.has_changed).collect()
    }
}
