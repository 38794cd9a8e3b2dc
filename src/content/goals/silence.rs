//! `Silence` names a patrol.

use super::{Explorer, GoalContext, GoalDef, Silence, Site, harmless_to};
use crate::PatrolId;
use crate::check::Checker;
use crate::named::numbered;

impl GoalDef for Silence {
    fn site(&self) -> Site {
        Site::Space
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        let known = numbered(PatrolId, context.patrols.iter().map(|it| &it.name));
        checker.find_in_file(
            "",
            &mut self.patrol,
            "patrol",
            known.filter(|(_, name)| !name.is_empty()),
        );
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        harmless_to(&explorer.catalog[explorer.mission.patrols[self.patrol.id.0].kind.id])
    }
}
