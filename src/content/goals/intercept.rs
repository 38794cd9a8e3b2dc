//! `Intercept` names a kind of enemy that flies.

use super::{GoalContext, GoalDef, Intercept, Site};
use crate::content::check::Checker;

impl GoalDef for Intercept {
    fn site(&self) -> Site {
        Site::Space
    }

    fn check(&mut self, _: &GoalContext, checker: &mut Checker) {
        checker.find_flying_enemy("", &mut self.kind);
    }
}
