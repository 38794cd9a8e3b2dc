//! `Catch`: tow or sling stray pods to the carrier.

use tidewell_content::goals::Catch;
use tidewell_content::{Mission, StrayId};

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Progress, Session, StrayFate, ocean};

impl GoalRules for Catch {
    fn is_done(&self, state: &GoalState) -> bool {
        caught_count(state.progress, &state.session.mission) >= self.pods
    }

    fn has_failed(&self, progress: &Progress, mission: &Mission) -> bool {
        caught_count(progress, mission) + (loose_pods(progress, mission).count() as u32) < self.pods
    }

    fn skip(&self, progress: &mut Progress, Session { mission, .. }: &Session) {
        let wanted = self.pods.saturating_sub(caught_count(progress, mission)) as usize;
        let pods: Vec<_> = loose_pods(progress, mission).take(wanted).collect();
        progress.adrift.fates.extend(pods.into_iter().map(|pod| (pod, StrayFate::Taken)));
    }

    fn count(
        &self,
        progress: &Progress,
        Session { mission, .. }: &Session,
        _: Option<&ocean::Raids>,
    ) -> Option<String> {
        Some(format!("{} of {}", caught_count(progress, mission), self.pods))
    }

    fn needs_stray(&self, stray: StrayId, mission: &Mission) -> bool {
        mission.stray(stray).kind.crew() > 0
    }

    fn objective(&self, progress: &Progress, mission: &Mission) -> Option<SpaceObjective> {
        if progress.adrift.towing.is_some_and(|load| mission.stray(load).kind.crew() > 0) {
            return Some(SpaceObjective::Net);
        }
        // One that has been slung may be on its way, so the others come first.
        loose_pods(progress, mission)
            .min_by_key(|pod| progress.adrift.fate(*pod).is_some())
            .map(SpaceObjective::Stray)
    }
}

fn caught_count(progress: &Progress, mission: &Mission) -> u32 {
    progress.adrift.caught_crews(mission).count() as u32
}

fn loose_pods(progress: &Progress, mission: &Mission) -> impl Iterator<Item = StrayId> {
    let pods = mission.each_stray().filter(|(_, plan)| plan.kind.crew() > 0);
    pods.map(|(id, _)| id).filter(|id| progress.adrift.is_loose(*id))
}
