//! `Shepherd` names a herd, and a point of its path after the first.

use super::{GoalContext, GoalDef, GoalSite, Shepherd};
use crate::SeaList;
use crate::check::Checker;

impl GoalDef for Shepherd {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.herd.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.find_in_seas(&mut self.herd, "herd", SeaList::Herds, checker) {
            let points = context.sea(self.herd.id.planet).herds[self.herd.id.index].path.len();
            checker.limit(Checker::HERE, "point of the path", self.point as usize, 2..=points);
        }
    }
}
