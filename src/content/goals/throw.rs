//! `Throw` names a rock or a comet, and a planet with a sea.

use super::{GoalContext, GoalDef, Site, Throw};
use crate::content::StrayKind;
use crate::content::check::Checker;

impl GoalDef for Throw {
    fn site(&self) -> Site {
        Site::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_stray(&mut self.missile, "rock or comet", StrayKind::is_missile, checker);
        context.system.find_sea("", &mut self.planet, checker);
    }
}
