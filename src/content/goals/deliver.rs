//! `Deliver` names a pod, and an enemy in the same sea.

use super::{Deliver, GoalContext, GoalDef, Site};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Explorer;

impl GoalDef for Deliver {
    fn site(&self) -> Site {
        Site::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_delivery(&mut self.pod, (&mut self.enemy, "enemy", SeaList::Enemies), checker);
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        explorer
            .obstacle_to_towing(self.pod.id)
            .or_else(|| explorer.obstacle_to_shooting(self.enemy.id))
    }
}
