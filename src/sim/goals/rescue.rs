//! `Rescue`: tow one pod to the surface.

use tidewell_content::Mission;
use tidewell_content::goals::Rescue;

use super::{GoalRules, GoalState};
use crate::ocean::{DestinationFinder, GuideDestination};
use crate::{Progress, Session};

impl GoalRules for Rescue {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.pods.rescued.contains(&self.pod.id)
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        progress.pods.lost.contains(&self.pod.id)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.pods.rescued.insert(self.pod.id);
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.nearest_pod(|pod| pod == self.pod.id)
    }
}
