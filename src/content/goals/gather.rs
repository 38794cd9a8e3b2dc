//! `Gather` asks for no larger an escort than its sea can give.

use super::{Gather, GoalContext, GoalDef, Site};
use crate::check::Checker;
use crate::warnings::Explorer;

impl GoalDef for Gather {
    fn site(&self) -> Site {
        Site::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.system.find_sea("", &mut self.planet, checker) {
            let sea = context.sea(self.planet.id);
            let most = sea.prey(checker.catalog).min(sea.largest_escort(checker.catalog).into());
            checker.limit("", "number of fish to gather", self.fish.into(), 1..=most);
        }
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        let wild = explorer.foreseen.wild_fish(self.planet.id);
        (wild < self.fish.into())
            .then(|| format!("the earlier goals leave only {wild} fish to gather"))
    }
}
