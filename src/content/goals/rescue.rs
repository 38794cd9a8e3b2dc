//! `Rescue` names a pod in any of the seas.

use super::{Deliver, GoalContext, GoalDef, GoalSite, Outrun, Reachability, Rescue, Task};
use crate::check::Checker;
use crate::{SeaList, short_name};

impl GoalDef for Rescue {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.pod, "pod", SeaList::Pods, checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let is_cargo = reachability.scenes.later_tasks().any(|task| match task {
            Task::Deliver(Deliver { pod, .. }) | Task::Outrun(Outrun { pod, .. }) => {
                pod.id == self.pod.id
            }
            _ => false,
        });
        if is_cargo {
            return Some(format!("a later goal keeps {:?} in the sea", short_name(&self.pod.name)));
        }
        reachability.obstacle_to_towing(self.pod.id)
    }
}
