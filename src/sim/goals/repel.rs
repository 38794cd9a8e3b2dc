//! `Repel`: defeat every wave of a raid.

use tidewell_content::goals::Repel;
use tidewell_content::{Mission, RaidPlan};

use super::{GoalRules, GoalState};
use crate::combat::Origin;
use crate::ocean::{DestinationFinder, GuideDestination, GuideTarget, Raids};
use crate::{Progress, Session};

impl GoalRules for Repel {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.repelled.contains(&self.raid.id)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.repelled.insert(self.raid.id);
    }

    fn count(
        &self,
        _: &Progress,
        Session { mission, .. }: &Session,
        raids: Option<&Raids>,
    ) -> Option<String> {
        let wave = raids?.get(self.raid.id.index)?.wave()?;
        Some(format!("wave {} of {}", wave + 1, plan(self, mission).waves.len()))
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        let place = GuideDestination::to(GuideTarget::Raid, plan(self, finder.mission()).at);
        finder.nearest_enemy(Origin::Raid(self.raid.id.index)).or(Some(place))
    }
}

fn plan<'a>(goal: &Repel, mission: &'a Mission) -> &'a RaidPlan {
    &mission.sea(goal.raid.id.planet).raids[goal.raid.id.index]
}
