//! `Repel`: defeat every wave of a raid.

use super::{GoalRules, GoalState};
use crate::content::goals::Repel;
use crate::content::{Mission, RaidPlan, SeaIndex};
use crate::sim::combat::Origin;
use crate::sim::ocean::{Bearing, GuideTarget, Raids, Surveyor};
use crate::sim::*;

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
        Some(format!("wave {} of {}", wave + 1, self.plan(mission).waves.len()))
    }

    fn bearing(&self, sea: &Surveyor) -> Option<Bearing> {
        let place = Bearing::to(GuideTarget::Raid, self.plan(sea.mission()).at);
        sea.nearest_enemy(Origin::Raid(self.raid.id.index)).or(Some(place))
    }

    fn awaited_raid(&self) -> Option<SeaIndex> {
        Some(self.raid.id)
    }
}

impl Repel {
    fn plan<'a>(&self, mission: &'a Mission) -> &'a RaidPlan {
        &mission.sea(self.raid.id.planet).raids[self.raid.id.index]
    }
}
