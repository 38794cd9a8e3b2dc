//! `Skim` names a ring that holds as much water as it asks for.

use super::{GoalContext, GoalDef, GoalSite, Skim};
use crate::RingId;
use crate::check::Checker;
use crate::named::numbered;

impl GoalDef for Skim {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let known = numbered(RingId, context.rings.iter().map(|it| &it.name));
        if checker.find_in_file(Checker::HERE, &mut self.ring, "ring", known) {
            checker.limit(
                Checker::HERE,
                "water to skim",
                self.tanks,
                0.01..=context.rings[self.ring.id.0].water,
            );
        }
    }
}
