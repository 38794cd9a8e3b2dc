//! `Shepherd`: see a herd along its path, with the calf alive.

use tidewell_content::goals::Shepherd;

use super::{GoalRules, GoalState};
use crate::ocean::{DestinationFinder, GuideDestination};
use crate::{Progress, Session};

impl GoalRules for Shepherd {
    fn is_done(&self, state: &GoalState) -> bool {
        state
            .progress
            .herded
            .get(&self.herd.id)
            .is_some_and(|legs| legs.saturating_add(1) >= self.point)
    }

    fn failure(&self) -> &'static str {
        "The calf was taken"
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.herded.insert(self.herd.id, self.point - 1);
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.herd(self.herd.id)
    }
}
