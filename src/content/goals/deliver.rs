//! `Deliver` names a pod, and an enemy in the same sea.

use super::{Deliver, GoalContext, GoalDef, GoalSite};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Reachability;

impl GoalDef for Deliver {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_delivery(&mut self.pod, (&mut self.enemy, "enemy", SeaList::Enemies), checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        reachability
            .obstacle_to_towing(self.pod.id)
            .or_else(|| reachability.obstacle_to_shooting(self.enemy.id))
    }
}
