//! `Rescue` names a pod in any of the seas.

use super::{Explorer, GoalContext, GoalDef, Rescue, Site, out_of_reach};
use crate::content::check::Checker;
use crate::content::short_name;
use crate::content::{SeaIndex, SeaList};

impl GoalDef for Rescue {
    fn site(&self) -> Site {
        Site::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.pod, "pod", SeaList::Pods, checker);
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        let SeaIndex { planet, index } = self.pod.id;
        let (plan, tuning) =
            (&explorer.mission.sea(planet).pods[index], &explorer.catalog.tuning.tow);
        if !explorer.ship(planet).sees(plan.at, 0.0, tuning.reach) {
            return Some(out_of_reach(&plan.name));
        }
        let fits = explorer.pod(planet).comes_within(plan.at, tuning.pod_radius);
        (!fits).then(|| {
            format!("{:?} is too wide for every way to the surface", short_name(&plan.name))
        })
    }
}
