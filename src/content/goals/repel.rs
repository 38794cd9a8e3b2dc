//! `Repel` names a raid in any of the seas.

use super::{GoalContext, GoalDef, Repel, Site};
use crate::content::SeaList;
use crate::content::check::Checker;

impl GoalDef for Repel {
    fn site(&self) -> Site {
        Site::Sea(self.raid.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.raid, "raid", SeaList::Raids, checker);
    }
}
