//! `Refuel` is done in the sea that the goal before it leaves the ship in.

use super::{GoalContext, GoalDef, Refuel, Site};
use crate::check::Checker;

impl GoalDef for Refuel {
    fn site(&self) -> Site {
        Site::AnySea
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        checker.require(context.in_sea, "`Refuel` must follow a goal in a sea");
    }
}
