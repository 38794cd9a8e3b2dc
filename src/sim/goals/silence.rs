//! `Silence`: destroy a patrol, by any means.

use tidewell_content::Mission;
use tidewell_content::goals::Silence;

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Progress, Session};

impl GoalRules for Silence {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.wrecks.patrols.contains(&self.patrol.id.0)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.wrecks.patrols.insert(self.patrol.id.0);
    }

    fn objective(&self, _: &Progress, _: &Mission) -> Option<SpaceObjective> {
        Some(SpaceObjective::Gun(self.patrol.id))
    }
}
