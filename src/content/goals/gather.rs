//! `Gather` asks for no larger an escort than its sea can give.

use super::{Gather, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;
use crate::warnings::Reachability;

impl GoalDef for Gather {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.system.resolve_sea(Checker::HERE, &mut self.planet, checker) {
            let sea = context.sea(self.planet.id);
            let most = sea.prey(checker.catalog).min(checker.catalog.escort.room as u64);
            checker.limit(Checker::HERE, "number of fish to gather", self.fish.into(), 1..=most);
        }
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let wild = reachability.scenes.wild_fish(self.planet.id);
        (wild < self.fish.into())
            .then(|| format!("the earlier goals leave only {wild} fish to gather"))
    }
}
