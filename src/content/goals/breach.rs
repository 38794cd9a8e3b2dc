//! `Breach` needs a sea to leave.

use super::{Breach, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;

impl GoalDef for Breach {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        checker.require(context.in_sea, "`Breach` must follow a goal in a sea");
    }
}
