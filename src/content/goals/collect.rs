//! `Collect` names a trail that has as many pieces as it asks for.

use super::{Collect, GoalContext, GoalDef, GoalSite};
use crate::TrailId;
use crate::check::Checker;
use crate::named::numbered;

impl GoalDef for Collect {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let known = numbered(TrailId, context.salvage.iter().map(|it| &it.name));
        if checker.find_in_file(Checker::HERE, &mut self.trail, "trail of salvage", known) {
            checker.limit(
                Checker::HERE,
                "number of pieces to collect",
                self.pieces,
                1..=context.salvage[self.trail.id.0].count,
            );
        }
    }
}
