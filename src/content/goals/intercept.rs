//! `Intercept` names a kind of enemy that flies.

use super::{Explorer, GoalContext, GoalDef, Intercept, Site, harmless_to};
use crate::check::Checker;

impl GoalDef for Intercept {
    fn site(&self) -> Site {
        Site::Space
    }

    fn check(&mut self, _: &GoalContext, checker: &mut Checker) {
        checker.find_flying_enemy("", &mut self.kind);
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        harmless_to(&explorer.catalog[self.kind.id])
    }
}
