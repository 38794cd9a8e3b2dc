//! `Skim`: fly through a ring until enough of its water is aboard.

use tidewell_content::Mission;
use tidewell_content::goals::Skim;

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Ice, Progress, Session, ocean};

impl GoalRules for Skim {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.adrift.water_from(Ice::Ring(self.ring.id)) >= self.tanks
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.adrift.skimmed.insert(Ice::Ring(self.ring.id), self.tanks);
    }

    fn count(&self, progress: &Progress, _: &Session, _: Option<&ocean::Raids>) -> Option<String> {
        Some(format!(
            "{:.0}%",
            (progress.adrift.water_from(Ice::Ring(self.ring.id)) / self.tanks * 100.0).floor()
        ))
    }

    fn objective(&self, _: &Progress, _: &Mission) -> Option<SpaceObjective> {
        Some(SpaceObjective::Ring(self.ring.id))
    }
}
