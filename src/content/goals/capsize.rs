//! `Capsize` needs as many boats as it asks for.

use super::*;

impl GoalDef for Capsize {
    fn site(&self) -> Site {
        Site::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.system.find_sea("", &mut self.planet, checker) {
            let enemies = context.sea(self.planet.id).enemies.iter();
            let boats = enemies.filter(|it| checker.catalog[it.kind.id].is_boat()).count();
            checker.limit("", "number of boats to capsize", self.boats as usize, 1..=boats);
        }
    }
}
