//! `Outrun` names a pod, and a spot in the same sea.

use super::{GoalContext, GoalDef, Outrun, Reach, Site};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Explorer;

impl GoalDef for Outrun {
    fn site(&self) -> Site {
        Site::Sea(self.pod.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_delivery(&mut self.pod, (&mut self.spot, "spot", SeaList::Spots), checker);
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        let spot = Reach { spot: self.spot.clone() };
        explorer.obstacle_to_towing(self.pod.id).or_else(|| spot.obstacle(explorer))
    }
}
