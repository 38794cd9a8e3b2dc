//! `Destroy` names an enemy in any of the seas.

use super::{Destroy, Explorer, GoalContext, GoalDef, Site};
use crate::content::check::Checker;
use crate::content::{SeaIndex, SeaList};

impl GoalDef for Destroy {
    fn site(&self) -> Site {
        Site::Sea(self.enemy.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.enemy, "enemy", SeaList::Enemies, checker);
    }

    fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
        let SeaIndex { planet, index } = self.enemy.id;
        let plan = &explorer.mission.sea(planet).enemies[index];
        if plan.seals.contains(&crate::content::Seal::Shut) {
            return Some(format!("nothing opens {:?}", crate::content::short_name(&plan.name)));
        }
        explorer.obstacle_to_shooting(self.enemy.id)
    }
}
