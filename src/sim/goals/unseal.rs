//! `Unseal`: bring a boss to its last phase.

use tidewell_content::SeaIndex;
use tidewell_content::goals::Unseal;

use super::{GoalRules, GoalState};
use crate::ocean::{DestinationFinder, GuideDestination};
use crate::{Progress, Session};

impl GoalRules for Unseal {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.phase(self.enemy.id) >= last_phase(self, state.session)
            || state.progress.wrecks.destroyed.contains(&self.enemy.id)
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        progress.wrecks.phases.insert(self.enemy.id, last_phase(self, session) as u32);
    }

    fn fish_needed(&self, session: &Session) -> u32 {
        let SeaIndex { planet, index } = self.enemy.id;
        session.mission.sea(planet).enemies[index].fish_to_unseal(&session.catalog)
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        finder.quarry(self.enemy.id)
    }
}

fn last_phase(goal: &Unseal, Session { mission, catalog, .. }: &Session) -> usize {
    let SeaIndex { planet, index } = goal.enemy.id;
    catalog.phases(mission.sea(planet).enemies[index].kind.id).count() - 1
}
