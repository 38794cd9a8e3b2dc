//! `Silence` names a patrol.

use super::{GoalContext, GoalDef, GoalSite, Reachability, Silence, harmless_to};
use crate::PatrolId;
use crate::check::Checker;
use crate::named::numbered;

impl GoalDef for Silence {
    fn site(&self) -> GoalSite {
        GoalSite::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let known = numbered(PatrolId, context.patrols.iter().map(|it| &it.name));
        checker.find_in_file(
            Checker::HERE,
            &mut self.patrol,
            "patrol",
            known.filter(|(_, name)| !name.is_empty()),
        );
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        harmless_to(&reachability.catalog[reachability.mission.patrols[self.patrol.id.0].kind.id])
    }
}
