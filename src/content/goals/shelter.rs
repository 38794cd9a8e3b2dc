//! `Shelter` needs a sanctuary, and enough fish that can be led to it.

use super::{GoalContext, GoalDef, GoalSite, Reachability, Shelter, out_of_reach};
use crate::check::Checker;

impl GoalDef for Shelter {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.planet.id)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        if !context.system.resolve_sea(Checker::HERE, &mut self.planet, checker) {
            return;
        }
        let sea = context.system.bodies[self.planet.id.0].sea.iter();
        let most: u64 = sea.map(|sea| sea.shelterable(checker.catalog)).sum();
        let enough = (1..=most).contains(&self.fish.into());
        checker.require(enough, "`Shelter` needs a sanctuary, and that many timid fish");
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let (sea, catalog) = (reachability.mission.sea(self.planet.id), reachability.catalog);
        let (reef, ship) = (sea.sanctuary?, reachability.ship_reach(self.planet.id));
        if !ship.comes_within(reef.at, reef.radius) {
            return Some(out_of_reach("sanctuary"));
        }
        // A school may swim anywhere on its round, and a fish gets out wherever there is a line of
        // sight.
        let prey = sea.schools.iter().filter(|school| catalog[school.species.id].is_prey());
        let free = prey.filter(|it| {
            ship.sees(it.home, 0.0, sea.width) || ship.comes_within(it.home, it.range.max_element())
        });
        (free.map(|school| school.count).sum::<u32>() < self.fish)
            .then(|| "too few of the fish can be reached".to_owned())
    }
}
