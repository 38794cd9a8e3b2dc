//! `Destroy` names an enemy in any of the seas.

use super::{Destroy, GoalContext, GoalDef, GoalSite, Reachability};
use crate::SeaList;
use crate::check::Checker;

impl GoalDef for Destroy {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.enemy.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.enemy, "enemy", SeaList::Enemies, checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        reachability.obstacle_to_wrecking(self.enemy.id, usize::MAX)
    }
}
