//! `Chase` names a freighter.

use super::{Chase, GoalContext, GoalDef, GoalSite};
use crate::StrayKind;
use crate::check::Checker;

impl GoalDef for Chase {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let is_freighter = |kind| matches!(kind, StrayKind::Freighter { .. });
        context.find_stray(&mut self.freighter, "freighter", is_freighter, checker);
    }
}
