//! `Dock` needs a carrier.

use super::{Dock, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;

impl GoalDef for Dock {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        checker.require(context.system.has_carrier(), "`Dock` needs a body of kind `Carrier`");
    }
}
