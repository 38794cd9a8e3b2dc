//! `Capsize` needs as many boats as it asks for.

use super::{Capsize, GoalContext, GoalDef, GoalSite};
use crate::check::Checker;
use crate::warnings::Reachability;
use crate::{SeaIndex, SeaList};

impl GoalDef for Capsize {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if context.system.resolve_sea(Checker::HERE, &mut self.planet, checker) {
            let enemies = context.sea(self.planet.id).enemies.iter();
            let boats = enemies.filter(|it| checker.catalog[it.kind.id].is_boat()).count();
            checker.limit(
                Checker::HERE,
                "number of boats to capsize",
                self.boats as usize,
                1..=boats,
            );
        }
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let planet = self.planet.id;
        let enemies = reachability.mission.sea(planet).enemies.iter().enumerate();
        let boats = enemies.filter(|(index, plan)| {
            reachability.catalog[plan.kind.id].is_boat()
                && reachability
                    .scenes
                    .is_there(SeaList::Enemies, SeaIndex { planet, index: *index })
        });
        (boats.count() < self.boats as usize)
            .then(|| "too few boats arrive before this goal is done".to_owned())
    }
}
