//! `Outrun` names a pod, and a spot in the same sea.

use super::{GoalContext, GoalDef, GoalSite, Outrun, Reach};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Reachability;

impl GoalDef for Outrun {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_delivery(&mut self.pod, (&mut self.spot, "spot", SeaList::Spots), checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let spot = Reach { spot: self.spot.clone() };
        reachability.obstacle_to_towing(self.pod.id).or_else(|| spot.obstacle(reachability))
    }
}
