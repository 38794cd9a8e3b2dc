//! `Catch` needs as many stray pods as it asks for.

use super::{Catch, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;

impl GoalDef for Catch {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let pods = context.strays.iter().filter(|it| it.kind.crew() > 0).count();
        checker.limit(Checker::HERE, "number of pods to catch", self.pods, 1..=u32::MAX);
        checker.require(self.pods as usize <= pods, &format!("`strays` has too few pods: {pods}"));
    }
}
