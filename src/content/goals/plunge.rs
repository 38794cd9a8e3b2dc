//! `Plunge` names a planet with a sea.

use super::{GoalContext, GoalDef, Plunge, Site};
use crate::check::Checker;

impl GoalDef for Plunge {
    fn site(&self) -> Site {
        Site::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.system.find_sea("", &mut self.planet, checker);
    }
}
