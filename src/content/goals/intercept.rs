//! `Intercept` names a kind of enemy that flies.

use super::{GoalContext, GoalDef, GoalSite, Intercept, Reachability, harmless_to};
use crate::check::Checker;

impl GoalDef for Intercept {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, _: &GoalContext, checker: &mut Checker) {
        checker.find_flying_enemy(Checker::HERE, &mut self.kind);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        harmless_to(&reachability.catalog[self.kind.id])
    }
}
