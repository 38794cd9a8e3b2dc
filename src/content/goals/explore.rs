//! `Explore` is checked with the fleet that it belongs to.
use super::{Explore, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;

impl GoalDef for Explore {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, _: &GoalContext, _: &mut Checker) {}
}
