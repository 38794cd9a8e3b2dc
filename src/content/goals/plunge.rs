//! `Plunge` names a planet with a sea.

use super::{GoalContext, GoalDef, GoalSite, Plunge};
use crate::check::Checker;

impl GoalDef for Plunge {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.system.resolve_sea(Checker::HERE, &mut self.planet, checker);
    }
}
