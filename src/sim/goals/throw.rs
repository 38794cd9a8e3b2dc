//! `Throw`: sling a rock or a comet into a sea.

use tidewell_content::goals::Throw;
use tidewell_content::{Mission, StrayId};

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Progress, Session, StrayFate};

impl GoalRules for Throw {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.adrift.fate(self.missile.id) == Some(StrayFate::Splashed(self.planet.id))
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        !progress.adrift.is_loose(self.missile.id)
            && progress.adrift.fate(self.missile.id) != Some(StrayFate::Splashed(self.planet.id))
    }

    fn failure(&self) -> &'static str {
        "The throw was wasted"
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.adrift.fates.insert(self.missile.id, StrayFate::Splashed(self.planet.id));
    }

    fn needs_stray(&self, stray: StrayId, _: &Mission) -> bool {
        stray == self.missile.id
    }

    fn objective(&self, progress: &Progress, _: &Mission) -> Option<SpaceObjective> {
        let is_held = progress.adrift.towing == Some(self.missile.id);
        Some(if is_held {
            SpaceObjective::Mark(self.planet.id)
        } else {
            SpaceObjective::Stray(self.missile.id)
        })
    }
}
