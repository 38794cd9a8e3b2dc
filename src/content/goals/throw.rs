//! `Throw` names a rock or a comet, and a planet with a sea.

use super::{GoalContext, GoalDef, GoalSite, Reachability, Task, Throw};
use crate::StrayKind;
use crate::check::Checker;

impl GoalDef for Throw {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_stray(&mut self.missile, "rock or comet", StrayKind::is_missile, checker);
        context.system.resolve_sea(Checker::HERE, &mut self.planet, checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let is_wanted_elsewhere = reachability.scenes.later_tasks().any(|task| {
            matches!(task, Task::Throw(later) if later.missile.id == self.missile.id && later.planet.id != self.planet.id)
        });
        is_wanted_elsewhere
            .then(|| "a later goal throws the same thing into another sea".to_owned())
    }
}
