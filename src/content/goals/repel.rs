//! `Repel` names a raid in any of the seas.

use super::{GoalContext, GoalDef, GoalSite, Reachability, Repel, harmless_to, out_of_reach};
use crate::check::Checker;
use crate::{SeaIndex, SeaList};

impl GoalDef for Repel {
    fn site(&self) -> GoalSite {
        GoalSite::Sea(self.raid.id.planet)
    }

    fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
        context.find_in_seas(&mut self.raid, "raid", SeaList::Raids, checker);
    }

    fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
        let SeaIndex { planet, index } = self.raid.id;
        let plan = &reachability.mission.sea(planet).raids[index];
        let mut kinds =
            plan.waves.iter().flatten().map(|squad| &reachability.catalog[squad.kind.id]);
        let contradiction = reachability
            .absence(SeaList::Raids, self.raid.id)
            .or_else(|| kinds.find_map(harmless_to));
        if contradiction.is_some() {
            return contradiction;
        }
        if !reachability.ship_reach(planet).comes_within(plan.at, plan.radius) {
            return Some(out_of_reach(&plan.name));
        }
        let sealed = plan
            .waves
            .iter()
            .flatten()
            .find(|squad| !reachability.can_shoot(planet, squad.kind.id, squad.at))?;
        Some(out_of_reach(&format!("{} at {}", sealed.kind.name, sealed.at)))
    }
}
