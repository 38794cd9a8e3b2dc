//! `Destroy`: wreck one enemy, through all its phases.

use tidewell_content::SeaIndex;
use tidewell_content::goals::Destroy;

use super::{GoalRules, GoalState};
use crate::ocean::{DestinationFinder, GuideDestination};
use crate::{Progress, Session};

impl GoalRules for Destroy {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.wrecks.destroyed.contains(&self.enemy.id)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.wrecks.destroyed.insert(self.enemy.id);
    }

    fn fish_needed(&self, session: &Session) -> u32 {
        let SeaIndex { planet, index } = self.enemy.id;
        session.mission.sea(planet).enemies[index].fish_to_unseal(&session.catalog)
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.quarry(self.enemy.id)
    }
}
