//! `Shelter` needs a sanctuary, and enough fish that can be led to it.

use super::{GoalContext, GoalDef, Shelter, Site};
use crate::content::check::Checker;

impl GoalDef for Shelter {
    fn site(&self) -> Site {
        Site::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if !context.system.find_sea("", &mut self.planet, checker) {
            return;
        }
        let sea = context.system.bodies[self.planet.id.0].sea.iter();
        let most: u64 = sea.map(|sea| sea.shelterable(checker.catalog)).sum();
        let enough = (1..=most).contains(&self.fish.into());
        checker.require(enough, "`Shelter` needs a sanctuary, and that many timid fish");
    }
}
