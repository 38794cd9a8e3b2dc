//! `Reach`, `Find` and `Sneak` each name a spot in any of the seas.

use super::obstacles::out_of_reach;
use super::{Find, GoalContext, GoalDef, GoalSite, Reach, Sneak};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Reachability;

macro_rules! names_a_spot {
    ($($kind:ty),+) => {$(
        impl GoalDef for $kind {
            fn site(&self) -> GoalSite {
                GoalSite::Sea(self.spot.id.planet)
            }

            fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
                context.find_in_seas(&mut self.spot, "spot", SeaList::Spots, checker);
            }

            fn obstacle(&self, reachability: &mut Reachability) -> Option<String> {
                let spot = reachability.mission.spot(self.spot.id);
                let grid = reachability.ship_reach(self.spot.id.planet);
                let is_reached = grid.comes_within(spot.at, spot.radius);
                (!is_reached).then(|| out_of_reach(&spot.name))
            }
        }
    )+};
}

names_a_spot!(Reach, Find, Sneak);
