//! `Chase`: get the rope on a freighter before it escapes.

use tidewell_content::goals::Chase;
use tidewell_content::{Mission, StrayId};

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Progress, Session, StrayFate};

impl GoalRules for Chase {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.adrift.fate(self.freighter.id) == Some(StrayFate::Taken)
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        progress.adrift.fate(self.freighter.id) == Some(StrayFate::Lost)
    }

    fn failure(&self) -> &'static str {
        "The freighter got away"
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.adrift.fates.insert(self.freighter.id, StrayFate::Taken);
    }

    fn needs_stray(&self, stray: StrayId, _: &Mission) -> bool {
        stray == self.freighter.id
    }

    fn objective(&self, _: &Progress, _: &Mission) -> Option<SpaceObjective> {
        Some(SpaceObjective::Stray(self.freighter.id))
    }
}
