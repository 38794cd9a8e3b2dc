//! `Tow` names a moonlet.

use super::{GoalContext, GoalDef, GoalSite, Tow};
use crate::StrayKind;
use crate::check::Checker;

impl GoalDef for Tow {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let is_moonlet = |kind| matches!(kind, StrayKind::Moonlet { .. });
        context.find_stray(&mut self.moonlet, "moonlet", is_moonlet, checker);
    }
}
