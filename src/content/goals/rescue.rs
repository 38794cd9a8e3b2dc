//! `Rescue` names a pod in any of the seas.

use super::{GoalContext, GoalDef, Rescue, Site};
use crate::content::SeaList;
use crate::content::check::Checker;

impl GoalDef for Rescue {
    fn site(&self) -> Site {
        Site::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.pod, "pod", SeaList::Pods, checker);
    }
}
