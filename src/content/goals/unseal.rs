//! `Unseal` names an enemy that has more than one phase.

use super::{GoalContext, GoalDef, GoalSite, Unseal};
use crate::check::Checker;
use crate::warnings::Reachability;
use crate::{SeaIndex, SeaList};

impl GoalDef for Unseal {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.enemy.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.find_in_seas(&mut self.enemy, "enemy", SeaList::Enemies, checker) {
            let kind = context.sea(self.enemy.id.planet).enemies[self.enemy.id.index].kind.id;
            let has_phases = checker.catalog[kind].next.is_some();
            checker.require(has_phases, "`Unseal` needs an enemy with more than one phase");
        }
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let SeaIndex { planet, index } = self.enemy.id;
        let kind = reachability.mission.sea(planet).enemies[index].kind.id;
        reachability
            .obstacle_to_wrecking(self.enemy.id, reachability.catalog.phases(kind).count() - 1)
    }
}
