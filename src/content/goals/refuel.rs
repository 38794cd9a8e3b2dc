//! `Refuel` is done in the sea that the goal before it leaves the ship in.

use super::{GoalContext, GoalDef, GoalSite, Refuel};
use crate::check::Checker;

impl GoalDef for Refuel {
    fn site(&self) -> GoalSite {
        GoalSite::AnySea
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        checker.require(context.in_sea, "`Refuel` must follow a goal in a sea");
    }
}
